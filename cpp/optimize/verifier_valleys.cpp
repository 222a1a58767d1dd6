// The verifier's looks along curved valleys. Their walls make every straight line rise and Newton's step
// short, though the floor may fall, or run to infinity.
#include <algorithm>
#include <numeric>
#include <utility>

#include "optimize/verifier.hpp"

namespace raphson {
namespace {

// A parameter that has grown by the first factor may have run away; by the second, it has, unless it is
// pinned.
constexpr double kGrown = 30, kRunaway = 1e12;

// A valley that has passed for a minimum this often is not followed further.
constexpr int kMostDescents = 5;

// A change in the value, relative to itself, that is no sign of a slope.
constexpr double kFaint = 1e-11;

// Beside a rise that is this many times larger, the value is as good as zero.
constexpr double kZero = 1e6;

}  // namespace

// Where the Hessian has not pinned the point down, profiles the parameters that it leaves in doubt. Returns
// the verdict, or nothing if it has left a lower point in trial_.
std::optional<Outcome> Verifier::follow_valleys(const Point& point) {
  const double size = std::abs(point.value);
  // On an asymptote that falls toward zero, a short step still promises much of the value.
  const double close = (weighed_ && -step_.dot(point.gradient) > 1e-3 * size ? 1 : 100) * target_;
  if (!dense_ || size == 0 || (firm_ && size_of(step_, point) <= close)) return Outcome::converged;
  if (hessian_is_wrong(point)) return Outcome::stalled;

  Matrix inverse;
  if (!definite_) spectrum_.values = spectrum_.values.cwiseMax(problem_.hessian_error());
  invert(inverse);
  Profile profile{task_, point, inverse, 4 * task_.scale.noise(point.value) + kFaint * size + blur_};
  const Vector grown = growth(point);
  bool enough = false;
  for (const Index j : suspects(point, inverse)) {
    if (enough && grown[j] <= kGrown) continue;
    const double rise = follow_valley(profile, j);
    if (std::isnan(rise)) return Outcome::stalled;
    if (rise < 0) {
      const bool outward = std::abs(trial_.x[j]) > std::abs(point.x[j]);
      if (outward && grown[j] > kGrown) most_growth_ = std::min(most_growth_, 1.25 * grown.maxCoeff());
      if (++descents_ <= kMostDescents) return std::nullopt;
      unresolved_ = true;
      return outward ? Outcome::infinite_estimate : Outcome::stalled;
    }
    if (rise == 0 && grown[j] > kGrown) {
      // Equal minima reach back to where the parameter began, and an asymptote does not.
      const double back = profile.rise(j, start_[j], trial_);
      if (back < 0) return std::nullopt;
      next_ = (start_[j] - point.x[j]) * Vector::Unit(next_.size(), j);
      const bool equal = back == 0 && grown[j] < kRunaway;
      const bool level = equal || (back > 0 && stiffness_[j] == 0 && has_floor(point, next_));
      if (!level) return Outcome::infinite_estimate;
    }
    // The valley has been found, and is level; or its value is zero, as far as the profile can tell.
    enough |= rise == 0 || rise > kZero * size;
  }
  return Outcome::converged;
}

bool Verifier::stranded(const Point& point) {
  const double largest = point.x.cwiseAbs().maxCoeff();
  if (point.x.size() == 1 || largest < 1e6 || (dense_ && blur_ <= kFaint * point.value)) return false;
  next_ = (0.7 / largest - 1) * point.x;
  return rise(point, 1, next_, far_) < 0 && std::abs(far_.value) < point.value;
}

// Whether the Hessian has a clear downward curve that led nowhere lower, or shows a spike: the parameters'
// last digits outweigh the whole fall, and not because the value has vanished.
bool Verifier::hessian_is_wrong(const Point& point) const {
  if (point.value < 0 && blur_ > 1e3 * magnitude(point)) return true;
  const double size = std::abs(point.value);
  const bool clear = stiffness_.minCoeff() > 1e-3 * size && size > 1e-12 * stiffness_.maxCoeff();
  return !definite_ && !task_.box.bounded() && clear &&
         lowest_ < -1e3 * problem_.hessian_error() - 10 * distance_;
}

// The parameter that is least determined, the one that has grown most, and the largest of those whose effects
// cancel.
std::vector<Index> Verifier::suspects(const Point& point, const Matrix& inverse) const {
  constexpr int kMostCancelling = 3;
  std::vector<Index> found;
  const auto take = [&](Vector& scores, double least) {
    face_.zero(scores);
    Index j = 0;
    if (scores.maxCoeff(&j) > least && std::ranges::count(found, j) == 0) found.push_back(j);
    scores[j] = 0;
  };
  Vector spreads = inverse.diagonal().array() / (point.x.array().abs() + scale_.x.array()).square();
  spreads = (stiffness_.array() > task_.scale.noise(point.value)).select(spreads, 0);
  const Vector inflations = spreads.cwiseProduct(stiffness_);
  Vector cancelling =
      (inflations.array() > std::max(1e-2 * inflations.maxCoeff(), 10.0)).select(point.x.cwiseAbs(), 0);
  Vector grown = growth(point);
  take(spreads, 0);
  take(grown, kGrown);
  for (int k = 0; k < kMostCancelling; ++k) take(cancelling, 0);
  return found;
}

// The lesser change in parameter j's profile, a little way to either side: zero if it is level, and NaN if
// that cannot be told. It leaves the point of a fall in trial_.
double Verifier::follow_valley(Profile& profile, Index j) {
  constexpr double kReach = 3e-2;
  const Point& point = profile.point;
  const double size = std::abs(point.x[j]) + (creeping(point) ? task_.scale : scale_).x[j];
  const double value = std::abs(point.value);
  for (double reach = kReach; reach > 1e-9;) {
    const double above = profile.rise(j, point.x[j] + reach * size, trial_);
    const double below = profile.rise(j, point.x[j] - reach * size, far_);
    const double least = std::fmin(above, below);
    const bool known = !std::isnan(above + below);
    if (below == least) std::swap(trial_, far_);
    if (!known || (least != 0 && least < 1e-6 * value)) {
      const double level = 10 * measure_noise(point);
      if (level > 2 * profile.level) {
        profile.level = level;
        continue;
      }
    }
    if (least < 0) return least;
    // Any valley is level over a short enough stretch, or where cancellation takes half the value's digits.
    const bool blurred =
        profile.level > (1e-9 + 100 * task_.scale.precision) * value && value > 1e3 * profile.level;
    unresolved_ |= least == 0 && blurred;
    if (known && least == 0) return reach < kReach || blurred ? kNaN : 0;
    // After a rise that outweighs the value, or the other side's by far, a probe may have missed the valley.
    const double most = std::max(above, below);
    const bool plausible = least < value && (most < 100 * least || most == kInfinity);
    if (known && (plausible || least > kZero * value)) return least;
    reach /= 30;
  }
  return kNaN;
}

}  // namespace raphson
