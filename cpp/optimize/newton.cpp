#include "optimize/newton.hpp"

namespace raphson {

void NewtonDirection::propose(const Point& point, const Scale& scale, Proposal& proposal) {
  constexpr double kPivotTolerance = 64 * kEpsilon;
  proposal.definite = cholesky_.factor(point.hessian, kPivotTolerance);
  bool factored = proposal.definite;
  // The first shift mends a matrix that is singular to rounding; the later ones, negative curvature.
  for (double gamma = 1e-13; !factored && gamma < 1e30; gamma = std::max(10 * gamma, 1e-3)) {
    const double least = scale.noise(point.value);  // keeps a zero diagonal from giving an infinite step
    shift_ = gamma * point.hessian.diagonal().array().abs().max(least / scale.x.array().square());
    factored = cholesky_.factor(point.hessian, kPivotTolerance, shift_);
  }
  proposal.step = -point.gradient;
  cholesky_.solve(proposal.step);
  if (!factored) proposal.step.setConstant(kNaN);
}

}  // namespace raphson
