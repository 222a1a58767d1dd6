// The verifier's verdict where Newton's iteration does not contract, and only the values can tell why.
#include <algorithm>
#include <array>
#include <numeric>

#include "optimize/verifier.hpp"

namespace raphson {

// The point is far from a minimum, near a singular one, on an asymptote, or as close as rounding allows.
// trial_ is at the end of step_.
std::optional<Outcome> Verifier::weigh_by_values(Point& point) {
  // This many of Newton's steps pass the minimum of x^k, up to k = 10.
  constexpr double kPast = 10;
  // A step that is short enough to show rounding, or a bias in the differences, and nothing else.
  constexpr double kTiny = kClose / 10;
  const double size = size_of(step_, point), promised = promise(point);
  const double rounding = task_.scale.noise(point.value);
  const double change = std::isfinite(trial_.value) ? trial_.value - point.value : kInfinity;
  const bool is_settled = settled(point), real = promised > kReal * rounding;

  // A bias can promise a gain at the very bottom of a bowl. Then the step gains under a tenth of what it
  // should, and t steps rise by promised t^2 / 2, of which a fifth is asked.
  if (!is_settled && real && size <= kTiny && change > -promised / 20) {
    constexpr double kSteps = 1e3;
    const double wall = rise(point, kSteps, step_, far_);
    if (wall > promised * kSteps * kSteps / 10 && wall < kInfinity) return Outcome::converged;
  }
  if (change < -rounding) {
    rise(point, kPast, step_, far_);
    if (std::isfinite(far_.value) && far_.value < trial_.value) return move(point, far_);
    const auto limit = move(point, trial_);
    return is_settled ? Outcome::converged : limit;
  }
  if (real) {
    if (is_settled && rise(point, kPast, step_, far_) >= 0) return Outcome::converged;
    if (size > target_ && backtrack(point)) return move(point, far_);

    // The gain has not come. Either noise, of which the measure is good to a factor of ten, hides it, or the
    // derivatives are wrong.
    const double share = std::min(0.25, kTiny / size);
    double noise = measure_noise(point, share * step_);
    // Values that should move and do not may be a floor's, whose edge lies within the differences' steps.
    const bool straddled = !problem_.has_gradient() && size > kTiny && share * promised > kReal * rounding;
    floored_ = std::isnan(noise) && straddled && has_floor(point, start_ - point.x);
    if (floored_) return Outcome::converged;
    if (std::isnan(noise)) noise = promised;  // the values are rounded more coarsely than the step's gain
    if (promised > 10 * noise || noise > tolerable_) return Outcome::stalled;
    problem_.set_noise(std::max(kReal * noise, promised));
    if (!problem_.has_gradient() && size > target_) {
      point.known = Order::value;  // its differences were noise too
      return std::nullopt;
    }
  }
  return weigh_level_step(point, change <= task_.scale.noise(point.value));
}

// Rounding hides what step_ should gain. It is `level` if it did not rise either.
std::optional<Outcome> Verifier::weigh_level_step(Point& point, bool level) {
  const double size = size_of(step_, point);
  // A gradient that was given can come ten times closer than differences.
  if (size <= (problem_.has_gradient() ? kSlack / 10 : kSlack) * target_) return Outcome::converged;

  constexpr int kMostBlindSteps = 6;  // Newton's steps double the digits, so more would be an asymptote's
  if (level && definite_ && problem_.has_gradient() && ++blind_steps_ <= kMostBlindSteps)
    return move(point, trial_);
  const double ahead = rise(point, kFar / size, step_, far_);
  if (ahead < 0 || (ahead == 0 && task_.box.room(point.x, step_) < kFar / size)) return move(point, far_);
  if (ahead > 0) return size <= kLong || !definite_ ? Outcome::converged : Outcome::stalled;
  // Level both ways is a valley of equal minima; level ahead only is an asymptote, or a floor. The look back
  // goes most of the way to zero.
  const double back = -0.9 / size;
  // The step is a little off a valley's line, which can make this longer look rise where the other did not.
  const double aside = 10 * kReal * task_.scale.noise(point.value);
  const bool endless = rise(point, back, step_, far_) > aside && !has_floor(point, back * step_);
  return endless ? Outcome::infinite_estimate : Outcome::converged;
}

// At a singular minimum the values settle long before the parameters. Whether they have, and the step is
// either near the tolerance, or short and worth nothing beside the curvature.
bool Verifier::settled(const Point& point) const {
  const bool trusted = target_ == tolerance_ || (point.value == 0 && point.x == start_);
  return slight(point) && trusted &&
         (size_of(step_, point) <= kSlack / 10 * tolerance_ ||
          (promise(point) <= negligible_ && task_.scale.relative(step_, point.x) <= kLoose));
}

// Returns whether it has left a lower point along step_ in far_.
bool Verifier::backtrack(const Point& point) {
  constexpr double kShortest = 1e-13;  // the finest target
  const double size = size_of(step_, point);
  const double room = task_.box.room(point.x, step_);
  if (room < 1 && room > 0 && rise(point, room, step_, far_) <= 0) return true;
  double length = std::min(0.25, 1 / size);
  while (length * size > kShortest && length * promise(point) >= task_.scale.noise(point.value)) {
    if (rise(point, length, step_, far_) < 0) return true;
    length /= 4;
  }
  return false;
}

// The error in the values near `point`, which cancellation can make far more than their last digit. It is a
// median of fourth differences, so that one kink or jump does not pass for noise. NaN if half do not move.
double Verifier::measure_noise(const Point& point, const Vector& spacing) {
  constexpr int kOrder = 4, kDifferences = 9;
  std::array<double, kOrder + kDifferences> values{point.value};
  if (task_.box.room(point.x, spacing) < values.size()) return 0;
  for (std::size_t k = 1; k < values.size(); ++k) {
    if (rise(point, k, spacing, far_) == kInfinity) return 0;
    values[k] = far_.value;
  }
  std::adjacent_difference(values.begin(), values.end(), values.begin());
  if (std::count(values.begin() + 1, values.end(), 0.0) >= std::ssize(values) / 2) return kNaN;
  for (int order = 2; order <= kOrder; ++order)
    std::adjacent_difference(values.begin(), values.end(), values.begin());
  for (double& difference : values) difference = std::abs(difference);
  std::sort(values.begin() + kOrder, values.end());
  // For errors uniform in (-e, e), the median is 0.67 sqrt(70 / 3) e.
  return values[kOrder + kDifferences / 2] / 3;
}

}  // namespace raphson
