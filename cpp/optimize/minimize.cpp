#include "optimize/minimize.hpp"

#include <utility>

#include "optimize/certify/certifier.hpp"
#include "optimize/certify/constants.hpp"
#include "optimize/hessian_model.hpp"
#include "optimize/solver.hpp"

namespace raphson {
namespace {

// The relative step at which a method must hand over: a few dozen last digits.
constexpr double kLastHandover = 1e-14;

// The growth of a parameter at which a fall is taken to have no end, unless a bound ends it.
constexpr double kHorizon = 1e60;

// The relative step at which a method first hands over to the certifier, whose Newton steps finish sooner.
double first_handover(const MinimizeOptions& options, Order order, Index size) {
  // The caller's tests decide, unless rounding comes first. But near a value of zero, none relative to it is
  // met.
  Tolerances reachable = options.tolerances;
  reachable.value_relative = kNaN;
  if (options.tolerances.any()) return reachable.any() ? kLastHandover : 1e-7;
  // A direct search is the slowest to gain digits. Without the matrix, the certifier takes only one step.
  // Conjugate gradients know the curvature along one line only, and so underrate the distance.
  const double usual = order == Order::value                ? 5e-2
                       : order == Order::hessian            ? 1e-5
                       : size <= HessianModel::kAlwaysDense ? 1e-3
                       : options.method == Method::cg       ? 1e-7
                                                            : 1e-6;
  return std::max(usual, options.tolerance);
}

Limits limits_for(const MinimizeOptions& options, Order order, const Vector& start) {
  Limits limits{options.max_iterations, first_handover(options, order, start.size()),
                kHorizon * std::max(1.0, start.cwiseAbs().maxCoeff())};
  if (options.tolerances.any()) return limits;
  if (order == Order::hessian) limits.review = certify::kFirstReview;
  if (order == Order::gradient && start.size() > certify::kLarge) {
    if (options.method == Method::lbfgs) limits.enough = options.tolerance / 5;
    limits.review = 1;  // for a start at the minimum
  } else {
    limits.slight = certify::kSlight;
    if (order == Order::gradient) limits.review = 2 * certify::kFirstReview;
  }
  return limits;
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
        start_(start.x),
        point_(point),
        order_(order_of(options.method, problem)),
        handover_(first_handover(options, order_, point.x.size())),
        rule_(limits_for(options, order_, start.x), problem.scale(), box, options.tolerances, observer),
        task_{problem, box, problem.scale(), rule_},
        solver_(make_solver(problem, options)),
        model_(problem, task_, start.x, options.return_hessian),
        certifier_(model_, start.x, start.value, options.tolerance, options.mending != Mending::none) {
    if (options.inverse_hessian.size() > 0) solver_->restart(options.inverse_hessian);
  }

  Outcome solve() {
    constexpr int kMostRounds = 100;
    double stalled_value = kInfinity;

    // Noise would spoil every second difference, and a check costs less than one Hessian.
    if (order_ == Order::hessian && !problem_.has_gradient() && !options_.tolerances.any())
      certifier_.detect_noise(task_, point_);
    for (int round = 0; round < kMostRounds; ++round) {
      if (!problem_.try_to_complete(point_, order_)) {
        // The certifier may have followed a runaway to where the formula overflows.
        if (round > 0) run_certifier();
        return certificate_.outcome == Outcome::infinite_estimate ? Outcome::infinite_estimate
                                                                  : Outcome::non_finite;
      }
      const Outcome ended = solver_->run(task_, point_);
      if (ended == Outcome::stopped) return rule_.interrupted() ? Outcome::stopped : Outcome::converged;
      if (ended == Outcome::max_iterations || ended == Outcome::unbounded) return ended;

      const bool reviewing = rule_.reviewing();
      const bool warm =
          rule_.iterations() == 1 && (point_.x - start_).norm() <= certify::kLoose * start_.norm();
      const bool grown = start_.size() <= HessianModel::kAlwaysDense &&
                         (point_.x.array().abs() > certify::kWild * start_.array().abs().max(1)).any();
      if (reviewing && ended == Outcome::stalled && order_ == Order::gradient && !warm && !grown) {
        rule_.resume(handover_);
        continue;
      }
      run_certifier();
      if (rule_.interrupted()) return Outcome::stopped;
      // Kinks that are too close together for their slopes to be told apart leave the verdict to a simplex.
      if (options_.method == Method::nelder_mead && certificate_.outcome == Outcome::stalled &&
          ended == Outcome::converged) {
        const double gain = stalled_value - point_.value;
        const bool moderate =
            (certify::kLoose * point_.x.array().abs() < start_.array().abs().max(1)).all() &&
            point_.x.cwiseAbs().maxCoeff() < 1 / certify::kJitter;
        if (handover_ <= options_.tolerance && moderate &&
            gain <= certify::kSlightAtKink * std::abs(point_.value)) {
          certificate_ = {Outcome::converged, {}, true};
          return Outcome::converged;
        }
        solver_->restart({});
        if (handover_ > options_.tolerance) stalled_value = kInfinity;
      }
      // The method handed over early, in the hope that the objective is smooth, and may yet do better.
      const bool early = certificate_.outcome == Outcome::stalled &&
                         (reviewing || (ended == Outcome::converged &&
                                        point_.value < std::exchange(stalled_value, point_.value)));
      if (certificate_.outcome == Outcome::converged && at_pole()) return Outcome::unbounded;
      if (certificate_.outcome && !early) return *certificate_.outcome;
      // A method that was far out in its own estimate of the distance has a poor model.
      if (order_ != Order::value && (ended != Outcome::converged || model_.distance() > 100 * handover_)) {
        model_.invert(inverse_);
        solver_->restart(inverse_);
      }
      if (ended == Outcome::converged) handover_ = std::max(handover_ / (early ? 1e3 : 10), kLastHandover);
      rule_.resume(handover_);
    }
    return Outcome::stalled;
  }

  // Gives the point its Hessian, if the result is to have it. That of a kink is from beside it.
  void complete_hessian() {
    const bool given = order_ == Order::hessian && problem_.has_hessian();
    if (!options_.return_hessian && !given) return;
    if (certificate_.kink && options_.return_hessian && model_.centre().hessian.size() > 0) {
      problem_.try_to_complete(point_, Order::gradient);
      point_.hessian = model_.centre().hessian;
      point_.known = Order::hessian;
      return;
    }
    if (!problem_.has_hessian()) {
      if (certifier_.noise() == 0) certifier_.detect_noise(task_, point_);
      // Second differences need longer steps than first ones, for rounding as for noise.
      const double rounding = problem_.scale().precision / 50 *
                              std::max(std::abs(point_.value), std::min(problem_.magnitude(point_), 1.0));
      problem_.set_noise(point_, std::max(certifier_.noise(), rounding), Order::hessian);
      problem_.take_care();
      problem_.refine(point_);
      point_.known = std::min(point_.known, Order::gradient);
    }
    if (!problem_.try_to_complete(point_, Order::hessian) || problem_.has_gradient()) return;
    // Those would also find the walls of a stretch on which the certifier saw a parameter have no effect.
    const Matrix& close = model_.centre().hessian;
    for (Index j = 0;
         j < close.cols() && certificate_.outcome == Outcome::converged && certifier_.noise() == 0; ++j) {
      if (!close.col(j).isZero(0)) continue;
      point_.hessian.row(j).setZero();
      point_.hessian.col(j).setZero();
    }
  }

  void report(Minimum& minimum) {
    minimum.iterations = rule_.iterations();
    minimum.interrupted = rule_.interrupted();
    minimum.verified = minimum.outcome == Outcome::converged && certificate_.outcome == Outcome::converged;
    minimum.kink = minimum.verified && certificate_.kink;
    minimum.unidentified = std::move(certificate_.unidentified);
    if (certifier_.noise() > 100 * kEpsilon * problem_.magnitude(point_)) minimum.noise = certifier_.noise();
    const bool dense = options_.method == Method::bfgs || options_.method == Method::dfp;
    // The certifier's Hessian is better than the method's estimate.
    if (dense && minimum.verified && !task_.box.bounded()) model_.invert(minimum.inverse_hessian);
    solver_->report(minimum);
  }

 private:
  void run_certifier() {
    // A direct search would have to start afresh, so Newton's steps go on for as long as they work.
    for (Index again = order_ == Order::value ? 3 * point_.x.size() + 5 : 0; again >= 0; --again) {
      shrink_scale();
      if (certificates_ >= 1) problem_.take_care();
      if (certificates_++ >= 2) model_.prefer_matrix();
      certificate_ = certifier_.certify(task_, point_);
      if (rule_.interrupted()) return;
      if (!certificate_.kink && refine_scale()) certificate_.outcome.reset();
      if (certificate_.outcome) return;
    }
  }

  // Differences that straddle a pole at zero take it for a sharp minimum, and rounding hides it from a
  // profile. A logarithm's fall goes on undiminished, while the parameters that are all but zero shrink
  // further.
  bool at_pole() {
    const auto tiny = point_.x.array().abs() < certify::kJitter * zero_scale_.array();
    const Vector step = tiny.select(-point_.x, 0);
    if (step.isZero(0)) return false;
    Point nearer;
    const double fall = -certify::probe_change(task_, point_, 1 - 1e-6, step, nearer);
    if (problem_.bottomless()) {
      certify::probe_change(task_, point_, 1, step, nearer);
      if (!std::isfinite(nearer.value)) return true;
    }
    return fall > certify::kLoose * problem_.magnitude(point_) &&
           -certify::probe_change(task_, point_, 1 - 1e-12, step, nearer) > 1.5 * fall;
  }

  // A start at zero says nothing of a parameter's units, but its curvature does. Returns whether any were far
  // too coarse for differences.
  bool refine_scale() {
    const Matrix& hessian = model_.centre().hessian;
    const double magnitude = problem_.magnitude(point_);
    if (problem_.has_hessian() || hessian.size() == 0 || magnitude == 0 || certifier_.noise() > 0)
      return false;
    const Vector sizes = (magnitude / hessian.diagonal().array().abs()).sqrt().max(point_.x.array().abs());
    Vector metric = problem_.metric();
    for (Index j = 0; j < sizes.size(); ++j) {
      if (certify::kNear * problem_.least_length(j) > sizes[j]) metric[j] = 10 * sizes[j];
    }
    if (metric == problem_.metric()) return false;
    problem_.rescale(metric, point_);
    return true;
  }

  // The start sets the size below which a parameter counts as zero. After a distant one, a move by that size
  // outweighs the whole value.
  void shrink_scale() {
    const auto sizes = point_.x.array().abs().max(1);
    const auto coarse = problem_.scale().x.array() > sizes;
    if (!coarse.any()) return;
    const Vector step = coarse.select(certify::irregular_step(task_.box, problem_.scale(), point_.x, 0.5), 0);
    Point moved;
    if (certify::probe_change(task_, point_, 1, step, moved) > std::abs(point_.value))
      problem_.rescale(coarse.select(sizes, problem_.metric()), point_);
  }

  Problem& problem_;
  const MinimizeOptions& options_;
  const Vector& start_;
  Point& point_;
  Order order_;
  double handover_;
  StoppingRule rule_;
  Task task_;
  std::unique_ptr<Solver> solver_;
  HessianModel model_;
  certify::Certifier certifier_;
  certify::Certificate certificate_;
  int certificates_ = 0;
  Vector zero_scale_ = problem_.scale().x;  // as the start set it
  Matrix inverse_;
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
      minimiser->complete_hessian();
    }
  } catch (const OutOfEvaluations&) {
    minimum.outcome = Outcome::max_evaluations;
  }
  if (minimiser) minimiser->report(minimum);
  // An objective that has fallen to the edge of overflow leaves no room to go on.
  const bool stuck = minimum.outcome == Outcome::stalled || minimum.outcome == Outcome::non_finite;
  const bool plunged = !box.bounded() && point.value < -1e100 * std::max(1.0, std::abs(first.value));
  if ((stuck && (problem.bottomless() || plunged)) || (point.value < -1e290 && problem.bottomless()))
    minimum.outcome = Outcome::unbounded;
  minimum.values = problem.values();
  minimum.gradients = problem.gradients();
  minimum.hessians = problem.hessians();
  return minimum;
}

}  // namespace raphson
