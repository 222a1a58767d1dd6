#pragma once

#include "optimize/newton.hpp"
#include "optimize/problem.hpp"

namespace raphson {

// Newton's step for a Hessian from differences. Along a redundancy its slope and its curvature are both
// errors, whose ratio can be anything, so the step leaves out the directions in which neither is more.
class DifferencedNewton final : public Direction {
 public:
  DifferencedNewton(const Problem& problem, Mending mending, bool lu)
      : problem_(problem), newton_(mending, lu) {}

  Order order() const override { return Order::hessian; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;

 private:
  const Problem& problem_;
  NewtonDirection newton_;
  Face face_;
  Cholesky cholesky_;
  Spectrum spectrum_;
  Vector sizes_;
};

}  // namespace raphson
