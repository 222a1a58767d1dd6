#include "regression/estimator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/collinear.hpp"
#include "regression/verdict.hpp"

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

// Refuses any point that is many units from the best so far, so that a line search shortens its step.
class ShortSteps final : public Objective {
 public:
  static constexpr double kLongest = 8;

  ShortSteps(Objective& objective, const Scale& scale, const Point& start)
      : objective_(objective), scale_(scale), best_(start.x), lowest_(start.value) {}

  void evaluate(Point& point, Order order) override {
    point.value = kInfinity;
    if (((point.x - best_).array().abs() > kLongest * scale_.x.array()).any()) return;
    objective_.evaluate(point, order);
    if (!(point.value <= lowest_ + scale_.noise(lowest_))) return;
    best_ = point.x;
    lowest_ = point.value;
  }

 private:
  Objective& objective_;
  const Scale& scale_;
  Vector best_;
  double lowest_;
};

}  // namespace

const Estimate& Estimator::examine_start(Likelihood& likelihood, const Vector& ridge) {
  estimate_.aliased.clear();
  estimate_.iterations = 0;
  Penalised objective(likelihood, ridge, estimate_.aliased);
  likelihood.describe(scale_);
  // Under a heavy penalty, a smaller change in a parameter matters.
  for (Index j = 0; j < ridge.size(); ++j) {
    if (ridge[j] > 0) scale_.x[j] = std::min(scale_.x[j], std::sqrt(scale_.value) / std::sqrt(ridge[j]));
  }
  likelihood.start(point_.x);
  objective.evaluate(point_, Order::hessian);
  estimate_.loglik_start = objective.penalty(point_.x) - point_.value;
  estimate_.score_start = kNaN;
  if (std::isfinite(point_.value)) {
    find_aliased(likelihood, ridge);
    if (!estimate_.aliased.empty() || likelihood.may_hide_aliased())
      likelihood.confirm_aliased(ridge, estimate_.aliased);
    hold_still(estimate_.aliased, point_, Order::hessian);
  }
  return estimate_;
}

const Estimate& Estimator::fit(Likelihood& likelihood, const EstimationOptions& options) {
  examine_start(likelihood, options.ridge);
  Penalised objective(likelihood, options.ridge, estimate_.aliased);
  bool moved = options.init.size() > 0;
  if (moved) point_.x = options.init;
  for (const Index j : estimate_.aliased) moved |= std::exchange(point_.x[j], 0.0) != 0;
  if (!options.held.indices.empty()) {
    objective.hold(options.held);
    moved = true;
  }
  if (moved) objective.evaluate(point_, Order::hessian);

  maximiser_.run(likelihood, objective, options);
  judge({likelihood, objective, options, scale_, maximiser_}, point_, estimate_);
  const bool lost = estimate_.outcome == Outcome::stalled || estimate_.outcome == Outcome::singular;
  if (lost && !moved && (point_.x.array().abs() > ShortSteps::kLongest * scale_.x.array()).any())
    retry_in_short_steps(likelihood, objective, options);
  estimate_.loglik += objective.penalty(estimate_.x);
  return estimate_;
}

// A rare level whose rows all end first has little information at the start. One step can then go so far
// along its asymptote that both derivatives are rounding, and nothing tells that the estimate is infinite.
void Estimator::retry_in_short_steps(Likelihood& likelihood, Objective& objective,
                                     const EstimationOptions& options) {
  Estimate failed = estimate_;
  likelihood.start(point_.x);
  objective.evaluate(point_, Order::hessian);
  estimate_.iterations = 0;
  ShortSteps cautious(objective, scale_, point_);
  maximiser_.run_newton(cautious, options.limits);
  judge({likelihood, objective, options, scale_, maximiser_}, point_, estimate_);
  if (estimate_.outcome != Outcome::infinite_estimate) estimate_ = std::move(failed);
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
