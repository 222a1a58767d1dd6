#include "optimize/standardised_newton.hpp"

#include <cmath>

namespace raphson {

// The Hessian in the standardised parameters, carried back, lacks the terms that the curvature of the change
// of variables adds. Those are the gradient's own.
void StandardisedNewton::propose(const Task& task, const Point& point, Proposal& proposal) {
  straightened_ = point;
  Matrix& hessian = straightened_.hessian;
  hessian.col(log_scale_).head(coefficients_) += point.gradient.head(coefficients_);
  hessian(log_scale_, log_scale_) += point.gradient[log_scale_];
  hessian.row(log_scale_) = hessian.col(log_scale_).transpose().eval();
  newton_.propose(task, straightened_, proposal);
}

// Halves the step until the objective does not rise.
bool StandardisedNewton::search(const Task& task, Order order, const Point& from, const Vector& step,
                                Point& trial) {
  const double size = task.scale.relative(step, from.x);
  for (int halvings = 0; std::ldexp(size, -halvings) > kEpsilon; ++halvings) {
    const double length = std::ldexp(1.0, -halvings);
    const double sharpening = 1 - length * step[log_scale_];  // the factor on 1 / sigma
    if (sharpening <= 0) continue;
    trial.x = from.x + length * step;
    trial.x.head(coefficients_) = from.x.head(coefficients_) + length / sharpening * step.head(coefficients_);
    trial.x[log_scale_] = from.x[log_scale_] - std::log(sharpening);
    task.objective.evaluate(trial, order);
    if (std::isfinite(trial.value) && trial.value <= from.value + task.scale.noise(from.value)) return true;
  }
  return false;
}

}  // namespace raphson
