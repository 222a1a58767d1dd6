#include "linalg/lu.hpp"

#include "linalg/decompose.hpp"

namespace raphson {

bool Lu::factor(const Matrix& matrix) {
  decompose(lu_, matrix);
  return (lu_.matrixLU().diagonal().array() != 0).all();
}

void Lu::solve(Vector& b) {
  poll_interrupt(b.size() * b.size());
  solution_ = lu_.solve(b);
  b = solution_;
}

}  // namespace raphson
