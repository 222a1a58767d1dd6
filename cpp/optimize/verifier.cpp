#include "optimize/verifier.hpp"

#include <algorithm>
#include <array>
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

}  // namespace

std::optional<Outcome> Verifier::verify(Point& point, bool escape) {
  if (!build_model(point)) return Outcome::stalled;
  ++rounds_;
  if (explore_doubtful_directions(point)) return escape ? move(point, trial_) : Outcome::saddle;
  if (doubtful_ > 0 && highest_ <= 0 && distance_ == 0)
    return lowest_ < 0 ? Outcome::saddle : Outcome::singular;
  const bool saddle = doubtful_ > 0 && problem_.has_hessian() && lowest_ < -1e6 * problem_.hessian_error();
  const Outcome stationary = saddle ? Outcome::saddle : Outcome::converged;

  constexpr int kMostSteps = 6;
  double size = distance_;
  for (int steps = 0; size > (steps == 0 ? 4 * kEpsilon : tolerance_); ++steps) {
    if (steps == kMostSteps) return std::nullopt;
    const double next = try_newton_step(point);
    if (!(next <= (dense_ ? kContraction : 0.5) * size)) {
      const auto verdict = weigh_by_values(point);
      return verdict == Outcome::converged ? stationary : verdict;
    }
    if (task_.rule.exhausted()) return size <= kClose ? stationary : Outcome::max_iterations;
    move(point, trial_);
    if (!dense_) return size <= 1e3 * tolerance_ ? std::optional(stationary) : std::nullopt;
    // After a long step, neither the Hessian nor the active bounds can be taken to be the same.
    if (size > 1e-2 || task_.box.room(point.x, next_) < 1 || released(trial_, point)) return std::nullopt;
    step_.swap(next_);
    size = next;
  }
  return stationary;
}

Outcome Verifier::judge(Point& point) {
  if (!build_model(point) || distance_ > 1e-3) return Outcome::stopped;
  if (explore_doubtful_directions(point)) return lowest_ < 0 ? Outcome::saddle : Outcome::stopped;
  if (doubtful_ > 0 && highest_ <= 0) return Outcome::stopped;
  if (distance_ <= 4 * kEpsilon) return Outcome::converged;
  // Well past a minimum the objective does not go on falling.
  return rise(point, 30, step_, trial_) >= 0 ? Outcome::converged : Outcome::stopped;
}

// Sets the model and Newton's step at `point`. Returns false if the derivatives are not finite.
bool Verifier::build_model(Point& point) {
  const Index n = point.x.size();
  dense_ = problem_.has_hessian() || point.known == Order::hessian ||
           n <= (rounds_ < 2 ? kAlwaysDense : kEverDense);
  const double value = point.value;
  problem_.refine(point);
  problem_.complete(point, dense_ ? Order::hessian : Order::gradient);
  doubtful_ = 0;
  if (std::isnan(std::exchange(point.value, value))) {
    point.known = Order::value;
    return dense_ = false;
  }

  face_.reset(task_.box, point);
  if (!dense_) {
    metric_ = point.x.cwiseAbs() + problem_.metric();
    face_.zero(metric_);
    definite_ = truncated_.solve(problem_, point, metric_, 0.05, std::min<Index>(n, 100), step_);
  }
  while (dense_) {
    const Point& free = face_.restrict(point);
    const double error = problem_.hessian_error();
    definite_ = cholesky_.factor(free.hessian, 10 * error);
    doubtful_ = 0;
    if (!definite_) {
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
  distance_ = task_.scale.relative(step_, point.x);
  return std::isfinite(distance_);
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
    return task_.scale.relative(next_, trial_.x);
  }
  const double fall =
      metric_.cwiseProduct(trial_.gradient).norm() / metric_.cwiseProduct(point.gradient).norm();
  return fall * task_.scale.relative(step_, point.x);
}

// Looks both ways along the flattest directions, and returns whether it has left a lower point in trial_.
bool Verifier::explore_doubtful_directions(const Point& point) {
  for (Index k = 0; k < std::min<Index>(doubtful_, 2); ++k) {
    next_ = spectrum_.directions.col(k);
    face_.zero(next_);
    const double size = task_.scale.relative(next_, point.x);
    const double downhill = next_.dot(point.gradient) > 0 ? -1 : 1;
    for (const double reach : {0.5, -0.5, 1e-2, -1e-2, 1e-4, -1e-4}) {
      if (size == 0 || (std::abs(reach) < 1e-2 && lowest_ > -10 * problem_.hessian_error())) break;
      // A gain that Newton's step would also make shows nothing new.
      const double gain = -rise(point, downhill * reach / size, next_, trial_);
      if (gain > std::max(0.0, -step_.dot(point.gradient))) return true;
    }
  }
  return false;
}

// Newton's iteration does not contract. The point is far from a minimum, near a singular one, on an
// asymptote, or as close as rounding allows. trial_ is at the end of step_.
std::optional<Outcome> Verifier::weigh_by_values(Point& point) {
  const Scale& scale = task_.scale;
  const double size = scale.relative(step_, point.x);
  const double promised = -step_.dot(point.gradient);
  const double change = std::isfinite(trial_.value) ? trial_.value - point.value : kInfinity;
  if (change < -scale.noise(point.value)) {
    rise(point, 10, step_, far_);
    if (std::isfinite(far_.value) && far_.value < trial_.value) return move(point, far_);
    next_ = point.x - start_;
    const bool close = size <= std::min(1e3 * tolerance_, 1e-3 * scale.relative(next_, point.x));
    const auto limit = move(point, trial_);
    return close ? Outcome::converged : limit;
  }
  if (promised > 4 * scale.noise(point.value)) {
    if (size > 1e-12 && backtrack(point) && size > tolerance_) return move(point, far_);
    if (size <= tolerance_ && rise(point, 1e3 * tolerance_ / size, step_, far_) >= 0)
      return Outcome::converged;
    const double noise = measure_noise(point);
    if (!(promised <= 10 * noise)) return Outcome::stalled;
    problem_.raise_noise(noise);
  }
  if (size <= kClose / 10) return Outcome::converged;

  constexpr int kMostBlindSteps = 6;
  const bool level = change <= scale.noise(point.value);
  if (level && problem_.has_gradient() && ++blind_steps_ <= kMostBlindSteps) return move(point, trial_);
  const double ahead = rise(point, 0.5 / size, step_, far_);
  if (ahead < 0) return move(point, far_);
  if (ahead > 0) return size <= 0.05 || !definite_ ? Outcome::converged : Outcome::stalled;
  // Level both ways is a valley of equal minima; level ahead only is an asymptote.
  return rise(point, -0.9 / size, step_, far_) > 0 ? Outcome::infinite_estimate : Outcome::converged;
}

// Returns whether it has left a lower point along step_ in far_.
bool Verifier::backtrack(const Point& point) {
  const double size = task_.scale.relative(step_, point.x);
  const double promised = -step_.dot(point.gradient);
  const double room = task_.box.room(point.x, step_);
  if (room < 1 && room > 0 && rise(point, room, step_, far_) <= 0) return true;
  for (double length = std::min(0.25, 1 / size); length * size > 1e-13; length /= 4) {
    if (length * promised < task_.scale.noise(point.value)) break;
    if (rise(point, length, step_, far_) < 0) return true;
  }
  return false;
}

// The rounding error in the values near `point`, from a fourth difference. Cancellation can make it far more
// than the value's last digit.
double Verifier::measure_noise(const Point& point) {
  const double spacing = std::min(0.25, 1e-6 / task_.scale.relative(step_, point.x));
  if (task_.box.room(point.x, step_) < 6 * spacing) return 0;
  std::array<double, 7> values{point.value};
  for (int k = 1; k < 7; ++k) {
    rise(point, k * spacing, step_, far_);
    values[k] = far_.value;
  }
  std::array<double, 3> fourth{};
  for (int k = 0; k < 3; ++k) {
    fourth[k] =
        std::abs(values[k] - 4 * values[k + 1] + 6 * values[k + 2] - 4 * values[k + 3] + values[k + 4]);
  }
  // Values that do not move at all are rounded more coarsely than the step's gain.
  if (std::ranges::count(values, point.value) == 7) return -step_.dot(point.gradient);
  return (fourth[0] + fourth[1] + fourth[2]) / 6;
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
