// What LeastSquares does when its steps have ended without a regular minimum.
#include <algorithm>
#include <utility>

#include "optimize/least_squares/doubts.hpp"
#include "optimize/least_squares/least_squares.hpp"
#include "optimize/least_squares/valley.hpp"

namespace raphson {

// Residuals that the start's own rounding would hide are zero, though the Jacobian may vanish with them.
bool LeastSquares::is_zero(const Vector& start) const {
  const double rounding = kEpsilon * start.cwiseAbs().dot(squares_->norms());
  return point_.value <= 1e-4 * rounding * rounding && vanishing();
}

// Near a singular root at the origin, the terms cancel however small the parameters become.
bool LeastSquares::at_zero_root(const Box& box, const Vector& start) {
  if (!(point_.x.norm() <= 1e-9 * start.norm())) return false;
  box.move(point_.x, -1, point_.x, trial_.x);
  squares_->probe(trial_, Order::value);
  return trial_.value == 0;
}

// Differences and sparse factors take a shallow valley for a flat one, as of a line against the date.
bool LeastSquares::inexact() const { return squares_->differenced() || point_.hessian.size() == 0; }

bool LeastSquares::vanishing() const { return point_.value < 1e-12 * squares_->level() * squares_->level(); }

// Returns whether the model is much noisier than was thought, or less so than where it was last measured.
bool LeastSquares::revise_precision(const Task& task) {
  const double precision = std::max(measure_precision(task, *squares_, point_), first_precision_);
  const bool noisier = precision > 30 * squares_->precision() && precision < 1e-3;
  const bool cleaner = precision < squares_->precision() / 30 && point_.value < measured_cost_ / 2;
  if (noisier || point_.value < measured_cost_ / 2) measured_cost_ = point_.value;
  if (!noisier && !cleaner) return false;
  squares_->set_precision(precision);
  undamped_.forget_rank();
  return true;
}

// Noise makes steps fail, and may then give differences so steep that the next step looks short.
bool LeastSquares::troubled() const {
  return squares_->differenced() && squares_->evaluations() > squares_->jacobians() + 4;
}

// Differences of rounded values may feign the curvature of a flat direction, or hide its slope. If it is
// sloped, trial_ is clearly lower.
LeastSquares::Bend LeastSquares::measure_bend(const Task& task) {
  if (!squares_->differenced() || point_.hessian.size() == 0) return Bend::real;
  // One round of inverse iteration finds the weakest direction, if it is very weak.
  const Vector& norms = squares_->norms();
  weakest_ = norms;
  for (Index j = 0; j < norms.size(); ++j) weakest_[j] /= static_cast<double>(j % 2 == 0 ? 1 + j : -j);
  squares_->solve(weakest_);
  const double cost = point_.value, weakness = weakest_.cwiseProduct(norms).norm();
  const bool suspect = weakness > 1e8 || (weakness > 0 && troubled() && !squares_->data.robust());
  if (!suspect || cost <= scale_.noise(cost)) return Bend::real;
  const double doubling = std::sqrt(2 * cost / squares_->curvature(point_, weakest_));
  const auto rise_at = [&](double length) {
    task.box.move(point_.x, length * doubling, weakest_, trial_.x);
    squares_->probe(trial_, Order::value);
    return trial_.value - cost;
  };
  const double ahead = rise_at(1), behind = rise_at(-1), rise = (ahead + behind) / 2;
  // A straight valley rises exactly as its model does. A curved one rises far more steeply, and unevenly.
  const bool gentle = weakness > 1e8 && rise < 3 * cost;
  const bool even = std::abs(ahead - behind) < 1e-3 * (cost + rise);
  const double vertex = (behind - ahead) / (4 * rise), clear = 1e-4 * cost + 10 * scale_.noise(cost);
  if (gentle && rise * vertex * vertex > clear && rise_at(vertex) < -clear) return Bend::sloped;
  const double miss = std::abs(rise - cost) / cost;
  return (gentle && miss > 0.03) || (even && miss > 3e-3) ? Bend::feigned : Bend::real;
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
  squares_->factor(point_, undamped_.face().held(), {});  // the last factors may be damped ones
  if (point_.value <= scale_.noise(point_.value) + 1e-300) {
    // A model that has underflowed far from the start was only decaying.
    const bool vanished = squares_->norms().maxCoeff() < 1e-150 && point_.x.norm() > 20 * start.norm() + 1;
    return vanished ? Outcome::infinite_estimate : examine_valley(task, start);
  }
  Scout scout(task, point_, start);
  bool plateau = squares_->norms().maxCoeff() == 0;
  double growth = 0;
  Vector direction, all = Vector::Zero(n), alternate = all;
  const Index most = std::max<Index>(4, kMostExamined * kMostExamined / n);
  for (Index k = 0; k < std::min(squares_->null_count(), most); ++k) {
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
      if (inexact() && scout.lower() == nullptr && !vanishing()) {
        scout.follow(direction);
        sloped_ |= scout.lower() != nullptr && scout.lowest() < 0.999 * point_.value;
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
    sloped_ ? leap_to(*lower) : move_to(*lower);
    return std::nullopt;
  }
  if (sloped_) return Outcome::singular;
  // Directions that were lost as their parameters grew lie along an asymptote.
  plateau |= undamped_.lost_rank() && growth > 20;
  if (plateau && growth > 1e3) return Outcome::infinite_estimate;
  return plateau ? Outcome::singular : examine_valley(task, start);
}

// The cost is level nearby along the undetermined directions, but may fall far along them.
std::optional<Outcome> LeastSquares::examine_valley(const Task& task, const Vector& start, bool feigned) {
  constexpr std::size_t kMostWalked = 4;
  const Index rank = start.size() - squares_->null_count() - std::ssize(undamped_.face().held());
  if (point_.value == 0 || (rank >= squares_->rows() && !undamped_.definite()) ||
      start.size() > kMostExamined)
    return Outcome::converged;
  if (valleys_ == 4) return is_zero(start) ? Outcome::converged : Outcome::singular;
  // The unidentified with the largest terms. Others may move with them, by less than the Jacobian can show.
  std::vector<Index> unidentified, loose;
  squares_->find_unidentified(unidentified);
  for (Index j = 0; j < start.size(); ++j) {
    if (task.box.low(j) < task.box.high(j)) loose.push_back(j);
  }
  std::ranges::stable_sort(loose, std::greater(), [&](Index j) {
    return std::pair(std::ranges::binary_search(unidentified, j),
                     std::abs(point_.x[j]) * squares_->norms()[j]);
  });
  loose.resize(std::min(loose.size(), kMostWalked));

  // Terms that cancel may be redundant, as in a - b. If they cannot shrink, the fit rests on what rounding
  // leaves of them.
  Vector terms = Vector::Zero(start.size());
  for (const Index j : unidentified) terms[j] = point_.x[j];
  const double largest = terms.cwiseAbs().cwiseProduct(squares_->norms()).maxCoeff();
  const bool cancelling = squares_->curvature(point_, terms) < 1e-6 * largest * largest;
  const bool blurred =
      inexact() && !loose.empty() && (feigned || !unidentified.empty() || measure_bend(task) != Bend::real);

  const Differencing differencing = squares_->differencing();
  Valley valley(*squares_, task.box, point_);
  const bool endless = valley.rescale(loose);
  const bool hidden = blurred && valley.grow(loose[0]);
  squares_->differencing() = differencing;
  if (const auto& lower = valley.lower()) {
    ++valleys_;
    leap_to(*lower);
    // A Jacobian that missed a slope at this scale cannot verify the minimum either.
    return hidden ? std::optional(Outcome::singular) : std::nullopt;
  }
  squares_->evaluate(point_, Order::hessian);
  squares_->adopt(point_);
  return cancelling && !endless ? Outcome::singular : Outcome::converged;
}

// The steps gain nothing, though the undamped step is not short.
std::optional<Outcome> LeastSquares::examine_stall(const Task& task, const Vector& start) {
  if (is_zero(start)) {
    if (undamped_.definite()) return Outcome::converged;
    // Data far smaller than the start look the same, if two terms cancel.
    squares_->factor(point_, undamped_.face().held(), {});
    return examine_valley(task, start);
  }
  if (revise_precision(task) || point_.value < (1 - 1e-6) * std::exchange(stalled_cost_, point_.value)) {
    move_to(point_.x);
    return std::nullopt;
  }
  const bool quiet = undamped_.gain() <= 10 * scale_.noise(point_.value);
  const bool short_step =
      scale_.relative(undamped_.step(), point_.x) <= 10 * std::cbrt(squares_->precision());
  if (quiet && short_step && undamped_.definite()) {
    squares_->factor(point_, undamped_.face().held(), {});  // the last factors may be damped ones
    return examine_unmoved(task, start);
  }
  const bool dense = point_.hessian.size() > 0;
  if (quiet && !undamped_.definite() && (short_step || !dense)) return examine_flat(task, start);
  if (!dense || start.size() > kMostExamined) return Outcome::stalled;

  Scout scout(task, point_, start);
  for (Index j = 0; j < start.size(); ++j) {
    scout.try_parameter(j);
    // Its own Gauss-Newton step, which no size of the parameter's limits.
    const double length = -point_.gradient[j] / point_.hessian(j, j);
    if (std::isfinite(length)) scout.try_step(length * Vector::Unit(start.size(), j));
  }
  if (const Vector* lower = scout.lower()) {
    move_to(*lower);
    return std::nullopt;
  }
  const double before = point_.value;
  const Outcome outcome = try_newton(task.box, 50);
  if (point_.value < (1 - 1e-3) * before) return std::nullopt;
  if (outcome != Outcome::converged) return outcome;
  squares_->factor(point_, undamped_.face().held(), {});
  return examine_valley(task, start);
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

}  // namespace raphson
