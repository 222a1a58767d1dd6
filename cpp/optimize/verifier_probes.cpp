// The verifier's looks around a stationary point, for what Newton's step cannot show.
#include <algorithm>

#include "optimize/verifier.hpp"

namespace raphson {
namespace {

// The error in a stiffness from one product, relative to the largest.
constexpr double kProductError = 1e-7;

// Entry j of a fixed vector that shares no symmetry with any problem. Its magnitude is between 1 and 2.
double irregular(Index j) {
  const auto fraction = [](double number) { return number - std::floor(number); };
  const double k = j + 1.0;
  return std::copysign(1 + fraction(k * 0.7548776662466927), fraction(k * 0.5698402909980532) - 0.4);
}

// Reverses the entries of `direction` that lead straight out of the box.
void turn_inward(const Box& box, const Vector& x, Vector& direction) {
  for (Index j = 0; j < box.lower.size(); ++j) {
    if (box.blocks(j, x[j], direction[j])) direction[j] = -direction[j];
  }
}

}  // namespace

// Looks along the flattest directions, and returns whether it has left a lower point in trial_.
bool Verifier::explore_doubtful_directions(const Point& point) {
  constexpr Index kSingly = 2;  // the rest are tried together
  enclosed_ = true;
  for (Index k = 0; k < std::min(doubtful_, kSingly); ++k) {
    next_ = spectrum_.directions.col(k);
    if (look_both_ways(point, lowest_ <= -doubt())) return true;
  }
  if (doubtful_ <= kSingly) return false;
  next_.setZero();
  for (Index k = 0; k < doubtful_; ++k) {
    next_ +=
        irregular(k) / scale_.relative(spectrum_.directions.col(k), point.x) * spectrum_.directions.col(k);
  }
  return look_both_ways(point, false);
}

// Returns whether it has left a lower point along next_ in trial_. Clears enclosed_ if the way is level. It
// looks `closely` for a downward curve, which higher terms may soon overturn.
bool Verifier::look_both_ways(const Point& point, bool closely) {
  const Excursion excursion = problem_.excursion();
  face_.zero(next_);
  const double size = size_of(next_, point);
  const double downhill = next_.dot(point.gradient) > 0 ? -1 : 1;
  int level_sides = 0;
  for (const double reach : {kFar, -kFar, kNear, -kNear, kNear * kNear, -kNear * kNear}) {
    if (size == 0 || ((std::abs(reach) < kNear || level_sides == 2) && !closely)) break;
    // A gain that Newton's step would also make shows nothing new.
    const double gain = -rise(point, downhill * reach / size, next_, trial_);
    if (gain > std::max(0.0, promise(point))) return true;
    if (std::abs(reach) == kFar && gain >= 0 && trial_.x != point.x) {
      enclosed_ = false;
      ++level_sides;
    }
  }
  return false;
}

// A slope that is all but zero can hold a parameter on its bound, though the objective curves downward into
// the box. Returns whether it has left a lower point there in trial_.
bool Verifier::leave_ridge(const Point& point) {
  return dense_ && std::ranges::any_of(face_.held(), [&](Index j) {
           const double reach = kNear * (std::abs(point.x[j]) + scale_.x[j]);
           // Over the reach, the curve must gain five times what the slope loses.
           if (!(5 * std::abs(point.gradient[j]) < -reach * point.hessian(j, j) / 2)) return false;
           next_.setUnit(point.x.size(), j);
           turn_inward(task_.box, point.x, next_);
           return rise(point, reach, next_, trial_) < 0;
         });
}

// Whether the Hessian curves downward along a direction that the bounds leave open.
bool Verifier::open_saddle(const Point& point) {
  if (doubtful_ == 0 || !problem_.has_hessian() || lowest_ >= -kVast * problem_.hessian_error()) return false;
  next_ = spectrum_.directions.col(0);
  face_.zero(next_);
  return task_.box.room(point.x, next_) > 0 || task_.box.room(point.x, -next_) > 0;
}

// Newton's step sees neither a parameter that has gone flat nor, without the matrix, any direction that the
// gradient lacks. Returns the verdict on those, or nothing if it has left a lower point in trial_.
std::optional<Outcome> Verifier::survey(const Point& point) {
  const double noise = task_.scale.noise(point.value);
  if (dense_) return doubtful_ > 0 && !floored_ ? follow_path(point, noise) : Outcome::converged;
  enclosed_ = true;
  if (seek_downward_curve(point) && look_both_ways(point, true)) return std::nullopt;
  const double stiffest = stiffness_.maxCoeff();
  // The gradient is exactly zero here and at an arbitrary point nearby, so the objective is level all around.
  floored_ |= stiffest == 0 && point.gradient.isZero(0) && has_floor(point, start_ - point.x);
  if (floored_) return Outcome::converged;
  if (stiffest == 0 && !enclosed_ && point.x == start_) return Outcome::singular;
  constexpr double kMagnified = 1e4;  // the noise, by a product's difference
  return follow_path(point, std::max(kProductError * stiffest, kMagnified * noise));
}

// Looks on along the way that the parameters have come, where no bound ends it. If any of them has a
// stiffness of at most `flat`, it moves those alone.
std::optional<Outcome> Verifier::follow_path(const Point& point, double flat) {
  next_ = point.x - start_;
  bool any_flat = false;
  for (Index j = 0; j < next_.size(); ++j) {
    if (std::isfinite(next_[j] > 0 ? task_.box.high(j) : task_.box.low(j))) next_[j] = 0;
    any_flat |= next_[j] != 0 && stiffness_[j] <= flat;
  }
  if (dense_ && !any_flat) return Outcome::converged;
  if (any_flat) next_ = (stiffness_.array() <= flat).select(next_, 0);
  const double size = size_of(next_, point);
  if (size == 0 || rise(point, kLong / size, next_, trial_) > 0) return Outcome::converged;
  const Excursion excursion = problem_.excursion();
  const double ahead = rise(point, kFar / size, next_, trial_);
  if (ahead < 0) return std::nullopt;
  if (ahead > 0 || rise(point, -1, next_, trial_) <= 0) return Outcome::converged;
  if (has_floor(point, -next_)) return Outcome::converged;
  // A long step may have passed over the minimum.
  if (find_tread(point) == Tread::lower) return std::nullopt;
  return Outcome::infinite_estimate;
}

// Whether the value is zero, beside the curvature.
bool Verifier::vanished(const Point& point) const {
  return stiffness_.size() > 0 && kVast * kVast * std::abs(point.value) < stiffness_.maxCoeff();
}

// Whether this looks like a singular minimum of zero, toward which small parameters creep at every scale.
bool Verifier::creeping(const Point& point) const {
  return doubtful_ > 0 && kVast * kVast * std::abs(point.value) < stiffness_.minCoeff();
}

// The start sets the size below which each parameter counts as zero, and that can be too coarse for where it
// ends. Returns whether it has replaced any.
bool Verifier::rescale(Point& point) {
  const auto size = point.x.array().abs();
  const auto scale = task_.scale.x.array();
  const auto shows = [&](double margin) {
    turn_inward(task_.box, point.x, next_);
    return size_of(next_, point) > 0 && rise(point, 1, next_, far_) > std::abs(point.value) + margin;
  };
  // After a distant start, a move by that size outweighs the whole value.
  next_ = (scale > size.max(1)).select(scale, 0);
  if (shows(0)) {
    start_value_ = point.value;
    next_ = (next_.array() != 0).select(size.max(1), problem_.metric());
  } else {
    // A tiny parameter, known to a digit, is no zero if halving it does the same, and far outweighs what is
    // in doubt. Its new scale is its size, which is a tenth of the metric.
    constexpr double kTiny = 1e-4;
    next_ = (size < kTiny * scale && size > 10 * step_.array().abs()).select(-point.x / 2, 0);
    if (creeping(point) || !shows((blur_ + promise(point)) / kLoose)) return false;
    next_ = (next_.array() != 0).select(10 * size, problem_.metric());
  }
  problem_.rescale(next_, point);
  return true;
}

// The error in the values near `point`, along a direction that shares no symmetry with the problem.
double Verifier::measure_noise(const Point& point) {
  // A valley's wall is noisier than its floor. A spacing of k last digits climbs about 100 k^2 blur_ up it,
  // which is kept to 1e-4 of the value.
  constexpr double kFewest = 2, kMost = 5e3;
  const double digits = std::fmin(std::fmax(1e-3 * std::sqrt(std::abs(point.value) / blur_), kFewest), kMost);
  for (Index j = 0; j < next_.size(); ++j) next_[j] = digits * kEpsilon * irregular(j) * point.x[j];
  turn_inward(task_.box, point.x, next_);
  return measure_noise(point, next_);
}

// Solves H z = b by conjugate gradients, for an arbitrary b with entries near 1. While the curvature that
// they meet is positive, they cannot shrink b's part along a direction that does not curve upward; so a small
// residual shows that there is none. Returns whether it has left such a direction in next_. The first product
// sets stiffness_, and the solution firm_.
bool Verifier::seek_downward_curve(const Point& point) {
  // A given direction holds less of b than this for one b in forty.
  constexpr double kResidual = 0.05;
  const Index n = point.x.size();
  Vector b(n);
  for (Index j = 0; j < n; ++j) b[j] = irregular(j);
  turn_inward(task_.box, point.x, b);
  face_.zero(b);
  stiffness_.setOnes(n);
  firm_ = b.isZero(0);
  if (firm_) return false;
  next_ = (b.array() != 0).select(-b.cwiseQuotient(metric_), 0);
  // Twice the steps that exact arithmetic would need; for large n, no more gradients than the solve has used.
  constexpr Index kAlwaysAllowed = 400;
  const Index most = most_products(std::max(std::min(2 * n, kAlwaysAllowed), problem_.gradients()));
  Vector z;
  const bool upward = truncated_.solve(problem_, point, next_, metric_, kResidual / b.norm(), most, z,
                                       problem_.hessian_error());
  stiffness_ = truncated_.first_product().cwiseProduct(metric_);
  const double stiffest = stiffness_.squaredNorm() / std::abs(stiffness_.dot(b));
  stiffness_ = stiffness_.array().abs() / b.array().abs().max(1);
  // z leans to the flattest direction, so its curvature is near the least. A wall adds up to kClose.
  flattest_ = next_ = upward ? z : truncated_.direction();
  z = (b.array() != 0).select(z.cwiseQuotient(metric_), 0);
  firm_ = truncated_.solved() && b.dot(z) / z.squaredNorm() > (kClose + doubt()) * stiffest;
  return !upward && next_.allFinite();
}

// Whether the objective falls at an undiminished rate, as a logarithm does, while the parameters that are
// all but zero shrink further.
bool Verifier::sinks(const Point& point) {
  constexpr double kAllButZero = 1e-7;  // ten times the default tolerance
  next_ = (point.x.array().abs() < kAllButZero * task_.scale.x.array()).select(-point.x, 0);
  if (size_of(next_, point) == 0) return false;
  // Twice as many powers of ten would double a logarithm's fall, and add nothing to a power's.
  const double fall = -rise(point, 1 - 1 / kVast, next_, far_);
  return fall > kLoose * (start_value_ - point.value) && fall > 0 &&
         -rise(point, 1 - 1 / (kVast * kVast), next_, far_) > 1.5 * fall;
}

// Leaves any lower point in trial_. With a gradient, only a flat parameter leaves room for one.
Tread Verifier::find_tread(const Point& point) {
  constexpr Index kMostWithoutMatrix = 20;  // each costs about 100 values
  const bool all = !problem_.has_gradient();
  if (!all && (floored_ || (dense_ && doubtful_ == 0))) return Tread::none;
  double flat = std::abs(point.value) / kVast + blur_;
  if (!all && !dense_) flat = std::min(flat, kProductError * stiffness_.maxCoeff());
  std::vector<Index> parameters;
  for (Index j = 0; j < point.x.size() && (all || dense_ || std::ssize(parameters) < kMostWithoutMatrix);
       ++j) {
    if (all || stiffness_[j] <= flat) parameters.push_back(j);
  }
  const Excursion excursion = problem_.excursion();
  const Tread tread = survey_treads(task_, point, parameters, blur_, trial_);
  // An exact fit is a minimum, even if it has no use for some parameters.
  return tread == Tread::plateau && vanished(point) ? Tread::none : tread;
}

}  // namespace raphson
