#include "optimize/least_squares/least_squares.hpp"

#include <utility>

#include "optimize/function.hpp"
#include "optimize/least_squares/exploration.hpp"
#include "optimize/least_squares/margins.hpp"

namespace raphson {
namespace {

// GaussNewton decides when a solve has converged. The stopping rule's own test is left to catch a zero step.
constexpr double kNoStep = 0;

// Whether the observations are so small that a poor fit's squared residuals would pass for zero.
bool underflows(double cost, const SumOfSquares& squares) {
  constexpr double kLeastCost = 1e-270, kLeastDatum = 1e-130;  // whose rounding errors still have a square
  const Observations& data = squares.data;
  if (cost >= kLeastCost || data.observed == nullptr) return false;
  double largest = 0;
  for (Index i = 0; i < squares.rows(); ++i) {
    largest =
        std::fmax(largest, std::abs(data.observed[i]) * (data.weights == nullptr ? 1 : data.weights[i]));
  }
  return largest > 0 && largest < kLeastDatum;
}

}  // namespace

Outcome LeastSquares::solve(SumOfSquares& squares, const Box& box, const Vector& start,
                            const LeastSquaresOptions& options, Observer* observer) {
  const Exploration none(false);  // this solve may be inside another's model
  squares_ = &squares;
  options_ = &options;
  point_.x = start;
  point_.value = kNaN;
  point_.known = Order::value;
  stalled_cost_ = kInfinity;
  iterations_ = 0;
  sloped_ = false;
  valleys_ = 0;
  measured_cost_ = 0;
  Outcome outcome = Outcome::non_finite;
  try {
    squares.start(point_, options);
    if (std::isfinite(point_.value)) {
      if (observer != nullptr) observer->observe(point_);
      first_precision_ = squares.precision();
      undamped_.reset(squares, scale_, options, start);
      damped_.reset(squares, undamped_, options);
      outcome = run_legs(box, start, observer);
    }
  } catch (const OutOfEvaluations&) {
    outcome = Outcome::max_evaluations;
  }

  // A parameter that runs to zero along an asymptote ends where its column overflows and every step fails.
  constexpr double kLongest = 1e153;  // a length whose square is about to overflow
  const bool ended = outcome == Outcome::converged || outcome == Outcome::stalled;
  if (ended && squares.norms().maxCoeff() > kLongest) outcome = Outcome::infinite_estimate;
  if (outcome == Outcome::converged && underflows(point_.value, squares)) outcome = Outcome::non_finite;
  x_ = point_.x;
  cost_ = point_.value;
  if (outcome == Outcome::converged && undamped_.settled()) take_last_step(box);
  return outcome;
}

// A solve that drags on may be nearing a minimum that the Gauss-Newton model cannot see, so Newton's method
// gets a turn between legs.
Outcome LeastSquares::run_legs(const Box& box, const Vector& start, Observer* observer) {
  constexpr int kFirstLeg = 300, kNewtonTurn = 20;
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
    if (point_.hessian.size() > 0 && start.size() <= kMostExamined) try_newton(box, kNewtonTurn);
  }
}

Outcome LeastSquares::iterate(const Task& task, const Vector& start) {
  constexpr int kMostRounds = 30, kFewFailures = 4;
  for (int round = 0; round < kMostRounds; ++round) {
    const Outcome ended = options_->gauss_newton ? descent_.run(task, undamped_, halving_, point_)
                                                 : region_.run(task, damped_, point_);
    if (ended == Outcome::stopped || ended == Outcome::max_iterations) return ended;
    if (ended == Outcome::unbounded) return Outcome::infinite_estimate;
    if (!std::isfinite(point_.value)) return Outcome::non_finite;
    // Noise makes steps fail, and may then give differences so steep that the next step looks short.
    troubled_ = squares_->differenced() && squares_->evaluations() > squares_->jacobians() + kFewFailures;
    std::optional<Outcome> verdict;
    const Exploration exploration(true);
    if (!undamped_.settled() && undamped_.rough()) {
      squares_->refine();
      move_to(point_.x);
    } else if (undamped_.settled() || ended == Outcome::converged) {
      const bool regular = undamped_.definite() || only_redundant(task.box);
      const bool doubted = outgrew_precision() || ((troubled_ || !regular) && point_.value > 0);
      if (doubted && revise_precision(task)) {
        move_to(point_.x);
      } else {
        verdict = regular ? examine_unmoved(task, start) : examine_flat(task, start);
      }
    } else {
      verdict = examine_stall(task, start);
    }
    if (verdict == Outcome::singular && (at_zero_root(task.box, start) || at_vertex(task, start)))
      return Outcome::converged;
    if (verdict) return *verdict;
    task.rule.resume(kNoStep);
  }
  return is_zero(start) ? Outcome::converged : Outcome::stalled;
}

// Begins afresh from `x`, unless the derivatives are not finite there.
void LeastSquares::move_to(const Vector& x) {
  trial_.x = x;
  squares_->evaluate(trial_, Order::hessian);
  if (std::isfinite(trial_.value)) std::swap(point_, trial_);
  undamped_.restart({});
  damped_.restart();
}

// The same, far from where the differences' lengths were chosen.
void LeastSquares::leap_to(const Vector& x) {
  move_to(x);
  squares_->adopt(point_);
  move_to(point_.x);
}

void LeastSquares::recentre() {
  squares_->lift_limit();
  move_to(x_);
  if (!std::isfinite(trial_.value)) come_back();
  squares_->adopt(point_);
  x_ = point_.x;
  cost_ = point_.value;
}

// Makes point_ the centre again. Returns false if its derivatives, with the present differences, overflow.
bool LeastSquares::come_back() {
  const double cost = point_.value;
  squares_->evaluate(point_, Order::hessian);
  squares_->adopt(point_);
  return std::isfinite(std::exchange(point_.value, cost));
}

void LeastSquares::take_last_step(const Box& box) {
  box.move(point_.x, 1, undamped_.step(), trial_.x);
  trial_.value = point_.value - undamped_.gain();
  // A parameter with hardly any effect may take a step that is short by that measure, but not by its own
  // size.
  const bool wild = (undamped_.step().array().abs() > 0.1 * point_.x.array().abs()).any();
  if (wild || undamped_.gain() > kSlightChange * point_.value || box.room(point_.x, undamped_.step()) < 1) {
    try {
      squares_->probe(trial_, Order::value);
    } catch (const OutOfEvaluations&) {
      return;
    }
    if (!(trial_.value <= point_.value + (wild ? scale_.noise(point_.value) : 0))) return;
  }
  x_ = trial_.x;
  cost_ = trial_.value;
}

}  // namespace raphson
