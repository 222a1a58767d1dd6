// What LeastSquares does when its steps have ended without a regular minimum. A regular solve needs little of
// it, so it may allocate.
#include <algorithm>
#include <utility>

#include "optimize/least_squares/least_squares.hpp"
#include "optimize/least_squares/margins.hpp"
#include "optimize/least_squares/scout.hpp"
#include "optimize/least_squares/symmetry.hpp"
#include "optimize/least_squares/valley.hpp"

namespace raphson {
namespace {

// Factors by which a parameter has outgrown its start: enough to suspect an asymptote, and to be sure of one.
constexpr double kDrifted = 20, kRunaway = 1e3;

// The parameters that a valley is walked along. All their pairs are tried.
constexpr std::size_t kMostWalked = 4;

// A length whose square is about to underflow.
constexpr double kUnderflow = 1e-150;

// Below this share of their terms, values are what cancellation has left, and no misfit to measured data.
constexpr double kRemnant = 1e-6;

constexpr double square(double value) { return value * value; }

}  // namespace

// Residuals that the start's own rounding would hide are zero, though the Jacobian may vanish with them.
bool LeastSquares::is_zero(const Vector& start) const {
  constexpr double kHidden = 1e-2;  // of that rounding
  return point_.value <= square(kHidden * kEpsilon * start.cwiseAbs().dot(squares_->norms())) && vanishing();
}

// Near a singular root at the origin, the terms cancel however small the parameters become.
bool LeastSquares::at_zero_root(const Box& box, const Vector& start) {
  constexpr double kArrived = 1e-9;  // of the way from the start, which is the usual tolerance
  if (!(point_.x.norm() <= kArrived * start.norm())) return false;
  box.move(point_.x, -1, point_.x, trial_.x);
  squares_->probe(trial_, Order::value);
  return trial_.value == 0;
}

// A parameter that enters as its square has no effect at zero, which may yet be its best value.
bool LeastSquares::at_vertex(const Task& task, const Vector& start) {
  if (sloped_) return false;
  factor_undamped();
  Vector step;
  squares_->step(point_, step);
  if (!(-point_.gradient.dot(step) <= kSlightChange * point_.value)) return false;
  std::vector<Index> unidentified;
  squares_->find_unidentified(unidentified);
  if (unidentified.empty() || std::ssize(unidentified) != squares_->null_count()) return false;
  Scout scout(task, point_, start);
  return std::ranges::all_of(unidentified, [&](Index j) { return scout.rises_as_square(j); });
}

// Differences and sparse factors take a shallow valley for a flat one, as of a line against the date.
bool LeastSquares::inexact() const { return squares_->differenced() || point_.hessian.size() == 0; }

bool LeastSquares::vanishing() const { return point_.value < square(kRemnant * squares_->level()); }

// Whether the terms of the unidentified parameters all but cancel.
bool LeastSquares::cancelling() {
  constexpr double kLeft = 1e-3;  // of the largest
  std::vector<Index> unidentified;
  squares_->find_unidentified(unidentified);
  Vector terms = Vector::Zero(point_.x.size());
  for (const Index j : unidentified) terms[j] = point_.x[j];
  const double largest = terms.cwiseAbs().cwiseProduct(squares_->norms()).maxCoeff();
  return squares_->curvature(point_, terms) < square(kLeft * largest);
}

// The last factors may be damped ones.
void LeastSquares::factor_undamped() { squares_->factor(point_, undamped_.face().held(), {}); }

// Whether the values stand clear of their terms' rounding, in which a valley could pass for a redundancy.
bool LeastSquares::legible() const { return squares_->outputs() > kRemnant * squares_->level(); }

bool LeastSquares::only_redundant(const Box& box) {
  const Index nulls = squares_->null_count();
  return legible() && !sloped_ && nulls > 0 && nulls <= kMostExamined &&
         has_only_symmetries(*squares_, box, point_);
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
  if (scout && scout->lower() != nullptr) {
    move_to(*scout->lower());
    return std::nullopt;
  }
  const Bend bend = measure_bend(task);
  if (bend == Bend::real) return Outcome::converged;
  if (bend == Bend::feigned) return examine_valley(task, start, true);
  leap_to(trial_.x);
  return std::nullopt;
}

// The point is stationary, but the Jacobian leaves some directions undetermined. That is a minimum if the
// model does not depend on them, and not if it is a plateau or a saddle.
std::optional<Outcome> LeastSquares::examine_flat(const Task& task, const Vector& start) {
  const Index n = start.size();
  factor_undamped();
  if (point_.value <= scale_.noise(point_.value) + square(kUnderflow)) {
    // A model that has underflowed far from the start was only decaying.
    const bool vanished =
        squares_->norms().maxCoeff() < kUnderflow && point_.x.norm() > kDrifted * start.norm() + 1;
    return vanished ? Outcome::infinite_estimate : examine_valley(task, start);
  }
  Scout scout(task, point_, start);
  bool plateau = squares_->norms().maxCoeff() == 0;
  double growth = 0;
  Vector direction, all = Vector::Zero(n), alternate = all;
  const Index most = std::max<Index>(kMostWalked, kMostExamined * kMostExamined / n);  // for bounded work
  for (Index k = 0; k < std::min(squares_->null_count(), most); ++k) {
    squares_->null_direction(k, direction);
    Index involved = 0, last = 0;
    for (Index j = 0; j < n; ++j) {
      if (direction[j] == 0) continue;
      ++involved;
      last = j;
      growth = std::max(growth, std::abs(point_.x[j] / or_one(start[j])));
    }
    if (involved == 1) {
      plateau |= scout.try_parameter(last, squares_->null_count() == 1);
    } else {
      scout.try_direction(direction);
      if (inexact() && scout.lower() == nullptr && !vanishing()) {
        scout.follow(direction);
        sloped_ |= scout.lower() != nullptr && scout.lowest() < (1 - kClearChange) * point_.value;
      }
    }
    direction *= or_one(point_.x[last]) / direction[last];
    all += direction;
    alternate = direction - alternate;
  }
  if (squares_->null_count() > 1) {
    scout.try_direction(all);
    scout.try_direction(alternate);
  }
  if (const Vector* lower = scout.lower()) {
    sloped_ ? leap_to(*lower) : move_to(*lower);
    return std::nullopt;
  }
  if (sloped_) return Outcome::singular;
  // Directions that were lost as their parameters grew lie along an asymptote.
  plateau |= undamped_.lost_rank() && growth > kDrifted;
  if (plateau && growth > kRunaway) return Outcome::infinite_estimate;
  if (plateau) return Outcome::singular;
  // A lone parameter that had no effect at any size is unused, and makes no valley.
  const bool unused = (all.array() != 0).count() == 1 && measure_bend(task) == Bend::real;
  return unused ? Outcome::converged : examine_valley(task, start);
}

// The cost is level nearby along the undetermined directions, but may fall far along them.
std::optional<Outcome> LeastSquares::examine_valley(const Task& task, const Vector& start, bool feigned) {
  constexpr int kMostValleys = 4;  // after which the next is unlikely to be the last
  const Index rank = start.size() - squares_->null_count() - std::ssize(undamped_.face().held());
  if (point_.value == 0 || (rank >= squares_->rows() && !undamped_.definite())) return Outcome::converged;
  if (valleys_ == kMostValleys) return is_zero(start) ? Outcome::converged : Outcome::singular;
  // Terms that cancel may be redundant, as in a - b. If they cannot shrink, the fit rests on what rounding
  // leaves of them.
  const bool cancels = cancelling();
  // A large map may be moved as a whole, and each stride of a walk would be a new solve.
  const bool large = start.size() > kMostExamined;
  if (large && !cancels && moves_as_whole(*squares_, task.box, point_)) return Outcome::converged;
  const bool blurred =
      inexact() && (feigned || squares_->null_count() > 0 || measure_bend(task) != Bend::real);
  const bool misfit = point_.value > scale_.noise(point_.value);
  // A curve that is a mere remnant of its terms, with several of them free, is some limit of the model.
  const bool buried = squares_->data.observed != nullptr && !legible() && squares_->null_count() > 1;

  const Differencing differencing = squares_->differencing();
  Valley valley(*squares_, task.box, point_, undamped_.face().held(), large ? 1 : kMostWalked);
  const bool endless = valley.rescale();
  const bool hidden = blurred && valley.grow();
  squares_->differencing() = differencing;
  const bool plateau = !valley.lower() && (cancels || misfit) && valley.is_plateau();
  squares_->differencing() = differencing;
  if (!plateau && (cancels || misfit)) valley.leap();
  if (const auto& lower = valley.lower()) {
    ++valleys_;
    leap_to(*lower);
    // A Jacobian that missed a slope at this scale cannot verify the minimum either.
    return hidden ? std::optional(Outcome::singular) : std::nullopt;
  }
  if (!come_back()) return Outcome::non_finite;
  return plateau || buried || (cancels && !endless) ? Outcome::singular : Outcome::converged;
}

// The steps gain nothing, though the undamped step is not short.
std::optional<Outcome> LeastSquares::examine_stall(const Task& task, const Vector& start) {
  constexpr int kNewtonIterations = 50;  // enough for linear convergence to a singular minimum
  if (is_zero(start)) {
    if (undamped_.definite()) return Outcome::converged;
    // Data far smaller than the start look the same, if two terms cancel.
    factor_undamped();
    return examine_valley(task, start);
  }
  if (revise_precision(task) ||
      point_.value < (1 - kSlightChange) * std::exchange(stalled_cost_, point_.value)) {
    move_to(point_.x);
    return std::nullopt;
  }
  const bool quiet = undamped_.gain() <= kNoiseMargin * scale_.noise(point_.value);
  const bool short_step =  // beside a central difference's
      scale_.relative(undamped_.step(), point_.x) <= kNoiseMargin * std::cbrt(squares_->precision());
  if (quiet && short_step && undamped_.definite()) {
    factor_undamped();
    return examine_unmoved(task, start);
  }
  const bool dense = point_.hessian.size() > 0;
  if (quiet && !undamped_.definite() && (short_step || !dense)) return examine_flat(task, start);
  if (!dense || start.size() > kMostExamined) return Outcome::stalled;

  Scout scout(task, point_, start);
  for (Index j = 0; j < start.size(); ++j) {
    scout.try_parameter(j, false);
    // Its own Gauss-Newton step, which no size of the parameter's limits.
    const double length = -point_.gradient[j] / point_.hessian(j, j);
    if (std::isfinite(length)) scout.try_step(length * Vector::Unit(start.size(), j));
  }
  if (const Vector* lower = scout.lower()) {
    move_to(*lower);
    return std::nullopt;
  }
  const double before = point_.value;
  const Outcome outcome = try_newton(task.box, kNewtonIterations);
  if (point_.value < (1 - kClearChange) * before) return std::nullopt;
  if (outcome != Outcome::converged) return outcome;
  factor_undamped();
  return examine_valley(task, start);
}

}  // namespace raphson
