// The verifier's looks around a stationary point, for what Newton's step cannot show.
#include <algorithm>
#include <utility>

#include "optimize/verifier.hpp"

namespace raphson {
namespace {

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
  enclosed_ = true;
  for (Index k = 0; k < std::min<Index>(doubtful_, 2); ++k) {
    next_ = spectrum_.directions.col(k);
    if (look_both_ways(point, lowest_ <= -10 * problem_.hessian_error())) return true;
  }
  if (doubtful_ <= 2) return false;
  next_.setZero();
  for (Index k = 0; k < doubtful_; ++k) {
    next_ +=
        irregular(k) / scale_.relative(spectrum_.directions.col(k), point.x) * spectrum_.directions.col(k);
  }
  return look_both_ways(point, false);
}

// Returns whether it has left a lower point along next_ in trial_. Clears enclosed_ if the way is level.
bool Verifier::look_both_ways(const Point& point, bool closely) {
  face_.zero(next_);
  const double size = size_of(next_, point);
  const double downhill = next_.dot(point.gradient) > 0 ? -1 : 1;
  int level_sides = 0;
  for (const double reach : {0.5, -0.5, 1e-2, -1e-2, 1e-4, -1e-4}) {
    if (size == 0 || ((std::abs(reach) < 1e-2 || level_sides == 2) && !closely)) break;
    // A gain that Newton's step would also make shows nothing new.
    const double gain = -rise(point, downhill * reach / size, next_, trial_);
    if (gain > std::max(0.0, -step_.dot(point.gradient))) return true;
    if (std::abs(reach) == 0.5 && gain >= 0 && trial_.x != point.x) {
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
           const double reach = 1e-2 * (std::abs(point.x[j]) + scale_.x[j]);
           if (!(std::abs(point.gradient[j]) < -0.1 * reach * point.hessian(j, j))) return false;
           next_.setUnit(point.x.size(), j);
           turn_inward(task_.box, point.x, next_);
           return rise(point, reach, next_, trial_) < 0;
         });
}

// Whether the Hessian curves downward along a direction that the bounds leave open.
bool Verifier::open_saddle(const Point& point) {
  if (doubtful_ == 0 || !problem_.has_hessian() || lowest_ >= -1e6 * problem_.hessian_error()) return false;
  next_ = spectrum_.directions.col(0);
  face_.zero(next_);
  return task_.box.room(point.x, next_) > 0 || task_.box.room(point.x, -next_) > 0;
}

// Newton's step sees neither a parameter that has gone flat nor, without the matrix, any direction that the
// gradient lacks. Returns the verdict on those, or nothing if it has left a lower point in trial_.
std::optional<Outcome> Verifier::survey(const Point& point) {
  const double noise = task_.scale.noise(point.value);
  if (dense_) return doubtful_ > 0 ? follow_path(point, noise) : Outcome::converged;
  enclosed_ = true;
  if (seek_downward_curve(point) && look_both_ways(point, true)) return std::nullopt;
  const double stiffest = stiffness_.maxCoeff();
  if (stiffest == 0 && !enclosed_ && point.x == start_) return Outcome::singular;
  return follow_path(point, std::max(1e-7 * stiffest, 1e4 * noise));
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
  if (size == 0 || rise(point, 0.05 / size, next_, trial_) > 0) return Outcome::converged;
  const double ahead = rise(point, 0.5 / size, next_, trial_);
  if (ahead < 0) return std::nullopt;
  if (ahead > 0 || rise(point, -1, next_, trial_) <= 0) return Outcome::converged;
  if (has_floor(point, -next_)) return Outcome::converged;
  const Tread tread = survey_treads(task_, point, trial_);
  if (tread == Tread::lower) return std::nullopt;
  return tread == Tread::none ? Outcome::infinite_estimate : Outcome::converged;
}

// Whether this looks like a singular minimum of zero, toward which small parameters creep at every scale.
bool Verifier::creeping(const Point& point) const {
  return doubtful_ > 0 && std::abs(point.value) < 1e-12 * stiffness_.minCoeff();
}

// The start sets the size below which each parameter counts as zero, and that can be too coarse for where it
// ends. Returns whether it has replaced any.
bool Verifier::rescale(Point& point) {
  const auto size = point.x.array().abs();
  const auto scale = task_.scale.x.array();
  const auto shows = [&](double doubt) {
    turn_inward(task_.box, point.x, next_);
    return size_of(next_, point) > 0 && rise(point, 1, next_, far_) > std::abs(point.value) + doubt;
  };
  // After a distant start, a move by that size outweighs the whole value.
  next_ = (scale > size.max(1)).select(scale, 0);
  if (shows(0)) {
    start_value_ = point.value;
    next_ = (next_.array() != 0).select(size.max(1), problem_.metric());
  } else {
    // A tiny parameter is no zero if halving it does the same.
    next_ = (size < 1e-4 * scale && size > 10 * step_.array().abs()).select(-point.x / 2, 0);
    if (creeping(point) || !shows(1e3 * (blur_ - step_.dot(point.gradient)))) return false;
    next_ = (next_.array() != 0).select(10 * size, problem_.metric());
  }
  problem_.rescale(next_, point);
  return true;
}

// The error in the values near `point`, along a direction that shares no symmetry with the problem.
double Verifier::measure_noise(const Point& point) {
  for (Index j = 0; j < next_.size(); ++j) next_[j] = 1e-12 * irregular(j) * point.x[j];
  turn_inward(task_.box, point.x, next_);
  return measure_noise(point, next_);
}

// Takes a few steps of conjugate gradients from an arbitrary vector, and returns whether it has left in next_
// a direction that does not curve upward. The first product sets stiffness_.
bool Verifier::seek_downward_curve(const Point& point) {
  Vector residual(point.x.size()), product;
  // A saddle's way down is most often along parameters that have never moved.
  for (Index j = 0; j < residual.size(); ++j)
    residual[j] = irregular(j) * (point.x[j] == start_[j] ? 1 : 1e-2);
  turn_inward(task_.box, point.x, residual);
  face_.zero(residual);
  stiffness_.setOnes(residual.size());
  next_ = metric_.cwiseProduct(residual);
  double square = residual.squaredNorm();
  const double enough = 1e-8 * square;
  for (int k = 0; k < std::clamp(task_.rule.iterations() / 10, 3, 20) && square > enough; ++k) {
    problem_.multiply(point, next_, product);
    const double curvature = next_.dot(product);
    product.array() *= metric_.array();
    if (k == 0) stiffness_ = product.array().abs() / residual.array().abs().max(1e-2);
    if (!(curvature > 0)) return std::isfinite(curvature);
    residual -= square / curvature * product;
    const double before = std::exchange(square, residual.squaredNorm());
    next_ = metric_.cwiseProduct(residual) + square / before * next_;
  }
  return false;
}

// The objective is level at `point` and higher at the end of `back`. A floor of equal minima, as under a
// hinge, has an edge from which the objective rises by many orders; an asymptote fades into rounding.
bool Verifier::has_floor(const Point& point, const Vector& back) {
  double level = 0, risen = 1, edge = rise(point, 1, back, far_);
  for (int halvings = 0; edge > 0 && risen - level > 1e-9 * (1 - risen); ++halvings) {
    const double middle = (level + risen) / 2;
    const double change = rise(point, middle, back, far_);
    if (change < 0 || halvings == 50) return false;
    (change > 0 ? risen : level) = middle;
    if (change > 0) edge = change;
  }
  if (edge < 1e-290) return false;
  const double beyond = rise(point, risen + 1e-3 * (1 - risen), back, far_);
  return beyond > 1e5 * edge && beyond < kInfinity;
}

// Whether the objective falls at an undiminished rate, as a logarithm does, while the parameters that are
// all but zero shrink further.
bool Verifier::sinks(const Point& point) {
  next_ = (point.x.array().abs() < 1e-7 * task_.scale.x.array()).select(-point.x, 0);
  if (size_of(next_, point) == 0) return false;
  const double fall = -rise(point, 1 - 1e-6, next_, far_);
  return fall > 1e-3 * (start_value_ - point.value) && fall > 0 &&
         -rise(point, 1 - 1e-12, next_, far_) > 1.5 * fall;
}

// Leaves any lower point in trial_. With a gradient, only a flat parameter or a long step leaves room for
// one.
Tread Verifier::find_tread(const Point& point) {
  const bool flat = doubtful_ > 0 && stiffness_.minCoeff() <= 1e-6 * std::abs(point.value);
  if (problem_.has_gradient() && (!dense_ || (!flat && distance_ <= 0.05))) return Tread::none;
  return survey_treads(task_, point, trial_);
}

}  // namespace raphson
