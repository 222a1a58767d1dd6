#include "regression/maximiser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "regression/standardised_newton.hpp"

namespace raphson {

void Maximiser::run(const Likelihood& likelihood, Objective& objective, const EstimationOptions& options) {
  const bool movable = point_.x.size() > 0 && std::isfinite(point_.value);
  if (movable && options.log_scale) {
    run_standardised(objective, likelihood.coefficients(), *options.log_scale, options.limits);
  } else if (movable && options.method != EstimationMethod::newton) {
    run_then_verify(objective, options);
  } else if (movable && likelihood.hessian_cost() > 1) {
    run_lagged(objective, likelihood.hessian_cost(), options.limits);
  } else {
    run_newton(objective, options.limits);
  }
}

void Maximiser::run_newton(Objective& objective, const Limits& limits) {
  StoppingRule rule({limits.max_iterations - estimate_.iterations, limits.step_tolerance}, scale_,
                    unbounded_);
  Backtracking halving(Backtracking::Rule::halving);
  estimate_.outcome = descent_.run({objective, unbounded_, scale_, rule}, newton_, halving, point_);
  estimate_.iterations += rule.iterations();
}

void Maximiser::run_lagged(Objective& objective, double cost, const Limits& limits) {
  StoppingRule rule(limits, scale_, unbounded_);
  Backtracking halving(Backtracking::Rule::halving);
  lagged_.begin(cost, limits);
  estimate_.outcome = descent_.run({objective, unbounded_, scale_, rule}, lagged_, halving, point_);
  estimate_.iterations = rule.iterations();
  if (lagged_.is_fresh()) return;
  objective.evaluate(point_, Order::hessian);
  run_newton(objective, limits);
}

void Maximiser::run_standardised(Objective& objective, Index coefficients, Index log_scale,
                                 const Limits& limits) {
  StoppingRule rule(limits, scale_, unbounded_);
  StandardisedNewton method(coefficients, log_scale);
  descent_.run({objective, unbounded_, scale_, rule}, method, method, point_);
  estimate_.iterations = rule.iterations();
  run_newton(objective, limits);
}

// The chosen method has half the iterations to get close. Newton's method, on the true information, then
// verifies the optimum and gives it its last digits and its covariance.
void Maximiser::run_then_verify(Objective& objective, const EstimationOptions& options) {
  const Limits& limits = options.limits;
  start_ = point_;
  StoppingRule rule(
      {limits.max_iterations - limits.max_iterations / 2, std::max(limits.step_tolerance, 1e-6)}, scale_,
      unbounded_);
  const Task task{objective, unbounded_, scale_, rule};
  if (options.method == EstimationMethod::marquardt) {
    marquardt_.restart();
    trust_region_.run(task, marquardt_, point_);
  } else {
    Direction& direction = options.method == EstimationMethod::bfgs ? static_cast<Direction&>(bfgs_) : lbfgs_;
    // The information at the start is already paid for.
    Proposal proposal;
    newton_.propose(task, point_, proposal);
    invert(estimate_.cov);
    direction.restart(estimate_.cov);
    descent_.run(task, direction, wolfe_, point_);
    objective.evaluate(point_, Order::hessian);
  }
  estimate_.iterations = rule.iterations();
  run_newton(objective, limits);
  if (estimate_.outcome == Outcome::converged || estimate_.cut_short()) return;
  // Far along an asymptote the information is lost to rounding. Newton's own march stops before that, and so
  // can tell which estimates are infinite.
  std::swap(point_, start_);
  estimate_.iterations = 0;
  run_newton(objective, limits);
}

}  // namespace raphson
