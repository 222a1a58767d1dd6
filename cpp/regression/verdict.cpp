#include "regression/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace raphson {
namespace {

class Verdict : Maximisation {
 public:
  Verdict(const Maximisation& ended, Point& point, Estimate& estimate)
      : Maximisation(ended), point_(point), estimate_(estimate) {}

  void reach() {
    conclude();
    if (estimate_.outcome == Outcome::infinite_estimate) look_past_outliers();
    if (estimate_.outcome == Outcome::converged) find_hidden_infinite();
  }

 private:
  void resume() { maximiser.run_newton(objective, options.limits); }
  void confirm_information();
  void conclude();
  void look_past_outliers();
  bool slide(Index j, double unit, double furthest);
  void find_infinite();
  void find_hidden_infinite();
  bool is_undetermined(Index j) const;

  Point& point_;
  Estimate& estimate_;
  Vector reaches_;  // empty, or 1 but for the columns whose outliers have been looked past
};

// A step that is tiny beside the parameters, like their rounding, can still move an extreme row's predictor
// far. The point is then a maximum only if the information stays the same when they move by that much.
void Verdict::confirm_information() {
  const double negligible = std::max(1e-6, 1e3 * options.limits.step_tolerance);
  const int last =
      estimate_.iterations + std::min(kAmpleIterations, options.limits.max_iterations - estimate_.iterations);
  while (estimate_.outcome == Outcome::converged) {
    const auto step = maximiser.proposal().step.array();
    const auto rounding = 4 * kEpsilon * point_.x.array().abs();
    if ((step.abs().max(rounding) <= negligible * scale.x.array()).all()) return;
    if (estimate_.iterations >= last) {
      const bool marching =
          -point_.gradient.dot(step.matrix()) <= scale.noise(0) && (step.abs() > scale.x.array() / 10).any();
      estimate_.outcome = last < kAmpleIterations ? Outcome::max_iterations
                          : marching              ? Outcome::infinite_estimate
                                                  : Outcome::stalled;
      return;
    }
    const Vector before = point_.hessian.diagonal();
    point_.x.array() += step + (step < 0).select(-rounding, rounding);
    objective.evaluate(point_, Order::hessian);
    const bool steady =
        ((point_.hessian.diagonal() - before).array().abs() <= negligible * before.array()).all();
    ++estimate_.iterations;
    resume();
    if (steady) return;
  }
}

void Verdict::conclude() {
  confirm_information();
  estimate_.x = point_.x;
  estimate_.loglik = -point_.value;
  const bool invertible = estimate_.outcome == Outcome::infinite_estimate ||
                          (estimate_.outcome != Outcome::non_finite && maximiser.proposal().definite);
  if (invertible) {
    maximiser.invert(estimate_.cov);
  } else {
    estimate_.cov.setConstant(point_.x.size(), point_.x.size(), kNaN);
  }
  for (const Index j : estimate_.aliased) estimate_.cov(j, j) = 0;
  estimate_.inflation = 1;
  for (Index j = 0; j < point_.x.size() && estimate_.outcome == Outcome::converged; ++j)
    estimate_.inflation = std::max(estimate_.inflation, estimate_.cov(j, j) * point_.hessian(j, j));
  estimate_.infinite.clear();
  if (estimate_.outcome == Outcome::infinite_estimate) find_infinite();

  // The step that was too small to take is free, and gives coefficients near zero their last digits.
  if (estimate_.outcome == Outcome::converged && estimate_.iterations < options.limits.max_iterations) {
    estimate_.x += maximiser.proposal().step;
    estimate_.loglik -= point_.gradient.dot(maximiser.proposal().step) / 2;
  }
}

// An extreme outlier's term levels off, as under separation, while its coefficient is still too small for the
// other rows to move the value. They do move the slope, which then leads to the maximum.
void Verdict::look_past_outliers() {
  constexpr double kExtreme = 1e4;
  constexpr int kRounds = 3;  // past one outlier there may be a lesser one
  reaches_.setOnes(point_.x.size());
  Estimate separated = estimate_;
  std::vector<Index> suspects;
  bool in_doubt = false;
  for (int round = 0; round < kRounds && estimate_.outcome == Outcome::infinite_estimate; ++round) {
    const std::size_t known = suspects.size();
    for (const Index j : estimate_.infinite) {
      const double reach = j < likelihood.coefficients() ? likelihood.reach(j) : 1;
      if (reach < kExtreme) continue;
      suspects.push_back(j);
      reaches_[j] = reach;
      const double unit = std::copysign(scale.x[j], maximiser.proposal().step[j]);
      in_doubt |= slide(j, unit, 1e3 * reach) && reach >= kSwamping;
    }
    if (suspects.size() == known) break;
    objective.evaluate(point_, Order::hessian);
    resume();
    conclude();
  }
  const auto is_finite = [&](Index j) {
    return estimate_.cov(j, j) > 0 && !is_undetermined(j) &&
           !std::ranges::binary_search(estimate_.infinite, j);
  };
  if (estimate_.has_supremum() && std::ranges::all_of(suspects, is_finite)) return;
  estimate_ = std::move(separated);
  // Separation in a column without outliers is real.
  const auto is_suspect = [&](Index j) { return std::ranges::count(suspects, j) > 0; };
  if (in_doubt && std::ranges::all_of(estimate_.infinite, is_suspect)) estimate_.blame_extremes();
}

// Moves parameter j by up to `furthest` units, to where the objective stops falling. It bisects the logarithm
// of the distance, and reads only slopes. Returns whether it saw the objective rise, as no asymptote does.
bool Verdict::slide(Index j, double unit, double furthest) {
  const double from = point_.x[j];
  double falling = 0.1, rising = furthest;
  bool turned = false;
  while (rising > 1.001 * falling) {
    const double middle = std::sqrt(falling) * std::sqrt(rising);
    point_.x[j] = from + middle * unit;
    objective.evaluate(point_, Order::gradient);
    (std::isfinite(point_.value) && point_.gradient[j] * unit < 0 ? falling : rising) = middle;
    turned |= !std::isfinite(point_.value) || point_.gradient[j] * unit > 0;
  }
  point_.x[j] = from + falling * unit;
  return turned;
}

void Verdict::find_infinite() {
  const Vector& step = maximiser.proposal().step;
  const double longest = scale.relative(step, point_.x);
  for (Index j = 0; j < step.size(); ++j) {
    const bool marching = std::abs(step[j]) > 1e-4 * longest * (std::abs(point_.x[j]) + scale.x[j]);
    if (marching || is_undetermined(j)) estimate_.infinite.push_back(j);
  }
}

// Whether a change as large as the parameter would hardly move the objective.
bool Verdict::is_undetermined(Index j) const {
  const double size = std::abs(point_.x[j]) + scale.x[j] * (reaches_.size() > 0 ? reaches_[j] : 1);
  return size * size < 100 * scale.noise(point_.value) * estimate_.cov(j, j);
}

// Far enough along an asymptote, the relative test on the step is passed: a long step is a small part of the
// coefficient, or the slope is lost to rounding. This finds the coefficients at such a point.
void Verdict::find_hidden_infinite() {
  const Vector& step = maximiser.proposal().step;
  const double noise = scale.noise(0);  // an offset can inflate the value without blurring the slopes
  const bool no_gain = -point_.gradient.dot(step) <= 100 * noise;
  for (Index j = 0; j < likelihood.coefficients(); ++j) {
    const auto is_adrift = [&](double unit) {
      const double size = std::abs(point_.x[j]) + unit;
      return (no_gain && std::abs(step[j]) > unit / 10) || size * size < noise * estimate_.cov(j, j);
    };
    const bool anchored =
        (options.ridge.size() > 0 && options.ridge[j] > 0) || std::ranges::count(options.held.indices, j) > 0;
    // The second unit, a typical row's, takes a pass over the column.
    if (!anchored && is_adrift(scale.x[j]) && is_adrift(scale.x[j] * likelihood.reach(j)))
      estimate_.infinite.push_back(j);
  }
  if (!estimate_.infinite.empty()) estimate_.outcome = Outcome::infinite_estimate;
}

}  // namespace

void judge(const Maximisation& ended, Point& point, Estimate& estimate) {
  Verdict(ended, point, estimate).reach();
}

}  // namespace raphson
