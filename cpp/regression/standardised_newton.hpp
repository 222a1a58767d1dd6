#pragma once

#include "optimize/newton.hpp"

namespace raphson {

// Newton's method for a location-scale model, in the parameters beta / sigma and 1 / sigma. A log-concave
// density has a concave log-likelihood in those, and each row's standardised residual is linear in them. In
// beta and log sigma, a row of great weight makes a narrow, curved valley instead.
//
// Points and steps stay in the model's own parameters: beta is the first `coefficients`, and log sigma is at
// `log_scale`. Any others move in a straight line.
class StandardisedNewton final : public Direction, public LineSearch {
 public:
  StandardisedNewton(Index coefficients, Index log_scale)
      : coefficients_(coefficients), log_scale_(log_scale) {}

  Order order() const override { return Order::hessian; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  bool search(const Task& task, Order order, const Point& from, const Vector& step, Point& trial) override;

 private:
  Index coefficients_, log_scale_;
  NewtonDirection newton_;
  Point straightened_;
};

}  // namespace raphson
