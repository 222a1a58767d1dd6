// What the solver's last point means: a maximum, separation, or an outlier that looks like either.
#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/estimator.hpp"

namespace raphson {

void Estimator::judge(const Likelihood& likelihood, Objective& objective, const EstimationOptions& options) {
  reaches_.setOnes(point_.x.size());
  conclude(objective, options.limits);
  if (estimate_.outcome == Outcome::infinite_estimate)
    look_past_outliers(likelihood, objective, options.limits);
  if (estimate_.outcome == Outcome::converged) find_hidden_infinite(likelihood, options);
}

// A step that is tiny beside the parameters, like their rounding, can still move an extreme row's predictor
// far. The point is then a maximum only if the information stays the same when they move by that much.
void Estimator::confirm_information(Objective& objective, const Limits& limits) {
  const double negligible = std::max(1e-6, 1e3 * limits.step_tolerance);
  const int last =
      estimate_.iterations + std::min(kAmpleIterations, limits.max_iterations - estimate_.iterations);
  while (estimate_.outcome == Outcome::converged) {
    const auto step = descent_.proposal().step.array();
    const auto rounding = 4 * kEpsilon * point_.x.array().abs();
    if ((step.abs().max(rounding) <= negligible * scale_.x.array()).all()) return;
    if (estimate_.iterations >= last) {
      const bool marching = -point_.gradient.dot(step.matrix()) <= scale_.noise(0) &&
                            (step.abs() > scale_.x.array() / 10).any();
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
    run_newton(objective, limits);
    if (steady) return;
  }
}

// Fills the estimate from the solver's last point. Its loglik still includes the penalty.
void Estimator::conclude(Objective& objective, const Limits& limits) {
  confirm_information(objective, limits);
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
  estimate_.inflation = 1;
  for (Index j = 0; j < point_.x.size() && estimate_.outcome == Outcome::converged; ++j)
    estimate_.inflation = std::max(estimate_.inflation, estimate_.cov(j, j) * point_.hessian(j, j));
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
  bool in_doubt = false;
  for (int round = 0; round < kRounds && estimate_.outcome == Outcome::infinite_estimate; ++round) {
    const std::size_t known = suspects.size();
    for (const Index j : estimate_.infinite) {
      const double reach = j < likelihood.coefficients() ? likelihood.reach(j) : 1;
      if (reach < kExtreme) continue;
      suspects.push_back(j);
      reaches_[j] = reach;
      const double unit = std::copysign(scale_.x[j], descent_.proposal().step[j]);
      in_doubt |= slide(objective, j, unit, 1e3 * reach) && reach >= kSwamping;
    }
    if (suspects.size() == known) break;
    objective.evaluate(point_, Order::hessian);
    run_newton(objective, limits);
    conclude(objective, limits);
  }
  const auto is_finite = [&](Index j) {
    return estimate_.cov(j, j) > 0 && !is_undetermined(j) &&
           !std::ranges::binary_search(estimate_.infinite, j);
  };
  const bool ended =
      estimate_.outcome == Outcome::converged || estimate_.outcome == Outcome::infinite_estimate;
  if (ended && std::ranges::all_of(suspects, is_finite)) return;
  estimate_ = std::move(separated);
  // Separation in a column without outliers is real.
  const auto is_suspect = [&](Index j) { return std::ranges::count(suspects, j) > 0; };
  if (in_doubt && std::ranges::all_of(estimate_.infinite, is_suspect)) estimate_.blame_extremes();
}

// Moves parameter j by up to `furthest` units, to where the objective stops falling. It bisects the logarithm
// of the distance, and reads only slopes. Returns whether it saw the objective rise, as no asymptote does.
bool Estimator::slide(Objective& objective, Index j, double unit, double furthest) {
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

// Far enough along an asymptote, the relative test on the step is passed: a long step is a small part of the
// coefficient, or the slope is lost to rounding. This finds the coefficients at such a point.
void Estimator::find_hidden_infinite(const Likelihood& likelihood, const EstimationOptions& options) {
  const Vector& step = descent_.proposal().step;
  const double noise = scale_.noise(0);  // an offset can inflate the value without blurring the slopes
  const bool no_gain = -point_.gradient.dot(step) <= 100 * noise;
  for (Index j = 0; j < likelihood.coefficients(); ++j) {
    const auto is_adrift = [&](double unit) {
      const double size = std::abs(point_.x[j]) + unit;
      return (no_gain && std::abs(step[j]) > unit / 10) || size * size < noise * estimate_.cov(j, j);
    };
    const bool anchored =
        (options.ridge.size() > 0 && options.ridge[j] > 0) || std::ranges::count(options.held.indices, j) > 0;
    // The second unit, a typical row's, takes a pass over the column.
    if (!anchored && is_adrift(scale_.x[j]) && is_adrift(scale_.x[j] * likelihood.reach(j)))
      estimate_.infinite.push_back(j);
  }
  if (!estimate_.infinite.empty()) estimate_.outcome = Outcome::infinite_estimate;
}

}  // namespace raphson
