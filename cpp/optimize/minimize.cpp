#include "optimize/minimize.hpp"

#include "optimize/solver.hpp"
#include "optimize/verifier.hpp"

namespace raphson {
namespace {

// The relative step at which a method must hand over: a few dozen last digits.
constexpr double kLastHandover = 1e-14;

// The relative step at which a method first hands over to the verifier, whose Newton steps finish sooner.
double first_handover(const MinimizeOptions& options, Order order, Index size) {
  // The caller's tests decide, unless rounding comes first. But near a value of zero, none relative to it is
  // met.
  Tolerances reachable = options.tolerances;
  reachable.value_relative = kNaN;
  if (options.tolerances.any()) return reachable.any() ? kLastHandover : 1e-7;
  // A direct search is the slowest to gain digits. Without the matrix, the verifier takes only one step.
  const double usual = order == Order::value            ? 5e-2
                       : order == Order::hessian        ? 1e-5
                       : size <= Verifier::kAlwaysDense ? 1e-3
                                                        : 1e-6;
  return std::max(usual, options.tolerance);
}

// Moves the parameters that lie on a bound a little way in. Returns whether any moved.
bool leave_bounds(const Box& box, Vector& x) {
  const Vector before = x;
  for (Index j = 0; j < box.lower.size(); ++j) {
    const double low = box.lower[j], high = box.upper[j];
    if ((x[j] == low) == (x[j] == high)) continue;
    x[j] += (x[j] == low ? 1e-3 : -1e-3) * std::min(high - low, x[j] == 0 ? 1 : std::abs(x[j]));
  }
  return x != before;
}

class Minimiser {
 public:
  Minimiser(Problem& problem, const Box& box, const MinimizeOptions& options, Observer* observer,
            const Point& start, Point& point)
      : problem_(problem),
        options_(options),
        point_(point),
        order_(order_of(options.method, problem)),
        handover_(first_handover(options, order_, point.x.size())),
        rule_({options.max_iterations, handover_, kHorizon * std::max(1.0, start.x.cwiseAbs().maxCoeff())},
              problem.scale(), box, options.tolerances, observer),
        task_{problem, box, problem.scale(), rule_},
        solver_(make_solver(problem, options)),
        verifier_(problem, task_, start, options.tolerance) {
    if (options.inverse_hessian.size() > 0) solver_->restart(options.inverse_hessian);
  }

  Outcome solve() {
    constexpr int kMostRounds = 100;
    for (int round = 0; round < kMostRounds; ++round) {
      if (!problem_.try_to_complete(point_, order_)) return Outcome::non_finite;
      const Outcome ended = solver_->run(task_, point_);
      if (rule_.interrupted()) return Outcome::stopped;
      if (ended == Outcome::stopped) return verifier_.judge(point_);
      if (ended == Outcome::max_iterations || ended == Outcome::unbounded) return ended;

      auto verdict = verify();
      if (rule_.interrupted()) return Outcome::stopped;
      if (order_ == Order::value && verdict == Outcome::stalled) verdict = search_on();
      // A direct search hands over early, in the hope that the objective is smooth.
      constexpr double kLateHandover = 1e-4;
      if (order_ == Order::value && verdict == Outcome::converged && verifier_.weighed() &&
          handover_ > kLateHandover) {
        handover_ = kLateHandover;
        verdict.reset();
      }
      // Far down an endless valley, its walls are close enough to pass for a kink.
      const bool kinked = settled_value_ < kInfinity;
      if (kinked && verdict == Outcome::converged && verifier_.runaway(point_)) return Outcome::stalled;
      if (verdict == Outcome::converged && verifier_.stranded(point_)) return Outcome::stalled;
      if (verdict) return *verdict;
      // A method that was far out in its own estimate of the distance has a poor model.
      if (order_ != Order::value && (ended != Outcome::converged || verifier_.distance() > 100 * handover_)) {
        verifier_.invert(inverse_);
        solver_->restart(inverse_);
      }
      if (ended == Outcome::converged) handover_ = std::max(handover_ / 10, kLastHandover);
      rule_.resume(handover_);
    }
    return Outcome::stalled;
  }

  // A loose test of the caller's is met some way from a flat minimum. The point stays, and is a success if
  // a solve that goes on from it, unseen, verifies a minimum nearby that is hardly lower.
  bool near_minimum(const Point& start) {
    if (rule_.interrupted() || !verifier_.promising()) return false;
    MinimizeOptions onward;
    onward.method = order_ == Order::value ? Method::bfgs : options_.method;
    onward.max_iterations = 200;
    onward.tolerance = 1e-4;
    Point end = point_;
    if (Minimiser(problem_, task_.box, onward, nullptr, start, end).solve() != Outcome::converged)
      return false;
    constexpr double kNearby = 0.1, kHardlyLower = 1e-5;  // of each parameter, and of the whole fall
    const auto sizes = end.x.array().abs() + problem_.metric().array().min(1);
    return ((end.x - point_.x).array().abs() <= kNearby * sizes).all() &&
           point_.value - end.value <= kHardlyLower * (start.value - end.value);
  }

  void report(Minimum& minimum) {
    minimum.iterations = rule_.iterations();
    minimum.interrupted = rule_.interrupted();
    const bool dense = options_.method == Method::bfgs || options_.method == Method::dfp;
    // The verifier's Hessian is better than the method's estimate.
    if (dense && minimum.outcome == Outcome::converged && !task_.box.bounded()) {
      verifier_.invert(minimum.inverse_hessian);
    }
    if (order_ == Order::hessian && problem_.has_hessian()) problem_.try_to_complete(point_, order_);
    solver_->report(minimum);
  }

 private:
  std::optional<Outcome> verify() {
    const bool escape = options_.mending != Mending::none;
    auto verdict = verifier_.verify(point_, escape);
    // A direct search would have to start afresh, so Newton's steps go on for as long as they work.
    for (Index again = 3 * point_.x.size() + 5; order_ == Order::value && !verdict && again > 0; --again) {
      if (rule_.interrupted() || (verifier_.weighed() && !verifier_.blocked())) break;
      verdict = verifier_.verify(point_, escape);
    }
    return verdict;
  }

  // Derivatives say nothing at a kink. There a direct search has converged when a new simplex, shrunk to a
  // tight tolerance, finds nothing lower. A search along the axes would stick in any slanting crease.
  std::optional<Outcome> search_on() {
    // At a kink the value changes in proportion to the step, and the simplex shrinks to about this.
    constexpr double kNothingLower = 1e-9;
    if (settled_value_ - point_.value <= kNothingLower * verifier_.magnitude(point_))
      return Outcome::converged;
    settled_value_ = point_.value;
    handover_ = std::min(handover_, options_.tolerance / 10);
    MinimizeOptions simplex;
    simplex.method = Method::nelder_mead;
    solver_ = make_solver(problem_, simplex);
    return std::nullopt;
  }

  Problem& problem_;
  const MinimizeOptions& options_;
  Point& point_;
  Order order_;
  double handover_;
  StoppingRule rule_;
  Task task_;
  std::unique_ptr<Solver> solver_;
  Verifier verifier_;
  Matrix inverse_;
  double settled_value_ = kInfinity;
};

}  // namespace

Minimum minimize(const Functions& functions, const Box& box, const Vector& start,
                 const MinimizeOptions& options, Observer* observer) {
  ProblemOptions problem_options = options.problem;
  // Second differences need the better first ones throughout.
  problem_options.central |= options.method <= Method::newton_cg && functions.hessian == nullptr;
  Problem problem(functions, box, start.size(), problem_options);
  Minimum minimum;
  Point& point = minimum.point;
  point.x = start;
  Point first;
  std::optional<Minimiser> minimiser;
  try {
    const Order order = order_of(options.method, problem);
    // A bound is often the edge of the domain, too.
    do {
      problem.start(point, order);
      problem.complete(point, order);
    } while (!std::isfinite(point.value) && point.x == start && leave_bounds(box, point.x));
    minimum.outcome = Outcome::non_finite;
    if (std::isfinite(point.value)) {
      if (observer != nullptr) observer->observe(point);
      first.x = point.x;
      first.value = point.value;
      minimum.outcome = minimiser.emplace(problem, box, options, observer, first, point).solve();
      if (minimum.outcome == Outcome::stopped && minimiser->near_minimum(first))
        minimum.outcome = Outcome::converged;
    }
  } catch (const OutOfEvaluations&) {
    minimum.outcome = Outcome::max_evaluations;
  }
  if (minimiser) minimiser->report(minimum);
  // An objective that has fallen to the edge of overflow leaves no room to go on.
  const bool stuck = minimum.outcome == Outcome::stalled || minimum.outcome == Outcome::non_finite;
  const bool plunged = !box.bounded() && point.value < -1e100 * std::max(1.0, std::abs(first.value));
  if ((stuck && (problem.bottomless() || plunged)) || (point.value < -1 / kUnderflow && problem.bottomless()))
    minimum.outcome = Outcome::unbounded;
  minimum.values = problem.values();
  minimum.gradients = problem.gradients();
  minimum.hessians = problem.hessians();
  return minimum;
}

}  // namespace raphson
