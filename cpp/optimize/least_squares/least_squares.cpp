#include "optimize/least_squares/least_squares.hpp"

#include <utility>

#include "optimize/certify/constants.hpp"
#include "optimize/function.hpp"
#include "optimize/least_squares/exploration.hpp"
#include "optimize/least_squares/full_curvature.hpp"

namespace raphson {
namespace {

// GaussNewton decides when a solve has converged. The stopping rule's own test is left to catch a zero step.
constexpr double kNoStep = 0;

constexpr double kFirstHandover = 3e-3;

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
  point_.x = x_ = start;  // x_ keeps it until the solve ends
  point_.value = kNaN;
  point_.known = Order::value;
  verified_ = false;
  const double horizon = 1e50 * std::max(1.0, start.cwiseAbs().maxCoeff());
  StoppingRule rule({options.max_iterations, kNoStep, horizon, certify::kFirstReview / 2}, scale_, box,
                    options.tolerances, observer);
  Outcome outcome = Outcome::non_finite;
  try {
    squares.start(point_, options);
    if (std::isfinite(point_.value)) {
      if (observer != nullptr) observer->observe(point_);
      undamped_.reset(squares, scale_, options, start);
      damped_.reset(squares, undamped_, options);
      damped_.handover = kFirstHandover;
      model_.reset(squares, undamped_, start);
      certifier_.emplace(model_, start, point_.value, options.tolerance);
      const Task task{squares, box, scale_, rule};
      outcome = iterate(task);
      if (outcome == Outcome::converged && verified_ && derivatives_mislead(task)) outcome = Outcome::stalled;
    }
  } catch (const OutOfEvaluations&) {
    outcome = Outcome::max_evaluations;
  }

  iterations_ = rule.iterations();

  // A parameter that runs to zero along an asymptote ends where its column overflows and every step fails.
  constexpr double kLongest = 1e153;  // a length whose square is about to overflow
  const bool ended = outcome == Outcome::converged || outcome == Outcome::stalled;
  if (ended && squares.norms().maxCoeff() > kLongest) outcome = Outcome::infinite_estimate;
  if (outcome == Outcome::converged && underflows(point_.value, squares)) outcome = Outcome::non_finite;
  x_ = point_.x;
  cost_ = point_.value;
  verified_ &= outcome == Outcome::converged;
  if (verified_ && undamped_.settled()) take_last_step(box);
  return outcome;
}

Outcome LeastSquares::iterate(const Task& task) {
  constexpr int kMostRounds = 50;
  double stalled_cost = kInfinity, reviewed_cost = kInfinity;
  for (int round = 0; round < kMostRounds; ++round) {
    const Outcome ended = options_->gauss_newton ? descent_.run(task, undamped_, halving_, point_)
                                                 : region_.run(task, damped_, point_);
    if (ended == Outcome::stopped) {
      squares_->adopt(point_);
      verified_ = false;
      return task.rule.interrupted() ? ended : Outcome::converged;
    }
    if (ended == Outcome::max_iterations) return ended;
    if (ended == Outcome::unbounded) return Outcome::infinite_estimate;
    if (!std::isfinite(point_.value)) return Outcome::non_finite;
    if (undamped_.satisfied(point_)) return Outcome::converged;

    // A long solve that still makes headway is left to it.
    const bool reviewing = task.rule.reviewing();
    if (reviewing && point_.value < 0.99 * std::exchange(reviewed_cost, point_.value)) {
      task.rule.resume(kNoStep);
      continue;
    }
    const auto verdict = run_certifier(task);
    if (task.rule.interrupted()) return Outcome::stopped;
    // The damping may have been to blame, or the steps not yet short enough.
    const bool again = verdict == Outcome::stalled &&
                       point_.value < (1 - kExactly) * std::exchange(stalled_cost, point_.value);
    if (verdict == Outcome::stalled && !again && !task.rule.exhausted()) {
      verified_ = minimise_with_full_curvature(*squares_, task.box, x_, point_, trial_);
      if (verified_) {
        task.rule.advance(point_, trial_);
        std::swap(point_, trial_);
        undamped_.restart({});
      }
      if (!model_.recentre(point_)) return Outcome::non_finite;
      if (verified_) return Outcome::converged;
    }
    if (verdict && !again) return *verdict;
    if (again && !reviewing) damped_.restart();
    if (!reviewing) damped_.handover = again ? 0 : damped_.handover / 10;
    task.rule.resume(kNoStep);
  }
  return Outcome::stalled;
}

// Leaves point_ as the centre. Returns nothing if the solve should resume.
std::optional<Outcome> LeastSquares::run_certifier(const Task& task) {
  const Exploration exploration(true);
  // Forward differences cannot tell which directions are flat, and their errors can fail a short step.
  const bool rough = undamped_.rough() && !undamped_.settled();
  const auto refine = [&] {
    squares_->refine();
    move_to(point_.x);
    return std::nullopt;
  };
  if (rough && (!undamped_.definite() || scale_.relative(undamped_.step(), point_.x) <= certify::kShort))
    return refine();

  model_.begin(task);
  const double before = point_.value;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): solve has made it
  const certify::Certificate certificate = certifier_->certify(task, point_);
  if (!model_.recentre(point_)) return Outcome::non_finite;
  verified_ = certificate.outcome == Outcome::converged;
  // The solve's last step stands only if its point was accepted as it was.
  if (verified_ ? point_.value != before || certificate.kink : !model_.undisturbed()) undamped_.restart({});
  if (!certificate.outcome && (point_.value < before || squares_->noise() > 0)) damped_.restart();
  return certificate.outcome;
}

// Steps by a wrong Jacobian also contract, to a point where the cost still has a slope. Noise and kinks have
// none that holds on both sides.
bool LeastSquares::derivatives_mislead(const Task& task) {
  const Vector& direction = undamped_.surprise();
  if (direction.size() == 0) return false;
  const double length = certify::kJitter / model_.scale.relative(direction, point_.x);
  const auto slope = [&](double move) {
    const double change = certify::probe_change(task, point_, move, direction, trial_);
    return (change - point_.gradient.dot(trial_.x - point_.x)) / move;
  };
  const double ahead = slope(length), behind = slope(-certify::kReal * length);
  // The least that the minimum is off, in standard errors. An integrated Jacobian may cost a little.
  const double variance = 2 * point_.value / static_cast<double>(squares_->rows());
  const double distance = std::abs(ahead) / std::sqrt(variance * squares_->curvature(point_, direction));
  return std::abs(behind / ahead - 1) < certify::kContraction && distance > 1 / certify::kClear;
}

// Begins afresh from `x`, unless the derivatives are not finite there.
void LeastSquares::move_to(const Vector& x) {
  trial_.x = x;
  squares_->evaluate(trial_, Order::hessian);
  if (std::isfinite(trial_.value)) std::swap(point_, trial_);
  undamped_.restart({});
  damped_.restart();
}

void LeastSquares::recentre() {
  squares_->lift_limit();
  if (x_ == point_.x && squares_->is_linearised_at(point_)) return squares_->adopt(point_);
  move_to(x_);
  if (!std::isfinite(trial_.value)) {
    const double cost = point_.value;
    squares_->evaluate(point_, Order::hessian);
    point_.value = cost;
  }
  squares_->adopt(point_);
  x_ = point_.x;
  cost_ = point_.value;
}

void LeastSquares::take_last_step(const Box& box) {
  box.move(point_.x, 1, undamped_.step(), trial_.x);
  trial_.value = point_.value - undamped_.gain();
  // A parameter with hardly any effect may take a step that is short by that measure, but not by its own
  // size.
  const bool wild = (undamped_.step().array().abs() > 0.1 * point_.x.array().abs()).any();
  if (wild || undamped_.gain() > kExactly * point_.value || box.room(point_.x, undamped_.step()) < 1) {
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
