#pragma once

#include <Eigen/LU>

#include "linalg/types.hpp"

namespace raphson {

// An LU factorisation with row pivoting, for small or occasional systems that are not positive definite.
class Lu {
 public:
  // Returns false if the matrix is singular; solutions are then not finite.
  bool factor(const Matrix& matrix);

  // Overwrites b with the solution of A x = b.
  void solve(Vector& b);

 private:
  Eigen::PartialPivLU<Matrix> lu_;
  Vector solution_;
};

}  // namespace raphson
