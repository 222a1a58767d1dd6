#include "optimize/estimator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/collinear.hpp"
#include "optimize/standardised_newton.hpp"

namespace raphson {
namespace {

// The likelihood as the solver sees it: with its ridge penalty, and with aliased and held parameters kept
// still.
class Penalised final : public Objective {
 public:
  Penalised(Likelihood& likelihood, const Vector& ridge, const std::vector<Index>& aliased)
      : likelihood_(likelihood), ridge_(ridge), aliased_(aliased) {}

  void hold(const Held& held) { held_ = &held; }

  void evaluate(Point& point, Order order) override {
    if (held_ != nullptr) place_held(point.x);
    likelihood_.evaluate(point, order);
    if (!std::isfinite(point.value)) return;
    point.value += penalty(point.x);
    if (ridge_.size() > 0 && order >= Order::gradient) point.gradient += ridge_.cwiseProduct(point.x);
    if (ridge_.size() > 0 && order == Order::hessian) point.hessian.diagonal() += ridge_;
    if (held_ != nullptr) eliminate_held(point, order);
    hold_still(aliased_, point, order);
  }

  double penalty(const Vector& x) const { return ridge_.size() > 0 ? ridge_.dot(x.cwiseAbs2()) / 2 : 0; }

 private:
  void place_held(Vector& x) const {
    for (const Index j : held_->indices) x[j] = held_->values[j];
    if (held_->slopes.size() > 0) x[held_->indices[0]] += held_->slopes.dot(x);
  }

  void eliminate_held(Point& point, Order order) const {
    const Index first = held_->indices[0];
    for (Index j = 0; j < held_->slopes.size() && order >= Order::gradient; ++j) {
      point.gradient[j] += held_->slopes[j] * point.gradient[first];
      if (order < Order::hessian) continue;
      point.hessian.col(j) += held_->slopes[j] * point.hessian.col(first);
      point.hessian.row(j) += held_->slopes[j] * point.hessian.row(first);
    }
    hold_still(held_->indices, point, order);
  }

  Likelihood& likelihood_;
  const Vector& ridge_;
  const std::vector<Index>& aliased_;
  const Held* held_ = nullptr;
};

// Ends a solve once its steps have not shrunk, on average, to a third each time.
class WhileShrinking final : public Observer {
 public:
  WhileShrinking(const Scale& scale, Vector start) : scale_(scale), last_(std::move(start)) {}

  bool observe(const Point& point) override {
    const double size = scale_.relative(point.x - last_, point.x);
    last_ = point.x;
    longest_ = longest_ == kInfinity ? size : longest_ / 3;
    return size <= longest_;
  }

 private:
  const Scale& scale_;
  Vector last_;
  double longest_ = kInfinity;
};

}  // namespace

Estimate Estimate::none(Outcome reason, Index parameters) {
  Estimate estimate;
  estimate.outcome = reason;
  estimate.x.setConstant(parameters, kNaN);
  estimate.cov.setConstant(parameters, parameters, kNaN);
  return estimate;
}

const Estimate& Estimator::fit(Likelihood& likelihood, const EstimationOptions& options) {
  estimate_.aliased.clear();
  estimate_.iterations = 0;
  Penalised objective(likelihood, options.ridge, estimate_.aliased);
  likelihood.describe(scale_);
  // Under a heavy penalty, a smaller change in a parameter matters.
  for (Index j = 0; j < options.ridge.size(); ++j) {
    if (options.ridge[j] > 0)
      scale_.x[j] = std::min(scale_.x[j], std::sqrt(scale_.value) / std::sqrt(options.ridge[j]));
  }
  likelihood.start(point_.x);
  objective.evaluate(point_, Order::hessian);
  estimate_.loglik_start = objective.penalty(point_.x) - point_.value;
  estimate_.score_start = kNaN;
  if (std::isfinite(point_.value)) {
    find_aliased(likelihood, options.ridge);
    if (!estimate_.aliased.empty()) likelihood.confirm_aliased(options.ridge, estimate_.aliased);
    hold_still(estimate_.aliased, point_, Order::hessian);
  }

  bool moved = options.init.size() > 0;
  if (moved) point_.x = options.init;
  for (const Index j : estimate_.aliased) moved |= std::exchange(point_.x[j], 0.0) != 0;
  if (!options.held.indices.empty()) {
    objective.hold(options.held);
    moved = true;
  }
  if (moved) objective.evaluate(point_, Order::hessian);

  const bool movable = point_.x.size() > 0 && std::isfinite(point_.value);
  if (movable && options.log_scale) {
    run_standardised(objective, likelihood.coefficients(), *options.log_scale, options.limits);
  } else if (movable && options.method != EstimationMethod::newton) {
    run_then_verify(objective, options);
  } else if (movable && likelihood.suits_bfgs() && options.limits.max_iterations >= kAmpleIterations) {
    run_wide(objective, options.limits);
  } else {
    run_newton(objective, options.limits);
  }
  judge(likelihood, objective, options);
  estimate_.loglik += objective.penalty(estimate_.x);
  return estimate_;
}

// It has the iterations that the fit has not yet used.
void Estimator::run_newton(Objective& objective, const Limits& limits) {
  StoppingRule rule({limits.max_iterations - estimate_.iterations, limits.step_tolerance}, scale_,
                    unbounded_);
  Backtracking halving(Backtracking::Rule::halving);
  estimate_.outcome = descent_.run({objective, unbounded_, scale_, rule}, newton_, halving, point_);
  estimate_.iterations += rule.iterations();
}

// The information at the start is already paid for, and begins a quasi-Newton direction. Returns whether it
// is positive definite.
bool Estimator::seed(const Task& task, Direction& direction) {
  Proposal proposal;
  newton_.propose(task, point_, proposal);
  newton_.factorisation().invert(estimate_.cov);
  direction.restart(estimate_.cov);
  return proposal.definite;
}

// BFGS stands in for Newton's middle steps for as long as it converges quickly, which it cannot do along an
// asymptote. If it arrives, the information is found only at the start and at the end.
void Estimator::run_wide(Objective& objective, const Limits& limits) {
  WhileShrinking observer(scale_, point_.x);
  StoppingRule rule({kAmpleIterations / 2, 3 * limits.step_tolerance}, scale_, unbounded_, {}, &observer);
  const Task task{objective, unbounded_, scale_, rule};
  Backtracking halving(Backtracking::Rule::halving);
  const bool arrived = seed(task, bfgs_) && descent_.run(task, bfgs_, halving, point_) == Outcome::converged;
  if (rule.iterations() > 0) {
    if (arrived) point_.x += descent_.proposal().step;
    objective.evaluate(point_, Order::hessian);
  }
  estimate_.iterations = rule.iterations();
  run_newton(objective, limits);
}

void Estimator::run_standardised(Objective& objective, Index coefficients, Index log_scale,
                                 const Limits& limits) {
  StoppingRule rule(limits, scale_, unbounded_);
  StandardisedNewton method(coefficients, log_scale);
  descent_.run({objective, unbounded_, scale_, rule}, method, method, point_);
  estimate_.iterations = rule.iterations();
  run_newton(objective, limits);
}

// The chosen method has half the iterations to get close. Newton's method, on the true information, then
// verifies the optimum and gives it its last digits and its covariance.
void Estimator::run_then_verify(Objective& objective, const EstimationOptions& options) {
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
    seed(task, direction);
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

void Estimator::find_aliased(const Likelihood& likelihood, const Vector& ridge) {
  if (const Matrix* design = likelihood.design()) {
    cholesky_.factor(*design, kCollinear, ridge.head(std::min(ridge.size(), design->rows())));
    estimate_.aliased = cholesky_.dropped();
    return;
  }
  for (Index j = 0; j < likelihood.coefficients(); ++j) {
    // A column that is constant within each stratum has no information but its rounding error.
    double& information = point_.hessian(j, j);
    if (std::abs(information) * scale_.x[j] * scale_.x[j] < 1e-23 * scale_.value) information = 0;
  }
  cholesky_.factor(point_.hessian, kCollinear);
  for (const Index j : cholesky_.dropped()) {
    if (j < likelihood.coefficients()) estimate_.aliased.push_back(j);
  }
  score_step_ = point_.gradient;
  cholesky_.solve(score_step_);
  estimate_.score_start = point_.gradient.dot(score_step_);
}

}  // namespace raphson
