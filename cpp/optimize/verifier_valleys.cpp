// The verifier's looks along curved valleys. Their walls make every straight line rise and Newton's step
// short, though the floor may fall, or run to infinity.
#include <algorithm>
#include <array>
#include <utility>

#include "optimize/lbfgs.hpp"
#include "optimize/line_search.hpp"
#include "optimize/verifier.hpp"

namespace raphson {
namespace {

// A parameter that has grown by the first factor may have run away; by the second, it has, unless it is
// pinned.
constexpr double kGrown = 30, kRunaway = 1e12;

}  // namespace

// Where the Hessian has not pinned the point down, profiles the parameters that it leaves in doubt. Returns
// the verdict, or nothing if it has left a lower point in trial_.
std::optional<Outcome> Verifier::follow_valleys(const Point& point) {
  const double value = std::abs(point.value);
  // On an asymptote that falls toward zero, a short step still promises much of the value.
  const double close = (weighed_ && promise(point) > kLoose * value ? 1 : kSlack) * target_;
  if (value == 0 || floored_ || (firm_ && (!dense_ || size_of(step_, point) <= close)))
    return Outcome::converged;
  // An exact fit, with nothing left but the parameters' last digits, has no valley to go down.
  // A steep enough penalty makes any value look so, unless it is tiny outright.
  const Vector grown = growth(point);
  const bool moderate = grown.maxCoeff() <= kGrown && point.x.cwiseAbs().maxCoeff() < kVast;
  if (moderate && value <= std::min(kSlack * blur_, kEpsilon)) return Outcome::converged;
  const Excursion excursion = problem_.excursion();
  if (!dense_) return rejoin_valley(point) ? descend(false) : Outcome::converged;
  if (hessian_is_wrong(point)) return Outcome::stalled;

  Matrix inverse;
  if (!definite_) spectrum_.values = spectrum_.values.cwiseMax(problem_.hessian_error());
  invert(inverse);
  Profile profile{task_, point, inverse, kReal * task_.scale.noise(point.value) + kFaint * value + blur_};
  const auto follow = [&](Index j) {
    constexpr double kLittleMore = 1.25;
    const bool outward = std::abs(trial_.x[j]) > std::abs(point.x[j]);
    if (outward && grown[j] > kGrown) most_growth_ = std::min(most_growth_, kLittleMore * grown.maxCoeff());
    return descend(outward);
  };
  // The valley has been `found` if it is `level`, or if its value is zero as far as the profile can tell.
  bool found = false, level = false;
  for (const Index j : suspects(point, inverse)) {
    const bool known = found && grown[j] <= kGrown;
    if (known && !level) continue;
    const double rise = known ? 0 : follow_valley(profile, j);
    if (std::isnan(rise)) return Outcome::stalled;
    if (rise < 0) return follow(j);
    found |= rise == 0 || rise > kVast * value;
    if (rise > 0) continue;
    // A plateau is level too, but falls further off: most often where a parameter is smaller.
    if (stiffness_[j] > 0 && value > kVast * profile.level) {
      level = true;
      if (profile.rise(j, point.x[j] / 4, trial_) < 0) return follow(j);
    }
    if (grown[j] <= kGrown) continue;
    // Equal minima reach back to where the parameter began, and an asymptote does not.
    const double back = profile.rise(j, start_[j], trial_);
    if (back < 0) return std::nullopt;
    next_ = (start_[j] - point.x[j]) * Vector::Unit(next_.size(), j);
    const bool equal = back == 0 && grown[j] < kRunaway;
    const bool bottom = equal || (back > 0 && stiffness_[j] == 0 && has_floor(point, next_));
    if (!bottom) return Outcome::infinite_estimate;
  }
  // After one plateau, a level valley is more likely another than a valley of minima.
  return level && strayed_ ? Outcome::singular : Outcome::converged;
}

// A valley falls to trial_. Returns nothing, unless it has passed for a minimum too often.
std::optional<Outcome> Verifier::descend(bool outward) {
  constexpr int kMostDescents = 5;
  if (++descents_ <= kMostDescents) return std::nullopt;
  unresolved_ = true;
  return outward ? Outcome::infinite_estimate : Outcome::stalled;
}

// Without the matrix there is no profile. So it steps aside, down the floor or along the flattest direction,
// and descends from there. Returns whether that has left in trial_ a lower point of a valley's floor.
bool Verifier::rejoin_valley(const Point& point) {
  constexpr int kIterations = 20;  // enough for a steep wall, but not for the way back
  const auto falls = [&](const Vector& aside, double reach) {
    const double length = reach * travel_ / size_of(aside, point);
    if (!std::isfinite(length) || rise(point, length, aside, trial_) == kInfinity) return false;
    problem_.complete(trial_, Order::gradient);
    StoppingRule rule({kIterations, 0}, task_.scale, task_.box);
    Lbfgs direction(kIterations / 4, problem_.metric());
    Wolfe search;
    Descent().run({problem_, task_.box, task_.scale, rule}, direction, search, trial_);
    // A positive value that halves is one that vanishes all along the valley.
    const double gain = point.value - trial_.value;
    const bool vanishes = trial_.value >= 0 && gain > point.value / 2;
    return kVast * gain > std::abs(point.value) && !vanishes &&
           size_of(trial_.x - point.x, point) > std::abs(reach) * travel_ / 4;
  };
  // An arbitrary product lies across the steepest wall, and the rest of the gradient is the floor's slope.
  if (truncated_.first_product().size() == 0) return false;
  const Vector across = metric_.cwiseProduct(truncated_.first_product()).normalized();
  Vector slope = metric_.cwiseProduct(point.gradient);
  slope -= across.dot(slope) * across;
  const Vector downhill = -metric_.cwiseProduct(slope);
  const double promised = kLoose * travel_ / size_of(downhill, point) * slope.squaredNorm();
  if (kVast * promised > std::abs(point.value) && falls(downhill, kLoose)) return true;
  return std::ranges::any_of(std::array{kNear, -kNear, kLoose, -kLoose},
                             [&](double reach) { return falls(flattest_, reach); });
}

bool Verifier::stranded(const Point& point) {
  constexpr double kSmall = 0.7;  // below one, and no round number
  const double largest = point.x.cwiseAbs().maxCoeff();
  if (point.x.size() == 1 || largest < kVast || (dense_ && blur_ <= kFaint * point.value)) return false;
  next_ = (kSmall / largest - 1) * point.x;
  return rise(point, 1, next_, far_) < 0 && std::abs(far_.value) < point.value;
}

// Whether the Hessian has a clear downward curve that led nowhere lower, or shows a spike: the parameters'
// last digits outweigh the whole fall, and not because the value has vanished.
bool Verifier::hessian_is_wrong(const Point& point) {
  if (point.value < 0 && kLoose * blur_ > magnitude(point)) return true;
  // The curve is clear if no parameter is flat beside the value, nor the value zero beside the curvature; and
  // if it is beyond both the error and the change over Newton's step.
  const double value = std::abs(point.value);
  const bool clear = stiffness_.minCoeff() > kLoose * value && !vanished(point);
  if (definite_ || task_.box.bounded() || !clear || lowest_ >= -100 * doubt() - 10 * distance_) return false;
  if (problem_.has_hessian()) return true;
  // Where the curvature jumps, as at a squared hinge, differences come from both sides and do not fit
  // together. One along the direction itself tells.
  next_ = spectrum_.directions.col(0);
  next_ *= problem_.hessian_error() / size_of(next_, point);
  const double ahead = rise(point, 1, next_, far_);
  if (ahead == kInfinity) return true;
  if (!problem_.has_gradient()) return ahead + rise(point, -1, next_, far_) <= 0;
  problem_.complete(far_, Order::gradient);
  return !(next_.dot(far_.gradient - point.gradient) >= 0);
}

// The parameter that is least determined, the one that has grown most, and the largest of those whose effects
// cancel.
std::vector<Index> Verifier::suspects(const Point& point, const Matrix& inverse) const {
  // Effects cancel where the variance inflation H_jj (H^-1)_jj is above the usual mark, and near the largest.
  constexpr double kInflated = 10, kShareOfLargest = 1e-2;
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
  Vector cancelling = (inflations.array() > std::max(kShareOfLargest * inflations.maxCoeff(), kInflated))
                          .select(point.x.cwiseAbs(), 0);
  Vector grown = growth(point);
  take(spreads, 0);
  take(grown, kGrown);
  for (int k = 0; k < kMostCancelling; ++k) take(cancelling, 0);
  return found;
}

// The lesser change in parameter j's profile, a little way to either side: zero if it is level, and NaN if
// that cannot be told. It leaves the point of a fall in trial_.
double Verifier::follow_valley(Profile& profile, Index j) {
  constexpr double kFirstReach = 3 * kNear, kLastReach = 1e-9, kShortening = 30;
  // The share of the value that may remain to be gained, or be lost in noise: about half its digits.
  constexpr double kUnseen = 100 * kFaint;
  const Point& point = profile.point;
  const double size = std::abs(point.x[j]) + (creeping(point) ? task_.scale : scale_).x[j];
  const double value = std::abs(point.value);
  double enclosing = kNaN;  // the lesser rise, once both sides have risen
  for (double reach = kFirstReach; reach > kLastReach;) {
    const double above = profile.rise(j, point.x[j] + reach * size, trial_);
    const double below = profile.rise(j, point.x[j] - reach * size, far_);
    const double least = std::fmin(above, below), most = std::max(above, below);
    const bool known = !std::isnan(above + below);
    if (below == least) std::swap(trial_, far_);
    if (!known || (least != 0 && kVast * least < value)) {
      const double level = 10 * measure_noise(point);  // the measure is good to that factor
      if (level > 2 * profile.level) {
        profile.level = level;
        continue;
      }
    }
    if (least < 0) return least;
    if (enclosing > 0 && (known ? least == 0 : enclosing < value)) return enclosing;
    if (enclosing > value) enclosing = kNaN;
    // Any valley is level over a short enough stretch, or in enough noise, unless its value is noise too.
    const bool blurred =
        profile.level > (kUnseen + 100 * task_.scale.precision) * value && value > kReal * profile.level;
    unresolved_ |= least == 0 && blurred;
    if (known && least == 0) return reach < kFirstReach || blurred ? kNaN : 0;
    // The value is as good as zero, unless the reach was too long for a valley as small as the move so far.
    if (known && least > kVast * value) {
      if (reach < std::max(travel_ / 10, kLoose)) return least;
      enclosing = least;
    }
    // After a rise that outweighs the value, or the other side's by far, a probe may have missed the valley.
    if (!known || least >= value || (most >= 100 * least && most < kInfinity)) {
      reach /= kShortening;
      continue;
    }
    // Unless Newton's iteration has placed the minimum, look again at the vertex of the parabola through the
    // three points, for as long as that should gain anything.
    const double vertex = (most - least) / (2 * (most + least)), gain = (most - least) * vertex / 4;
    if ((definite_ && !weighed_) || !(gain > kUnseen * value + profile.level)) return least;
    enclosing = least;
    reach *= vertex;
  }
  return enclosing;
}

}  // namespace raphson
