// The verifier's order of work, its model of the curvature, and Newton's iteration on that.
#include "optimize/verifier.hpp"

#include <algorithm>
#include <utility>

namespace raphson {

std::optional<Outcome> Verifier::verify(Point& point, bool escape) {
  auto verdict = close_in(point, escape);
  if (verdict == Outcome::converged && sinks(point)) return Outcome::unbounded;
  if ((verdict == Outcome::converged || verdict == Outcome::stalled) && std::isfinite(distance_) &&
      rescale(point))
    return std::nullopt;
  if (verdict == Outcome::converged) {
    // Newton's steps have reached any valley's floor, where another Hessian costs less than a profile.
    if (dense_ && definite_ && !firm_ && !weighed_ && distance_ > kSlack * target_ && !task_.rule.exhausted())
      return std::nullopt;
    verdict = survey(point);
    if (verdict && turn_to_matrix()) return verify(point, escape);
    if (verdict == Outcome::converged) verdict = follow_valleys(point);
    if (!verdict) return escape ? move(point, trial_) : Outcome::saddle;
  }

  // To differences, a staircase can also look like noise, an asymptote or a plain.
  const bool puzzling =
      verdict == Outcome::stalled || verdict == Outcome::infinite_estimate || verdict == Outcome::singular;
  if (verdict != Outcome::converged && (!puzzling || problem_.has_gradient())) return verdict;
  const Tread tread = find_tread(point);
  if (tread == Tread::lowest) return Outcome::converged;
  if (tread == Tread::plateau && verdict == Outcome::converged) return Outcome::singular;
  if (tread != Tread::lower) return verdict;
  strayed_ = true;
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
  if (dense_ && std::abs(point.value) < kUnderflow && point.hessian.cwiseAbs().maxCoeff() < kUnderflow &&
      point.gradient.cwiseAbs().maxCoeff() < kUnderflow && start_ != point.x) {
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

  // Newton's iteration contracts if each step is at most this fraction of the last. With the Hessian held,
  // the fraction is 0.3 at a quartic minimum, 0.37 down an exponential and 0.5 away from a logarithmic
  // barrier. A truncated step is inexact, and need only halve the gradient.
  const double contraction = dense_ ? 0.2 : 0.5;
  constexpr int kMostSteps = 6;  // after which a new Hessian does better
  double size = size_of(step_, point);
  if (size <= kLastDigits && slight(point)) return stationary;
  for (int steps = 0; steps == 0 || size > target_ || !slight(point); ++steps) {
    if (steps == kMostSteps) return std::nullopt;
    const double next = try_newton_step(point);
    if (!(next <= contraction * size)) {
      weighed_ = steps == 0;
      const auto verdict = weigh_by_values(point);
      return verdict == Outcome::converged ? stationary : verdict;
    }
    if (task_.rule.exhausted()) return size <= kClose ? stationary : Outcome::max_iterations;
    move(point, trial_);
    // Each truncated step costs its products anew, so one that leaves kSlack targets to go is the last.
    if (!dense_) return size <= 10 * kSlack * target_ ? std::optional(stationary) : std::nullopt;
    if (size > kLong || task_.box.room(point.x, next_) < 1 || released(trial_, point)) return std::nullopt;
    step_.swap(next_);
    size = next;
  }
  return stationary;
}

Outcome Verifier::judge(Point& point) {
  if (!build_model(point) || distance_ > kLoose) return Outcome::stopped;
  if (explore_doubtful_directions(point)) return lowest_ < 0 ? Outcome::saddle : Outcome::stopped;
  if ((doubtful_ > 0 && highest_ <= 0) || leave_ridge(point)) return Outcome::stopped;
  if (survey(point) != Outcome::converged) return Outcome::stopped;
  if (turn_to_matrix()) return judge(point);
  if (const Tread tread = find_tread(point); tread == Tread::lower || tread == Tread::plateau)
    return Outcome::stopped;
  if (distance_ <= kLastDigits) return Outcome::converged;
  // Well past a minimum the objective does not go on falling. That of x^k lies k - 1 of Newton's steps away.
  constexpr double kWellPast = 30;
  const double ahead = rise(point, std::max(kWellPast, kClose / distance_), step_, trial_);
  return ahead >= 0 ? Outcome::converged : Outcome::stopped;
}

// Where products have left a doubt and the matrix is within reach, asks for it. Returns whether it has.
bool Verifier::turn_to_matrix() {
  return !dense_ && !firm_ && !floored_ && matrix_within_reach() && !std::exchange(wants_matrix_, true);
}

bool Verifier::matrix_within_reach() const { return problem_.has_hessian() || start_.size() <= kEverDense; }

// With a matrix that was given, n / 4 products cost about as much as its factorisations.
Index Verifier::most_products(Index otherwise) const {
  return problem_.has_hessian() ? start_.size() / 4 : otherwise;
}

Vector Verifier::growth(const Point& point) const {
  return point.x.array().abs() / start_.array().abs().max(problem_.metric().array()).max(1);
}

// Sets the model and Newton's step at `point`. Returns false if the derivatives are not finite.
bool Verifier::build_model(Point& point) {
  const Index n = point.x.size();
  wants_matrix_ |= rounds_ >= 2;
  dense_ = point.known == Order::hessian || n <= kAlwaysDense ||
           (problem_.has_hessian() && !problem_.has_product()) || (wants_matrix_ && matrix_within_reach());
  if (rounds_ > 0) problem_.take_care();
  problem_.refine(point);
  doubtful_ = 0;
  firm_ = floored_ = false;
  if (!problem_.try_to_complete(point, dense_ ? Order::hessian : Order::gradient)) {
    point.known = Order::value;
    distance_ = kNaN;
    return dense_ = false;
  }

  face_.reset(task_.box, point);
  if (dense_) {
    do {
      factor_hessian(point);
      solve(point, step_);
    } while (face_.widen(task_.box, point.x, step_));
  } else {
    // The share of the gradient that the step may leave. Products with a given matrix cost no evaluations.
    const double forcing = problem_.has_hessian() ? 1e-4 : 0.05;
    constexpr Index kMostProducts = 100;
    metric_ = point.x.cwiseAbs() + problem_.metric();
    face_.zero(metric_);
    definite_ = truncated_.solve(problem_, point, point.gradient, metric_, forcing,
                                 most_products(std::min(n, kMostProducts)), step_);
  }
  set_scales(point);
  distance_ = size_of(step_, point);
  // A step along a direction with no curvature would overflow the caller's function.
  constexpr double kLongest = 1e3;
  if (distance_ > kLongest) step_ *= kLongest / distance_;
  firm_ = dense_ && definite_ && is_firm(point);
  return std::isfinite(distance_);
}

// By Cholesky's method if the Hessian is clearly definite, and otherwise by eigenvalues, made positive.
void Verifier::factor_hessian(Point& point) {
  const Point& free = face_.restrict(point);
  doubtful_ = 0;
  definite_ = cholesky_.factor(free.hessian, doubt());
  if (definite_) return;
  // A narrow valley magnifies the bias in differences, which then vanish some way from its lowest point.
  problem_.remove_bias(point);
  curvature_sizes(free, task_.scale, metric_);
  spectrum_.compute(free.hessian, metric_.cwiseSqrt().cwiseInverse());
  lowest_ = spectrum_.values[0];
  highest_ = spectrum_.values[point.x.size() - 1];
  // The error is a bound, and an eigenvalue far below it is often still right.
  const double least = 1e-3 * problem_.hessian_error();
  for (double& eigenvalue : spectrum_.values) {
    doubtful_ += eigenvalue <= doubt() ? 1 : 0;
    eigenvalue = std::max(std::abs(eigenvalue), least);
  }
}

// A slope g across a valley of radius r gives its wall a curvature g / r that its floor lacks. So the Hessian
// must stay definite, well beyond doubt, without max_i |g_i size_i| / (r size_j^2) on its diagonal.
bool Verifier::is_firm(const Point& point) {
  // A parabola's radius is half its parameters' size, or of their move if they lie far from their origin.
  const double radius = travel_ / 10;
  const Point& free = face_.restrict(point);
  const auto sizes = point.x.array().abs() + task_.scale.x.array();
  next_ = -(free.gradient.array().abs() * sizes).maxCoeff() / radius / sizes.square();
  face_.zero(next_);
  return strict_.factor(free.hessian, 10 * doubt(), next_);
}

void Verifier::set_scales(const Point& point) {
  // A parameter that Newton's step hardly changes is no zero, and keeps its digits to within kFiner.
  constexpr double kHardly = 0.1, kFiner = 1e3;
  scale_.x = task_.scale.x;
  if (dense_) stiffness_.resize(step_.size());
  // Without a Hessian, the gain so far stands in for the stiffness.
  double softest = dense_ ? kInfinity : 0;
  double stiffest = dense_ ? 0 : magnitude(point);
  blur_ = 0;
  for (Index j = 0; dense_ && j < step_.size(); ++j) {
    const double x = std::abs(point.x[j]), size = x + scale_.x[j];
    stiffness_[j] = std::abs(point.hessian(j, j)) * size * size;
    blur_ += 2 * kEpsilon * x * std::abs(point.hessian(j, j)) * kEpsilon * x;
    softest = std::min(softest, stiffness_[j]);
    stiffest = std::max(stiffest, stiffness_[j]);
    if (point.hessian(j, j) > 0 && std::abs(step_[j]) < kHardly * x)
      scale_.x[j] = std::min(scale_.x[j], kFiner * x);
  }
  // What a step of 3e-8 gains on the softest parameter, or one of 1e-12 on the stiffest.
  negligible_ = std::max(1e-15 * softest, 1e-24 * stiffest);
  tolerable_ = kLoose * kLoose * stiffest;
  // Parameters that have moved by less than kLoose may lie far from their origin, as dates do. The target
  // shrinks with the move, down to 1e-13 by default.
  next_ = point.x - start_;
  travel_ = std::clamp(size_of(next_, point), kClose, 1.0);
  target_ = tolerance_ * std::clamp(size_of(next_, point) / kLoose, kClose, 1.0);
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

// Whether Newton's step promises nothing beside the value, or beside what has been gained already. A short
// step is no proof by itself: Newton's steps are also short beside a barrier or a jump.
bool Verifier::slight(const Point& point) const {
  // With a value of zero throughout, there is only the curvature to go by.
  return promise(point) <= (point.value == 0 && start_value_ == 0 ? negligible_ : kFaint * magnitude(point));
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
