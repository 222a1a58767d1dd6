#include "optimize/least_squares/least_squares.hpp"

#include <utility>

#include "optimize/function.hpp"
#include "optimize/least_squares/doubts.hpp"

namespace raphson {
namespace {

// GaussNewton decides when a solve has converged. The stopping rule's own test is left to catch a zero step.
constexpr double kNoStep = 0;
// Above this many parameters, the examinations that try each in turn would outlast the solve.
constexpr Index kMostExamined = 200;

// Residuals that the start's own rounding would hide are zero, though the Jacobian may vanish with them.
bool is_zero(double cost, const SumOfSquares& squares, const Vector& start) {
  const double rounding = kEpsilon * start.cwiseAbs().dot(squares.norms());
  return cost <= 1e-4 * rounding * rounding;
}

}  // namespace

Outcome LeastSquares::solve(SumOfSquares& squares, const Box& box, const Vector& start,
                            const LeastSquaresOptions& options, Observer* observer) {
  squares_ = &squares;
  options_ = &options;
  point_.x = start;
  point_.value = kNaN;
  point_.known = Order::value;
  stalled_cost_ = kInfinity;
  iterations_ = 0;
  sloped_ = false;
  Outcome outcome = Outcome::non_finite;
  try {
    squares.start(point_, options);
    if (std::isfinite(point_.value)) {
      if (observer != nullptr) observer->observe(point_);
      undamped_.reset(squares, scale_, options, start);
      damped_.reset(squares, undamped_, options);
      outcome = run_legs(box, start, observer);
    }
  } catch (const OutOfEvaluations&) {
    outcome = Outcome::max_evaluations;
  }

  // At the edge of overflow every step onward fails, which can pass for a minimum.
  if (outcome == Outcome::converged && squares.norms().maxCoeff() > 1e153) outcome = Outcome::non_finite;
  x_ = point_.x;
  cost_ = point_.value;
  if (outcome == Outcome::converged && undamped_.settled()) take_last_step(box);
  return outcome;
}

// A solve that drags on may be nearing a minimum that the Gauss-Newton model cannot see, so Newton's method
// gets a turn between legs.
Outcome LeastSquares::run_legs(const Box& box, const Vector& start, Observer* observer) {
  constexpr int kFirstLeg = 300;
  const double horizon = 1e50 * std::max(1.0, start.cwiseAbs().maxCoeff());
  while (true) {
    const int leg = std::min(std::max(kFirstLeg, 2 * std::min(iterations_, 1 << 29)),
                             options_->max_iterations - iterations_);
    StoppingRule rule({leg, kNoStep, horizon}, scale_, box, {}, observer);
    Outcome outcome{};
    try {
      outcome = iterate({*squares_, box, scale_, rule}, start);
    } catch (const OutOfEvaluations&) {
      outcome = Outcome::max_evaluations;
    }
    iterations_ += rule.iterations();
    if (outcome != Outcome::max_iterations || iterations_ == options_->max_iterations) return outcome;
    if (point_.hessian.size() > 0 && start.size() <= kMostExamined) try_newton(box, 20);
  }
}

Outcome LeastSquares::try_newton(const Box& box, int max_iterations) {
  x_ = point_.x;
  const Outcome outcome = finish_by_newton(*squares_, box, max_iterations, x_);
  move_to(x_);
  squares_->adopt(point_);
  // Newton's method measures its steps on a coarser scale, which a parameter near underflow can escape.
  const double slight = 1e-5 * point_.value + 100 * scale_.noise(point_.value);
  for (Index j = 0; j < x_.size() && outcome == Outcome::converged; ++j) {
    const double x = point_.x[j], slope = point_.gradient[j];
    if (std::abs(x * slope) > slight && !(box.bounded() && box.blocks(j, x, -slope))) return Outcome::stalled;
  }
  return outcome;
}

Outcome LeastSquares::iterate(const Task& task, const Vector& start) {
  constexpr int kMostRounds = 30;
  for (int round = 0; round < kMostRounds; ++round) {
    const Outcome ended = options_->gauss_newton ? descent_.run(task, undamped_, halving_, point_)
                                                 : region_.run(task, damped_, point_);
    if (ended == Outcome::stopped || ended == Outcome::max_iterations) return ended;
    if (ended == Outcome::unbounded) return Outcome::infinite_estimate;
    if (!std::isfinite(point_.value)) return Outcome::non_finite;
    std::optional<Outcome> verdict;
    if (!undamped_.settled() && undamped_.rough()) {
      squares_->refine();
      move_to(point_.x);
    } else if (undamped_.settled() || ended == Outcome::converged) {
      verdict = undamped_.definite() ? examine_unmoved(task, start) : examine_flat(task, start);
    } else {
      verdict = examine_stall(task, start);
    }
    if (verdict) return *verdict;
    task.rule.resume(kNoStep);
  }
  return is_zero(point_.value, *squares_, start) ? Outcome::converged : Outcome::stalled;
}

// Begins afresh from `x`, unless the derivatives are not finite there.
void LeastSquares::move_to(const Vector& x) {
  trial_.x = x;
  squares_->evaluate(trial_, Order::hessian);
  if (std::isfinite(trial_.value)) std::swap(point_, trial_);
  undamped_.restart({});
  damped_.restart();
}

// The steps cannot converge to a saddle unless they begin on its ridge, where symmetry holds a parameter at
// its start with no gradient at all.
std::optional<Outcome> LeastSquares::examine_unmoved(const Task& task, const Vector& start) {
  std::optional<Scout> scout;
  for (Index j = 0; j < std::min(start.size(), kMostExamined) && point_.value > 0; ++j) {
    if (point_.x[j] != start[j] || point_.gradient[j] != 0 || task.box.low(j) == task.box.high(j)) continue;
    if (!scout) scout.emplace(task, point_, start);
    scout->try_direction(Vector::Unit(start.size(), j));
  }
  if (!scout || scout->lower() == nullptr) return Outcome::converged;
  move_to(*scout->lower());
  return std::nullopt;
}

// The point is stationary, but the Jacobian leaves some directions undetermined. That is a minimum if the
// model does not depend on them, and not if it is a plateau or a saddle.
std::optional<Outcome> LeastSquares::examine_flat(const Task& task, const Vector& start) {
  const Index n = start.size();
  if (point_.value <= scale_.noise(point_.value) + 1e-300) {
    // A model that has underflowed far from the start was only decaying.
    const bool vanished = squares_->norms().maxCoeff() < 1e-150 && point_.x.norm() > 20 * start.norm() + 1;
    return vanished ? Outcome::infinite_estimate : Outcome::converged;
  }
  Scout scout(task, point_, start);
  bool plateau = squares_->norms().maxCoeff() == 0;
  const bool vanishing = point_.value < 1e-12 * squares_->level() * squares_->level();
  double growth = 0;
  Vector direction, all = Vector::Zero(n), alternate = all;
  for (Index k = 0; k < std::min(squares_->null_count(), kMostExamined); ++k) {
    squares_->null_direction(k, direction);
    Index involved = 0, last = 0;
    for (Index j = 0; j < n; ++j) {
      if (direction[j] == 0) continue;
      ++involved;
      last = j;
      growth = std::max(growth, std::abs(point_.x[j] / (start[j] == 0 ? 1 : start[j])));
    }
    if (involved == 1) {
      plateau |= scout.try_parameter(last);
    } else {
      scout.try_direction(direction);
      // Differences take a long, shallow valley for a flat one, as of a line against calendar time.
      if (squares_->differenced() && scout.lower() == nullptr && !vanishing) {
        scout.follow(direction);
        sloped_ |= scout.lower() != nullptr;
      }
    }
    direction *= (point_.x[last] == 0 ? 1 : point_.x[last]) / direction[last];
    all += direction;
    alternate = direction - alternate;
  }
  if (squares_->null_count() > 1) {
    scout.try_direction(all);
    scout.try_direction(alternate);
  }
  if (const Vector* lower = scout.lower()) {
    move_to(*lower);
    if (sloped_) {  // far from where the differences' lengths were chosen
      squares_->adopt(point_);
      move_to(point_.x);
    }
    return std::nullopt;
  }
  if (sloped_) return Outcome::singular;
  // Directions that were lost as their parameters grew lie along an asymptote.
  plateau |= undamped_.lost_rank() && growth > 20;
  if (plateau && growth > 1e3) return Outcome::infinite_estimate;
  return plateau ? Outcome::singular : Outcome::converged;
}

// The steps gain nothing, though the undamped step is not short.
std::optional<Outcome> LeastSquares::examine_stall(const Task& task, const Vector& start) {
  if (is_zero(point_.value, *squares_, start)) return Outcome::converged;
  const double precision = measure_precision(task, *squares_, point_);
  const bool noisy = precision > 30 * squares_->precision() && precision < 1e-3;
  if (noisy) squares_->set_precision(precision);
  if (noisy || point_.value < (1 - 1e-6) * std::exchange(stalled_cost_, point_.value)) {
    move_to(point_.x);
    return std::nullopt;
  }
  const bool quiet = undamped_.gain() <= 10 * scale_.noise(point_.value);
  const bool short_step =
      scale_.relative(undamped_.step(), point_.x) <= 10 * std::cbrt(squares_->precision());
  if (quiet && short_step && undamped_.definite()) return Outcome::converged;
  const bool dense = point_.hessian.size() > 0;
  if (quiet && !undamped_.definite() && (short_step || !dense)) return examine_flat(task, start);
  if (!dense || start.size() > kMostExamined) return Outcome::stalled;

  Scout scout(task, point_, start);
  for (Index j = 0; j < start.size(); ++j) scout.try_parameter(j);
  if (const Vector* lower = scout.lower()) {
    move_to(*lower);
    return std::nullopt;
  }
  const double before = point_.value;
  const Outcome outcome = try_newton(task.box, 50);
  if (point_.value < (1 - 1e-3) * before) return std::nullopt;
  return outcome;
}

void LeastSquares::recentre() {
  squares_->lift_limit();
  move_to(x_);
  if (!std::isfinite(trial_.value)) squares_->evaluate(point_, Order::hessian);
  squares_->adopt(point_);
  x_ = point_.x;
  cost_ = point_.value;
}

void LeastSquares::take_last_step(const Box& box) {
  box.move(point_.x, 1, undamped_.step(), trial_.x);
  trial_.value = point_.value - undamped_.gain();
  if (undamped_.gain() > 1e-6 * point_.value || box.room(point_.x, undamped_.step()) < 1) {
    try {
      squares_->probe(trial_, Order::value);
    } catch (const OutOfEvaluations&) {
      return;
    }
    if (!(trial_.value <= point_.value)) return;
  }
  x_ = trial_.x;
  cost_ = trial_.value;
}

}  // namespace raphson
