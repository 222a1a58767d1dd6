#include "optimize/verifier.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace raphson {
namespace {

// A Hessian that was not given costs n gradients. Above the first size, a few products with it come first;
// above the second, they are all there is.
constexpr Index kAlwaysDense = 20, kEverDense = 200;

// Newton's iteration contracts if each step is at most this fraction of the last. With the Hessian held, the
// fraction is 0.3 at a quartic minimum, 0.37 down an exponential and 0.5 away from a logarithmic barrier.
constexpr double kContraction = 0.2;

// The relative step that is close enough where rounding or a singular Hessian prevents a closer approach.
constexpr double kClose = 1e-5;

// Most Hessians have pivots above this fraction of their diagonal, and so need only one factorisation.
constexpr double kSturdy = 4e-3;

// The longest relative step. One along a direction with no curvature would overflow the caller's function.
constexpr double kLongest = 1e3;

}  // namespace

std::optional<Outcome> Verifier::verify(Point& point, bool escape) {
  auto verdict = close_in(point, escape);
  if (verdict == Outcome::converged && sinks(point)) return Outcome::unbounded;
  if ((verdict == Outcome::converged || verdict == Outcome::stalled) && std::isfinite(distance_) &&
      rescale(point))
    return std::nullopt;
  if (verdict == Outcome::converged) {
    // Beside a valley's floor, its wall adds a curvature that the floor lacks. So the Hessian is taken again.
    if (dense_ && definite_ && !firm_ && !weighed_ && distance_ > 100 * target_ && !task_.rule.exhausted())
      return std::nullopt;
    verdict = survey(point);
    if (verdict == Outcome::converged) verdict = follow_valleys(point);
    if (!verdict) return escape ? move(point, trial_) : Outcome::saddle;
  }
  // To differences, a staircase can also look like noise, an asymptote or a plain.
  const bool puzzling =
      verdict == Outcome::stalled || verdict == Outcome::infinite_estimate || verdict == Outcome::singular;
  if (verdict != Outcome::converged && (!puzzling || problem_.has_gradient())) return verdict;
  const Tread tread = find_tread(point);
  if (tread != Tread::lower) return tread == Tread::lowest ? Outcome::converged : verdict;
  // Steps for differences that grew on the level stretch are too long beyond it.
  problem_.rescale(problem_.metric(), trial_);
  return move(point, trial_);
}

// Takes Newton's steps for as long as they contract.
std::optional<Outcome> Verifier::close_in(Point& point, bool escape) {
  if (!build_model(point)) return Outcome::stalled;
  ++rounds_;
  weighed_ = false;
  blocked_ = task_.box.room(point.x, step_) < 1;
  // Where everything has underflowed, the objective was falling toward zero and may never reach it.
  if (dense_ && std::abs(point.value) + point.hessian.cwiseAbs().maxCoeff() < 1e-290 &&
      point.gradient.cwiseAbs().maxCoeff() < 1e-290 && start_ != point.x) {
    return has_floor(point, start_ - point.x) ? Outcome::converged : Outcome::infinite_estimate;
  }
  if (explore_doubtful_directions(point) || leave_ridge(point))
    return escape ? move(point, trial_) : Outcome::saddle;
  if (doubtful_ > 0 && highest_ <= 0 && distance_ == 0) {
    if (lowest_ < 0) return Outcome::saddle;
    return enclosed_ || has_floor(point, start_ - point.x) ? Outcome::converged : Outcome::singular;
  }
  const bool saddle = open_saddle(point);
  const bool noisy = !problem_.has_gradient() && task_.scale.noise(0) > tolerable_;
  const Outcome stationary = saddle ? Outcome::saddle : noisy ? Outcome::stalled : Outcome::converged;

  constexpr int kMostSteps = 6;
  double size = size_of(step_, point);
  if (size <= 4 * kEpsilon && slight(-step_.dot(point.gradient), point)) return stationary;
  for (int steps = 0; steps == 0 || size > target_ || !slight(-step_.dot(point.gradient), point); ++steps) {
    if (steps == kMostSteps) return std::nullopt;
    const double next = try_newton_step(point);
    if (!(next <= (dense_ ? kContraction : 0.5) * size)) {
      weighed_ = steps == 0;
      const auto verdict = weigh_by_values(point);
      return verdict == Outcome::converged ? stationary : verdict;
    }
    if (task_.rule.exhausted()) return size <= kClose ? stationary : Outcome::max_iterations;
    move(point, trial_);
    if (!dense_) return size <= 1e3 * target_ ? std::optional(stationary) : std::nullopt;
    // After a long step, neither the Hessian nor the active bounds can be taken to be the same.
    if (size > 5e-2 || task_.box.room(point.x, next_) < 1 || released(trial_, point)) return std::nullopt;
    step_.swap(next_);
    size = next;
  }
  return stationary;
}

Outcome Verifier::judge(Point& point) {
  if (!build_model(point) || distance_ > 1e-3) return Outcome::stopped;
  if (explore_doubtful_directions(point)) return lowest_ < 0 ? Outcome::saddle : Outcome::stopped;
  if ((doubtful_ > 0 && highest_ <= 0) || leave_ridge(point)) return Outcome::stopped;
  if (survey(point) != Outcome::converged || find_tread(point) == Tread::lower) return Outcome::stopped;
  if (distance_ <= 4 * kEpsilon) return Outcome::converged;
  // Well past a minimum the objective does not go on falling.
  return rise(point, std::max(30.0, kClose / distance_), step_, trial_) >= 0 ? Outcome::converged
                                                                             : Outcome::stopped;
}

Vector Verifier::growth(const Point& point) const {
  return point.x.array().abs() / start_.array().abs().max(problem_.metric().array()).max(1);
}

// Sets the model and Newton's step at `point`. Returns false if the derivatives are not finite.
bool Verifier::build_model(Point& point) {
  const Index n = point.x.size();
  dense_ = problem_.has_hessian() || point.known == Order::hessian ||
           n <= (rounds_ < 2 ? kAlwaysDense : kEverDense);
  const double value = point.value;
  if (rounds_ > 0) problem_.take_care();
  problem_.refine(point);
  problem_.complete(point, dense_ ? Order::hessian : Order::gradient);
  doubtful_ = 0;
  if (std::isnan(std::exchange(point.value, value))) {
    point.known = Order::value;
    distance_ = kNaN;
    return dense_ = false;
  }

  face_.reset(task_.box, point);
  if (!dense_) {
    metric_ = point.x.cwiseAbs() + problem_.metric();
    face_.zero(metric_);
    definite_ = truncated_.solve(problem_, point, metric_, 0.05, std::min<Index>(n, 100), step_);
  }
  const double error = problem_.hessian_error();
  bool sturdy = false;
  while (dense_) {
    const Point& free = face_.restrict(point);
    sturdy = cholesky_.factor(free.hessian, kSturdy + 100 * error);
    definite_ = sturdy || cholesky_.factor(free.hessian, 10 * error);
    doubtful_ = 0;
    if (!definite_) {
      // A narrow valley magnifies the bias in differences, which then vanish some way from its lowest point.
      problem_.remove_bias(point);
      curvature_sizes(free, task_.scale, metric_);
      spectrum_.compute(free.hessian, metric_.cwiseSqrt().cwiseInverse());
      lowest_ = spectrum_.values[0];
      highest_ = spectrum_.values[n - 1];
      for (double& eigenvalue : spectrum_.values) {
        doubtful_ += eigenvalue <= 10 * error ? 1 : 0;
        eigenvalue = std::max(std::abs(eigenvalue), 1e-3 * error);
      }
    }
    solve(point, step_);
    if (!face_.widen(task_.box, point.x, step_)) break;
  }
  set_scales(point);
  distance_ = size_of(step_, point);
  if (distance_ > kLongest) step_ *= kLongest / distance_;
  firm_ = (sturdy && 4 * distance_ <= kSturdy) ||
          (dense_ && definite_ && strict_.factor(face_.restrict(point).hessian, 4 * distance_ + 100 * error));
  return std::isfinite(distance_);
}

void Verifier::set_scales(const Point& point) {
  scale_.x = task_.scale.x;
  if (dense_) stiffness_.resize(step_.size());
  // The changes in the value that the parameters' own sizes would make; without a Hessian, the gain so far.
  double softest = dense_ ? kInfinity : 0;
  double stiffest = dense_ ? 0 : magnitude(point);
  blur_ = 0;
  for (Index j = 0; dense_ && j < step_.size(); ++j) {
    const double size = std::abs(point.x[j]) + scale_.x[j];
    const double curvature = std::abs(point.hessian(j, j)) * size * size;
    stiffness_[j] = curvature;
    blur_ += 2 * kEpsilon * point.x[j] * std::abs(point.hessian(j, j)) * kEpsilon * point.x[j];
    softest = std::min(softest, curvature);
    stiffest = std::max(stiffest, curvature);
    if (point.hessian(j, j) > 0 && std::abs(step_[j]) < 0.1 * std::abs(point.x[j]))
      scale_.x[j] = std::min(scale_.x[j], 1e3 * std::abs(point.x[j]));
  }
  negligible_ = std::max(1e-15 * softest, 1e-24 * stiffest);
  tolerable_ = 1e-6 * stiffest;
  next_ = point.x - start_;
  target_ = tolerance_ * std::clamp(1e3 * size_of(next_, point), 1e-5, 1.0);
}

void Verifier::solve(const Point& at, Vector& step) {
  step = -at.gradient;
  face_.zero(step);
  definite_ ? cholesky_.solve(step) : spectrum_.solve(step);
  face_.zero(step);
}

// Whether the gradient has turned to pull a held parameter off its bound.
bool Verifier::released(const Point& before, const Point& after) const {
  return std::ranges::any_of(face_.held(), [&](Index j) {
    const auto pressed = [&](const Point& at) { return task_.box.blocks(j, at.x[j], -at.gradient[j]); };
    return pressed(before) && !pressed(after);
  });
}

// Evaluates trial_ at the end of step_. Returns the relative size of the step after it, or NaN if it is
// uphill.
double Verifier::try_newton_step(const Point& point) {
  if (rise(point, 1, step_, trial_) > 0) return kNaN;
  problem_.complete(trial_, Order::gradient);
  if (!std::isfinite(trial_.value)) return kNaN;
  if (dense_) {
    solve(trial_, next_);
    return size_of(next_, trial_);
  }
  const double fall =
      metric_.cwiseProduct(trial_.gradient).norm() / metric_.cwiseProduct(point.gradient).norm();
  return fall * size_of(step_, point);
}

// Newton's iteration does not contract. The point is far from a minimum, near a singular one, on an
// asymptote, or as close as rounding allows. trial_ is at the end of step_.
std::optional<Outcome> Verifier::weigh_by_values(Point& point) {
  const Scale& scale = task_.scale;
  const double size = size_of(step_, point);
  const double promised = -step_.dot(point.gradient);
  const double change = std::isfinite(trial_.value) ? trial_.value - point.value : kInfinity;
  // At a singular minimum the values settle long before the parameters.
  const bool settled =
      slight(promised, point) && (target_ == tolerance_ || (point.value == 0 && point.x == start_)) &&
      (size <= 10 * tolerance_ || (promised <= negligible_ && scale.relative(step_, point.x) <= 1e-3));
  // A bias in the differences can promise a gain at the very bottom of a bowl.
  if (!settled && size <= kClose / 10 && change > -0.05 * promised &&
      promised > 4 * scale.noise(point.value)) {
    const double wall = rise(point, 1e3, step_, far_);
    if (wall > 1e5 * promised && wall < kInfinity) return Outcome::converged;
  }
  if (change < -scale.noise(point.value)) {
    rise(point, 10, step_, far_);
    if (std::isfinite(far_.value) && far_.value < trial_.value) return move(point, far_);
    const auto limit = move(point, trial_);
    return settled ? Outcome::converged : limit;
  }
  if (promised > 4 * scale.noise(point.value)) {
    if (settled && rise(point, 10, step_, far_) >= 0) return Outcome::converged;
    if (size > target_ && backtrack(point)) return move(point, far_);

    double noise = measure_noise(point, std::min(0.25, 1e-6 / size) * step_);
    if (std::isnan(noise)) noise = promised;  // the values are rounded more coarsely than the step's gain
    if (promised > 10 * noise || noise > tolerable_) return Outcome::stalled;
    problem_.set_noise(std::max(4 * noise, promised));
    if (!problem_.has_gradient() && size > target_) {
      point.known = Order::value;  // its differences were noise too
      return std::nullopt;
    }
  }
  if (size <= (problem_.has_gradient() ? 10 : 100) * target_) return Outcome::converged;

  constexpr int kMostBlindSteps = 6;
  const bool level = change <= scale.noise(point.value);
  if (level && definite_ && problem_.has_gradient() && ++blind_steps_ <= kMostBlindSteps)
    return move(point, trial_);
  const double ahead = rise(point, 0.5 / size, step_, far_);
  if (ahead < 0 || (ahead == 0 && task_.box.room(point.x, step_) < 0.5 / size)) return move(point, far_);
  if (ahead > 0) return size <= 0.05 || !definite_ ? Outcome::converged : Outcome::stalled;
  // Level both ways is a valley of equal minima; level ahead only is an asymptote, or a floor.
  const bool endless = rise(point, -0.9 / size, step_, far_) > 0 && !has_floor(point, -0.9 / size * step_);
  return endless ? Outcome::infinite_estimate : Outcome::converged;
}

// Whether a gain is nothing beside the value, or beside what has been gained already. A short step is no
// proof by itself: Newton's steps are also short beside a barrier or a jump.
bool Verifier::slight(double gain, const Point& point) const {
  if (point.value == 0 && start_value_ == 0) return gain <= negligible_;  // there is nothing else to go by
  return gain <= 1e-11 * magnitude(point);
}

// Returns whether it has left a lower point along step_ in far_.
bool Verifier::backtrack(const Point& point) {
  const double size = size_of(step_, point);
  const double promised = -step_.dot(point.gradient);
  const double room = task_.box.room(point.x, step_);
  if (room < 1 && room > 0 && rise(point, room, step_, far_) <= 0) return true;
  double length = std::min(0.25, 1 / size);
  while (length * size > 1e-13 && length * promised >= task_.scale.noise(point.value)) {
    if (rise(point, length, step_, far_) < 0) return true;
    length /= 4;
  }
  return false;
}

// The error in the values near `point`, which cancellation can make far more than their last digit. It is a
// median of fourth differences, so that one kink or jump does not pass for noise. NaN if they hardly move.
double Verifier::measure_noise(const Point& point, const Vector& spacing) {
  std::array<double, 13> values{point.value};
  if (task_.box.room(point.x, spacing) < values.size()) return 0;
  for (std::size_t k = 1; k < values.size(); ++k) {
    if (rise(point, k, spacing, far_) == kInfinity) return 0;
    values[k] = far_.value;
  }
  std::adjacent_difference(values.begin(), values.end(), values.begin());
  if (std::count(values.begin() + 1, values.end(), 0.0) >= 6) return kNaN;
  for (int order = 2; order <= 4; ++order)
    std::adjacent_difference(values.begin(), values.end(), values.begin());
  for (double& difference : values) difference = std::abs(difference);
  std::sort(values.begin() + 4, values.end());
  return values[8] / 3;
}

// Probes `to` along a direction. Returns the change in value: zero if rounding could hide it, and +inf
// outside the domain.
double Verifier::rise(const Point& from, double length, const Vector& direction, Point& to) {
  task_.box.move(from.x, length, direction, to.x);
  problem_.probe(to, Order::value);
  if (!std::isfinite(to.value)) return kInfinity;
  const double change = to.value - from.value;
  return std::abs(change) <= task_.scale.noise(from.value) ? 0 : change;
}

// Takes a step as an iteration. Returns an outcome only if it cannot.
std::optional<Outcome> Verifier::move(Point& point, Point& to) {
  if (task_.rule.exhausted()) return Outcome::max_iterations;
  problem_.complete(to, Order::gradient);
  if (!std::isfinite(to.value)) return Outcome::stalled;
  task_.rule.advance(point, to);
  std::swap(point, to);
  return std::nullopt;
}

void Verifier::invert(Matrix& inverse) const {
  if (!dense_) return inverse.resize(0, 0);
  definite_ ? cholesky_.invert(inverse) : spectrum_.invert(inverse);
}

}  // namespace raphson
