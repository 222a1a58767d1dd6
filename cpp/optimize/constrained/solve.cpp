#include "optimize/constrained/solve.hpp"

#include <functional>
#include <numeric>
#include <utility>

#include "optimize/certify/constants.hpp"
#include "optimize/certify/model.hpp"
#include "optimize/constrained/sqp.hpp"
#include "optimize/constrained/surface.hpp"

namespace raphson::constrained {
namespace {

// Sees the iterates after the start.
class Watcher final : public Observer {
 public:
  explicit Watcher(std::function<bool(const Point&)> goes_on) : goes_on_(std::move(goes_on)) {}
  bool observe(const Point& point) override { return !std::exchange(started_, true) || goes_on_(point); }

 private:
  std::function<bool(const Point&)> goes_on_;
  bool started_ = false;
};

// Half the sum of the rows' squared excesses, each in its own units; and its gradient, if that is exact.
class Violation final : public Function {
 public:
  Violation(Constraints& constraints, const Iterate& start)
      : fused(!constraints.differenced()), constraints_(constraints), at_(start) {
    units_ = constraints.spans(start) + constraints.excess(start.values).cwiseAbs();
    units_ = (units_.array() > 0).select(units_, 1);
  }

  double at(const Vector& values) const {
    return constraints_.excess(values).cwiseQuotient(units_).squaredNorm() / 2;
  }

  void call(const double* x, const double* /*direction*/, double* out) override {
    const Index n = at_.point.x.size();
    at_.point.x = Eigen::Map<const Vector>(x, n);
    out[0] = constraints_.evaluate(at_) ? at(at_.values) : kNaN;
    if (!fused) return;
    if (std::isnan(out[0]) || !constraints_.differentiate(at_)) at_.normals.setConstant(kNaN);
    Eigen::Map<Vector>(out + 1, n) =
        at_.normals * constraints_.excess(at_.values).cwiseQuotient(units_.cwiseAbs2());
  }

  void count_excursion(int change) override { constraints_.count_excursion(change); }

  const bool fused;

 private:
  Constraints& constraints_;
  Iterate at_;
  Vector units_;
};

class Solve {
 public:
  Solve(const Functions& functions, Constraints& constraints, const Box& box, const Vector& start,
        const MinimizeOptions& options, double allowed, Observer* observer)
      : functions_(functions),
        constraints_(constraints),
        box_(box),
        options_(options),
        allowed_(allowed),
        observer_(observer),
        rough_(functions.gradient == nullptr && !functions.fused && !options.problem.central &&
               options.problem.absolute_step + options.problem.relative_step == 0),
        problem_(storage_.emplace(functions, box, start.size(), first_differences(options.problem))),
        sqp_(problem_, constraints, box, at_) {
    at_.point.x = start;
    sqp_.multipliers.setConstant(constraints.size() + start.size(), kNaN);
  }

  Solution run() {
    try {
      found_.outcome = begin() ? alternate() : Outcome::non_finite;
    } catch (const OutOfEvaluations&) {
      found_.outcome = Outcome::max_evaluations;
    }
    if (found_.outcome == Outcome::stalled && !std::isnan(best_.point.value)) {
      at_ = best_;
      sqp_.multipliers.setConstant(kNaN);
    }
    found_.point = std::move(at_.point);
    found_.point.known = std::min(found_.point.known, Order::gradient);
    add_calls();
    return {std::move(found_), std::move(at_.values), std::move(sqp_.multipliers)};
  }

 private:
  // An objective often leaves out some parameters, whose steps would grow in vain if they could adapt.
  ProblemOptions first_differences(ProblemOptions options) const {
    if (rough_) options.relative_step = std::sqrt(kEpsilon);
    return options;
  }

  void add_calls() {
    found_.values += problem_.values();
    found_.gradients += problem_.gradients();
    found_.hessians += problem_.hessians();
  }

  bool begin() {
    const Vector start = at_.point.x;
    const auto starts = [&] {
      if (constraints_.evaluate(at_)) problem_.start(at_.point, Order::gradient);
      return std::isfinite(at_.point.value);
    };
    // A bound is often the edge of the domain, too.
    if (!starts() && box_.bounded()) {
      const Scale units{Vector::Ones(start.size())};
      const auto on_bound = start.array() == box_.lower.array() || start.array() == box_.upper.array();
      at_.point.x += on_bound.select(certify::irregular_step(box_, units, start, certify::kLoose), 0);
      if (at_.point.x != start) starts();
    }
    if (!std::isfinite(at_.point.value)) return false;
    const ProblemOptions& steps = options_.problem;
    if (steps.central) constraints_.use_central_differences();
    const double fixed_step = steps.step_multiples.size() > 0 ? 0 : steps.absolute_step;
    if (!constraints_.start(at_, problem_.metric().cwiseMin(1), fixed_step)) return false;
    began_feasible_ = feasible();
    first_value_ = at_.point.value;
    // Single precision, or a large constant, can hide the slopes from short steps.
    const double change = at_.point.gradient.cwiseAbs().dot(constraints_.sizes(at_.point.x));
    if (rough_ && (problem_.scale().precision > 1e-10 || change < 1e-4 * std::abs(first_value_)) &&
        !adapt_differences())
      return false;
    if (observer_ != nullptr) observer_->observe(at_.point);
    horizon_ = 1e30 * std::max(1.0, start.cwiseAbs().maxCoeff());
    return true;
  }

  Outcome alternate() {
    constexpr int kMostRounds = 40, kMostIdle = 5;
    sqp_.reach = 10;
    sqp_.restart();
    double lowest = kInfinity;
    bool stalled_before = false;
    for (int round = 0, idle = 0; round < kMostRounds && idle <= kMostIdle; ++round) {
      const Outcome ended = iterate();
      if (ended == Outcome::stopped) return found_.interrupted ? ended : Outcome::converged;
      if (ended == Outcome::max_iterations || ended == Outcome::unbounded) return ended;
      // A stall far from a solution is more often the estimate's fault than the problem's.
      if (ended == Outcome::stalled && size() > certify::kLoose && !std::exchange(stalled_before, true)) {
        if (!sharpen()) return Outcome::non_finite;
        sqp_.restart();
        continue;
      }
      stalled_before = false;
      const bool far =
          ended == Outcome::infeasible ||
          (ended == Outcome::stalled && !constraints_.satisfied(at_.values, 1e8 * constraints_.spans(at_)));
      if (const std::optional<Outcome> verdict = far ? restore() : certify()) return *verdict;
      remember();
      if (far && std::isnan(best_.point.value)) continue;
      idle = best_.point.value < lowest - certify::kJitter * magnitude() ? 0 : idle + 1;
      if (idle == 0) {
        lowest = best_.point.value;
        attempts_ %= 2;
      }
      if (far) continue;
      if (idle > 1 || ended == Outcome::stalled) sqp_.restart();
      handover_ = std::max(handover_ / 30, 1e-12);
    }
    return Outcome::stalled;
  }

  // Takes SQP's steps. It has `converged` when the certifier should have a turn.
  Outcome iterate() {
    for (int steps = 0;; ++steps) {
      if (found_.interrupted) return Outcome::stopped;
      remember();
      if (at_.point.x.cwiseAbs().maxCoeff() > horizon_)
        return feasible() ? Outcome::unbounded : Outcome::infeasible;
      if (!sqp_.propose()) return Outcome::infeasible;
      if (!sqp_.elastic) {
        const double promise = std::abs(at_.point.gradient.dot(sqp_.step));
        if (meets_tests(promise)) return Outcome::stopped;
        // The caller's tests decide, unless rounding comes first.
        const double handover = options_.tolerances.any() ? std::min(handover_, 1e-10) : handover_;
        const bool slight = promise <= handover * handover / 100 * magnitude();
        const bool close = constraints_.satisfied(at_.values, 1e6 * constraints_.spans(at_));
        // Steps that go on and on may be following an asymptote, or noise.
        const bool review = steps > review_steps();
        if (size() <= handover || ((slight || review) && close)) return Outcome::converged;
      }
      if (found_.iterations >= options_.max_iterations) return Outcome::max_iterations;
      if (!sqp_.advance()) return Outcome::stalled;
      count(at_.point);
    }
  }

  // The tests are on the step that would come next, and on the Lagrangian's gradient.
  bool meets_tests(double promise) const {
    const Tolerances& tests = options_.tolerances;
    if (!tests.any() || !constraints_.satisfied(at_.values, constraints_.spans(at_), allowed_)) return false;
    const Index m = constraints_.size();
    const Vector slopes = sqp_.hessian * sqp_.step;
    // What remains to be gained by reaching the active limits.
    const double slack =
        sqp_.multipliers.head(m).cwiseProduct(at_.normals.transpose() * sqp_.step).lpNorm<1>() +
        sqp_.multipliers.tail(slopes.size()).cwiseProduct(sqp_.step).lpNorm<1>();
    const double gain = promise + slack;
    return gain <= tests.value_absolute || gain <= tests.value_relative * std::abs(at_.point.value) ||
           (slopes.lpNorm<Eigen::Infinity>() <= tests.gradient_absolute && slack <= tests.gradient_absolute &&
            size() < sqp_.reach / 100) ||
           sqp_.step.lpNorm<Eigen::Infinity>() <= tests.step_absolute || size() <= tests.step_relative;
  }

  // The multipliers of the limits that are near and that the objective clearly presses on.
  Vector pressures() const {
    const Index m = constraints_.size();
    const Vector sizes = constraints_.sizes(at_.point.x), spans = constraints_.spans(at_);
    const double clear = std::max(certify::kJitter, 100 * problem_.scale().precision) *
                         (at_.point.gradient.cwiseAbs().dot(sizes) + magnitude());
    Vector found = sqp_.multipliers;
    for (Index k = 0; k < found.size(); ++k) {
      const Index j = k < m ? k : k - m;
      const Box& limits = k < m ? constraints_.limits : box_;
      const double unit = k < m ? spans[j] : sizes[j], value = k < m ? at_.values[j] : at_.point.x[j];
      const double gap = std::abs(value - (found[k] > 0 ? limits.low(j) : limits.high(j)));
      if (std::abs(found[k]) * unit <= clear || gap > certify::kLoose * unit ||
          limits.low(j) == limits.high(j))
        found[k] = 0;
    }
    return found;
  }

  // Empty if SQP should resume.
  std::optional<Outcome> certify() {
    // Each way is tried in turn while no progress is made.
    const auto redundancy = static_cast<Redundancy>(attempts_++ % 3);
    Surface surface(problem_, functions_, constraints_, box_, at_, pressures(), redundancy);
    Iterate reached;
    if (!surface.place(surface.start(), reached))
      return sharpen() ? std::nullopt : std::optional(Outcome::non_finite);
    Minimum minimum;
    minimum.point.x = surface.start();
    if (surface.start().size() > 0) minimum = minimize_on(surface);
    // Differences on a level surface are all rounding, and grow until its edges stop them.
    if (minimum.outcome == Outcome::stalled && surface.is_level(minimum.point)) {
      minimum.outcome = Outcome::singular;
      minimum.unidentified.resize(minimum.point.x.size());
      std::iota(minimum.unidentified.begin(), minimum.unidentified.end(), 0);
    }
    if (!surface.place(minimum.point.x, reached)) return {};
    if (found_.interrupted || minimum.outcome == Outcome::max_evaluations) {
      if (!std::isfinite(minimum.point.value)) return minimum.outcome;
      at_ = std::move(reached);
      at_.point.value = minimum.point.value - surface.offset();
      at_.point.known = Order::value;
      return minimum.outcome;
    }
    reached.point.value = at_.point.value;
    if (reached.point.x != at_.point.x) problem_.probe(reached.point, Order::value);
    if (!std::isfinite(reached.point.value)) return {};
    std::swap(at_, reached);
    if (minimum.outcome == Outcome::unbounded && constraints_.differentiate(at_) && feasible())
      return minimum.outcome;
    const bool noisy = minimum.noise > 1e4 * kEpsilon * std::abs(minimum.point.value);
    if (noisy && sharpen()) problem_.set_noise(at_.point, found_.noise = minimum.noise);
    if (!sharpen()) return Outcome::non_finite;

    // The surface's sizes and offset suit only the place where it was drawn.
    const Vector sizes = constraints_.sizes(at_.point.x);
    if (minimum.outcome == Outcome::converged &&
        ((reached.point.x - at_.point.x).array().abs() > sizes.array()).any())
      return {};
    // What was held must press as before, by better differences at a better point.
    sqp_.multipliers = surface.multipliers(at_);
    if (!feasible() || !surface.still_pressed(sqp_.multipliers)) return {};
    // The certifier may have taken the edge of the surface for a kink.
    if ((surface.blocked() || redundancy == Redundancy::all_held) && !noisy && !stationary()) return {};
    if (minimum.outcome == Outcome::max_iterations && found_.iterations >= options_.max_iterations)
      return minimum.outcome;
    // A level surface is no plateau if the objective slopes across it, as on the edge of a linear program, or
    // if it is a constant and only the constraints were to be met.
    if (minimum.outcome == Outcome::singular && !noisy &&
        std::ssize(minimum.unidentified) == surface.start().size()) {
      const bool constant = at_.point.value == first_value_ && at_.point.gradient.isZero(0);
      const double slope = at_.point.gradient.cwiseAbs().dot(sizes);
      if (constant ? !began_feasible_ : slope > certify::kLoose * magnitude() && !sqp_.multipliers.isZero(0))
        minimum.outcome = Outcome::converged;
    }
    const bool decided = minimum.outcome == Outcome::converged || minimum.outcome == Outcome::singular ||
                         minimum.outcome == Outcome::infinite_estimate;
    if (!decided) return {};
    found_.verified = minimum.outcome == Outcome::converged;
    found_.unidentified = surface.parameters_of(minimum.unidentified);
    return minimum.outcome;
  }

  Minimum minimize_on(Surface& surface) {
    MinimizeOptions options;
    options.tolerance = options_.tolerance;
    options.max_iterations = std::min<int>(options_.max_iterations - found_.iterations, review_steps());
    options.problem.central = true;
    const Matrix tangents = surface.tangents();
    const Matrix curved = sqp_.hessian * tangents, reduced = tangents.transpose() * curved;
    if (Cholesky cholesky; cholesky.factor(reduced, 1e-12)) cholesky.invert(options.inverse_hessian);
    const Vector sizes = constraints_.sizes(at_.point.x);
    Iterate seen;
    Watcher watcher([&](const Point& point) {
      if (observer_ != nullptr) surface.place(point.x, seen);
      seen.point.value = point.value - surface.offset();
      count(seen.point);
      // SQP is better at finding which constraints have come into play.
      const Vector moved = tangents * (point.x - surface.start());
      const bool left =
          surface.blocked() && moved.cwiseQuotient(sizes).lpNorm<Eigen::Infinity>() > certify::kLoose;
      return !found_.interrupted && !left;
    });
    return minimize({.value = &surface, .fused = surface.fused()}, surface.limits(), surface.start(), options,
                    &watcher);
  }

  // Reduces the violation, whatever that does to the objective. Empty if SQP should resume.
  std::optional<Outcome> restore() {
    if (found_.iterations >= options_.max_iterations) return Outcome::max_iterations;
    Violation violation(constraints_, at_);
    const double enough = 1e-4 * violation.at(at_.values);
    Iterate reached = at_;
    Outcome outcome = Outcome::stalled;
    if (!feasible()) {
      MinimizeOptions options;
      options.max_iterations += 20 * static_cast<int>(at_.point.x.size());
      Watcher watcher([&](const Point& point) { return point.value > enough; });
      Minimum least =
          minimize({.value = &violation, .fused = violation.fused}, box_, at_.point.x, options, &watcher);
      reached.point.x = least.point.x;
      outcome = least.outcome;
      problem_.evaluate(reached.point, Order::gradient);
      if (std::isfinite(reached.point.value) && constraints_.evaluate(reached) &&
          constraints_.differentiate(reached)) {
        std::swap(at_, reached);
        count(at_.point);
        sqp_.restart();
        if (least.point.value <= enough || feasible()) return {};
      } else if (least.point.value <= enough) {
        outcome = Outcome::non_finite;
      }
    }
    if (best_.point.x.size() == 0) {
      sqp_.multipliers.setConstant(kNaN);
      const bool least = outcome == Outcome::converged || outcome == Outcome::singular ||
                         outcome == Outcome::infinite_estimate;
      return least ? Outcome::infeasible : outcome == Outcome::non_finite ? outcome : Outcome::stalled;
    }
    // The constraints were met before, and the steps from there were too long.
    at_ = best_;
    sqp_.restart();
    sqp_.reach /= 10;
    return sqp_.reach < certify::kLoose ? std::optional(Outcome::stalled) : std::nullopt;
  }

  // Returns whether the objective's gradient is finite.
  bool adapt_differences(bool central = false) {
    rough_ = false;
    add_calls();
    ProblemOptions options = options_.problem;
    options.central = central;
    if (options.max_evaluations > 0) options.max_evaluations -= found_.values;
    Point again;
    again.x = at_.point.x;
    storage_.emplace(functions_, box_, again.x.size(), options).start(again, Order::gradient);
    if (!std::isfinite(again.value)) return false;
    at_.point = std::move(again);
    return true;
  }

  // Takes the derivatives again, by the best differences.
  bool sharpen() {
    if (rough_ && !adapt_differences(true)) return false;
    const Vector coarsest = 10 * at_.point.x.cwiseAbs().cwiseMax(1);
    if ((problem_.metric().array() > coarsest.array()).any())
      problem_.rescale(problem_.metric().cwiseMin(coarsest), at_.point);
    problem_.refine(at_.point);
    constraints_.use_central_differences();
    return problem_.try_to_complete(at_.point, Order::gradient) && constraints_.differentiate(at_);
  }

  void remember() {
    if (!(at_.point.value >= best_.point.value) && feasible()) best_ = at_;
  }

  void count(const Point& point) {
    ++found_.iterations;
    if (observer_ != nullptr && !observer_->observe(point)) found_.interrupted = true;
  }

  // Whether the multipliers cancel the gradient.
  bool stationary() const {
    const Vector sizes = constraints_.sizes(at_.point.x), &gradient = at_.point.gradient;
    const Vector left = gradient - at_.normals * sqp_.multipliers.head(constraints_.size()) -
                        sqp_.multipliers.tail(sizes.size());
    const double tolerance = std::max(certify::kShort, 100 * std::sqrt(problem_.scale().precision));
    return left.cwiseAbs().dot(sizes) <= tolerance * (gradient.cwiseAbs().dot(sizes) + magnitude());
  }

  bool feasible() const { return constraints_.satisfied(at_.values, constraints_.spans(at_)); }
  double size() const { return sqp_.size(); }
  int review_steps() const { return 100 + 5 * static_cast<int>(at_.point.x.size()); }
  // The size against which a change in the value is judged. A long fall from a far start says nothing of it.
  double magnitude() const {
    const double stiffness = sqp_.hessian.diagonal().dot(constraints_.sizes(at_.point.x).cwiseAbs2());
    return std::abs(at_.point.value) + std::min(std::abs(first_value_ - at_.point.value), stiffness);
  }

  const Functions& functions_;
  Constraints& constraints_;
  const Box& box_;
  const MinimizeOptions& options_;
  double allowed_;
  Observer* observer_;
  bool rough_;                      // the objective's differences have fixed steps, for now
  std::optional<Problem> storage_;  // in which the problem is made anew when they adapt
  Problem& problem_;
  Iterate at_;
  Iterate best_;  // the lowest feasible point so far, if any
  Sqp sqp_;
  Minimum found_;
  bool began_feasible_ = false;
  int attempts_ = 0;  // at a certificate
  double handover_ = 1e-4, horizon_ = kInfinity, first_value_ = 0;
};

}  // namespace

Solution solve(const Functions& functions, Constraints& constraints, const Box& box, const Vector& start,
               const MinimizeOptions& options, double allowed, Observer* observer) {
  return Solve(functions, constraints, box, start, options, allowed, observer).run();
}

}  // namespace raphson::constrained
