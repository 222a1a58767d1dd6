#include "linalg/lu.hpp"

#include <utility>

namespace raphson {

bool Lu::factor(const Matrix& matrix) {
  const Index n = matrix.rows();
  factors_ = matrix;
  pivots_.resize(n);
  bool regular = true;
  for (Index j = 0; j < n; ++j) {
    Index pivot = j;
    for (Index i = j + 1; i < n; ++i) {
      if (std::abs(factors_(i, j)) > std::abs(factors_(pivot, j))) pivot = i;
    }
    pivots_[j] = pivot;
    for (Index k = 0; k < n; ++k) std::swap(factors_(j, k), factors_(pivot, k));
    regular &= factors_(j, j) != 0;
    auto below = factors_.col(j).tail(n - j - 1);
    below /= factors_(j, j);
    for (Index k = j + 1; k < n; ++k) factors_.col(k).tail(n - j - 1) -= factors_(j, k) * below;
  }
  return regular;
}

void Lu::solve(Vector& b) const {
  const Index n = factors_.rows();
  for (Index j = 0; j < n; ++j) std::swap(b[j], b[pivots_[j]]);
  for (Index j = 0; j < n; ++j) {
    for (Index i = j + 1; i < n; ++i) b[i] -= b[j] * factors_(i, j);
  }
  for (Index j = n - 1; j >= 0; --j) {
    b[j] /= factors_(j, j);
    for (Index i = 0; i < j; ++i) b[i] -= b[j] * factors_(i, j);
  }
}

}  // namespace raphson
