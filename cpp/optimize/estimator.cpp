#include "optimize/estimator.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/collinear.hpp"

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

// Far enough along an asymptote, the relative test on the step is passed: a long step is a small part of the
// coefficient, or the slope is lost to rounding. These are the coefficients at such a point.
std::vector<Index> find_hidden_infinite(const Likelihood& likelihood, const EstimationOptions& options,
                                        const Scale& scale, const Point& point, const Vector& step,
                                        const Matrix& cov) {
  const double noise = scale.noise(0);  // an offset can inflate the value without blurring the slopes
  const bool no_gain = -point.gradient.dot(step) <= 100 * noise;
  std::vector<Index> infinite;
  for (Index j = 0; j < likelihood.coefficients(); ++j) {
    const auto is_adrift = [&](double unit) {
      const double size = std::abs(point.x[j]) + unit;
      return (no_gain && std::abs(step[j]) > unit / 10) || size * size < noise * cov(j, j);
    };
    const bool anchored =
        (options.ridge.size() > 0 && options.ridge[j] > 0) || std::ranges::count(options.held.indices, j) > 0;
    // The second unit, a typical row's, takes a pass over the column.
    if (!anchored && is_adrift(scale.x[j]) && is_adrift(scale.x[j] * likelihood.reach(j)))
      infinite.push_back(j);
  }
  return infinite;
}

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
  Penalised objective(likelihood, options.ridge, estimate_.aliased);
  cholesky_.poll = newton_.factorisation().poll = [&likelihood] { likelihood.poll(); };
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

  if (options.method == EstimationMethod::newton || point_.x.size() == 0 || !std::isfinite(point_.value)) {
    run_newton(objective, options.limits);
  } else {
    run_then_verify(objective, options);
  }
  reaches_.setOnes(point_.x.size());
  conclude(options.limits);
  if (estimate_.outcome == Outcome::infinite_estimate)
    look_past_outliers(likelihood, objective, options.limits);
  if (estimate_.outcome == Outcome::converged) {
    estimate_.infinite =
        find_hidden_infinite(likelihood, options, scale_, point_, descent_.proposal().step, estimate_.cov);
    if (!estimate_.infinite.empty()) estimate_.outcome = Outcome::infinite_estimate;
  }
  estimate_.loglik += objective.penalty(estimate_.x);
  return estimate_;
}

// Fills the estimate from the solver's last point. Its loglik still includes the penalty.
void Estimator::conclude(const Limits& limits) {
  estimate_.x = point_.x;
  estimate_.loglik = -point_.value;
  const bool invertible = estimate_.outcome == Outcome::infinite_estimate ||
                          (estimate_.outcome != Outcome::non_finite && descent_.proposal().definite);
  if (invertible) {
    newton_.factorisation().invert(estimate_.cov);
  } else {
    estimate_.cov.setConstant(point_.x.size(), point_.x.size(), kNaN);
  }
  for (const Index j : estimate_.aliased) estimate_.cov(j, j) = 0;
  estimate_.infinite.clear();
  if (estimate_.outcome == Outcome::infinite_estimate) find_infinite();

  // The step that was too small to take is free, and gives coefficients near zero their last digits.
  if (estimate_.outcome == Outcome::converged && estimate_.iterations < limits.max_iterations) {
    estimate_.x += descent_.proposal().step;
    estimate_.loglik -= point_.gradient.dot(descent_.proposal().step) / 2;
  }
}

// An extreme outlier's term levels off, as under separation, while its coefficient is still too small for the
// other rows to move the value. They do move the slope, which then leads to the maximum.
void Estimator::look_past_outliers(const Likelihood& likelihood, Objective& objective, const Limits& limits) {
  constexpr double kExtreme = 1e4;
  constexpr int kRounds = 3;  // past one outlier there may be a lesser one
  Estimate separated = estimate_;
  std::vector<Index> suspects;
  for (int round = 0; round < kRounds && estimate_.outcome == Outcome::infinite_estimate; ++round) {
    const std::size_t known = suspects.size();
    for (const Index j : estimate_.infinite) {
      const double reach = j < likelihood.coefficients() ? likelihood.reach(j) : 1;
      if (reach < kExtreme) continue;
      suspects.push_back(j);
      reaches_[j] = reach;
      slide(objective, j, std::copysign(scale_.x[j], descent_.proposal().step[j]), 1e3 * reach);
    }
    if (suspects.size() == known) break;
    const int used = estimate_.iterations;
    objective.evaluate(point_, Order::hessian);
    run_newton(objective, {limits.max_iterations - used, limits.step_tolerance});
    estimate_.iterations += used;
    conclude(limits);
  }
  const auto is_finite = [&](Index j) {
    return estimate_.cov(j, j) > 0 && !is_undetermined(j) &&
           !std::ranges::binary_search(estimate_.infinite, j);
  };
  const bool ended =
      estimate_.outcome == Outcome::converged || estimate_.outcome == Outcome::infinite_estimate;
  if (!ended || !std::ranges::all_of(suspects, is_finite)) estimate_ = std::move(separated);
}

// Moves parameter j by up to `furthest` units, to where the objective stops falling. It bisects the logarithm
// of the distance, and reads only slopes.
void Estimator::slide(Objective& objective, Index j, double unit, double furthest) {
  const double from = point_.x[j];
  double falling = 0.1, rising = furthest;
  while (rising > 1.001 * falling) {
    const double middle = std::sqrt(falling) * std::sqrt(rising);
    point_.x[j] = from + middle * unit;
    objective.evaluate(point_, Order::gradient);
    (std::isfinite(point_.value) && point_.gradient[j] * unit < 0 ? falling : rising) = middle;
  }
  point_.x[j] = from + falling * unit;
}

void Estimator::run_newton(Objective& objective, const Limits& limits) {
  StoppingRule rule(limits, scale_, unbounded_);
  Backtracking halving(Backtracking::Rule::halving);
  estimate_.outcome = descent_.run({objective, unbounded_, scale_, rule}, newton_, halving, point_);
  estimate_.iterations = rule.iterations();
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
    // The information at the start is already paid for.
    Proposal unused;
    newton_.propose(task, point_, unused);
    newton_.factorisation().invert(estimate_.cov);
    Direction& direction = options.method == EstimationMethod::bfgs ? static_cast<Direction&>(bfgs_) : lbfgs_;
    direction.restart(estimate_.cov);
    descent_.run(task, direction, wolfe_, point_);
    objective.evaluate(point_, Order::hessian);
  }
  run_newton(objective, {limits.max_iterations - rule.iterations(), limits.step_tolerance});
  estimate_.iterations += rule.iterations();
  if (estimate_.outcome == Outcome::converged) return;
  if (estimate_.outcome == Outcome::max_iterations && limits.max_iterations < 50) return;
  // Far along an asymptote the information is lost to rounding. Newton's own march stops before that, and so
  // can tell which estimates are infinite.
  std::swap(point_, start_);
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

void Estimator::find_infinite() {
  const Vector& step = descent_.proposal().step;
  const double longest = scale_.relative(step, point_.x);
  for (Index j = 0; j < step.size(); ++j) {
    const bool marching = std::abs(step[j]) > 1e-4 * longest * (std::abs(point_.x[j]) + scale_.x[j]);
    if (marching || is_undetermined(j)) estimate_.infinite.push_back(j);
  }
}

// Whether a change as large as the parameter would hardly move the objective.
bool Estimator::is_undetermined(Index j) const {
  const double size = std::abs(point_.x[j]) + scale_.x[j] * reaches_[j];
  return size * size < 100 * scale_.noise(point_.value) * estimate_.cov(j, j);
}

}  // namespace raphson
