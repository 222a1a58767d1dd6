#include "optimize/differenced_newton.hpp"

namespace raphson {

void DifferencedNewton::propose(const Task& task, const Point& point, Proposal& proposal) {
  newton_.propose(task, point, proposal);
  face_.reset(task.box, point);
  const Point& free = face_.restrict(point);
  // The error in each diagonal entry. A value that is large beside its changes adds to that of its
  // differences.
  curvature_sizes(free, task.scale, sizes_);
  const double value = problem_.has_gradient() ? 0 : std::abs(point.value);
  const Vector errors =
      10 * problem_.hessian_error() *
      (sizes_.array() + 10 * value / (point.x.array().abs() + task.scale.x.array()).square());
  Vector shift = -errors;
  face_.zero(shift);
  if (cholesky_.factor(free.hessian, kPivotTolerance, shift)) return;

  spectrum_.compute(free.hessian, errors.cwiseSqrt().cwiseInverse());
  // In these coordinates the Hessian's error is about one. A step meets that much slope in any direction.
  const Vector slopes = spectrum_.directions.transpose().lazyProduct(free.gradient);
  const Vector curvatures = spectrum_.values.cwiseAbs();
  const double stray = (curvatures.array() > 1).select(slopes.cwiseQuotient(curvatures), 0).matrix().norm();
  const double rounding = task.scale.precision * value / std::cbrt(task.scale.precision);
  for (Index k = 0; k < slopes.size(); ++k) {
    const double error = stray + rounding * task.scale.relative(spectrum_.directions.col(k), point.x);
    const bool flat = curvatures[k] <= 1 && std::abs(slopes[k]) <= error;
    spectrum_.values[k] = flat ? kInfinity : std::max(curvatures[k], 1e-6);
  }
  if (spectrum_.values.maxCoeff() == kInfinity) spectrum_.solve(proposal.step = -free.gradient);
  // Where the curvature was mended, the step's length means little. The line search can go further.
  constexpr double kLongest = 3;
  if (!proposal.definite)
    proposal.step *= std::min(1.0, kLongest / task.scale.relative(proposal.step, point.x));
  face_.zero(proposal.step);
}

}  // namespace raphson
