// What the models with Firth's penalty share.
#pragma once

#include <vector>

#include "linalg/cholesky.hpp"

namespace raphson {

// Factorises an information matrix, plus any ridge, without the aliased columns. Returns whether it dropped
// no others.
bool factor_without(Cholesky& cholesky, const Matrix& information, const std::vector<Index>& aliased,
                    const Vector& ridge = {});

// The penalty's Hessian would cost p^3 for each row, so it is learnt from the gradients by symmetric rank-one
// updates. With the information alone, the steps oscillate where a column has few events.
class PenaltyCurvature {
 public:
  // Given the gradient of the negative penalty at x, and the information there with its inverse.
  const Matrix& learn(const Vector& x, const Vector& gradient, const Matrix& information,
                      const Matrix& inverse, const std::vector<Index>& aliased);

 private:
  Matrix curvature_;
  Vector last_x_, last_gradient_;
};

}  // namespace raphson
