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
  estimate_.loglik += objective.penalty(estimate_.x);
  return estimate_;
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
