#pragma once

#include "linalg/cholesky.hpp"
#include "optimize/descent.hpp"

namespace raphson {

// The Newton-Raphson step, -H^-1 g. Where H is not positive definite it is Marquardt's, -(H + gamma D)^-1 g
// with D = |diag H|, for a gamma that makes it so.
class NewtonDirection final : public Direction {
 public:
  Order order() const override { return Order::hessian; }
  void propose(const Point& point, const Scale& scale, Proposal& proposal) override;

  // Of the matrix behind the last step.
  const Cholesky& factorisation() const { return cholesky_; }

 private:
  Cholesky cholesky_;
  Vector shift_;
};

}  // namespace raphson
