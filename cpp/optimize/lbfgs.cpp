#include "optimize/lbfgs.hpp"

#include <algorithm>
#include <bit>

#include "optimize/quasi_newton.hpp"

namespace raphson {

void Lbfgs::propose(const Task& task, const Point& point, Proposal& proposal) {
  Vector& step = proposal.step;
  proposal.definite = true;
  face_.reset(task.box, point);
  if (memory_.size() == 0) {
    step = point.gradient;
    face_.zero(step);
    memory_.theta = 1 / first_length(metric_, step);
  }
  if (face_.held().empty()) {
    step = -metric_.cwiseProduct(point.gradient);
    memory_.solve(step);
    step = metric_.cwiseProduct(step);
    if (task.box.room(point.x, step) >= 1) return;
  }

  gradient_ = metric_.cwiseProduct(point.gradient);
  memory_.compact(middle_);
  lu_.factor(middle_);
  find_cauchy_point(task.box, point);
  minimise_on_face(step);
  cauchy_ = metric_.cwiseProduct(cauchy_);
  path_ = metric_.cwiseProduct(step);
  task.box.move(point.x, 1, cauchy_, trial_);
  // The projection of the minimum can reach many bounds at once. If it leads uphill, stop at the first.
  task.box.move(trial_, 1, path_, step);
  step -= point.x;
  if (step.dot(point.gradient) < 0) return;
  task.box.move(trial_, std::min(1.0, task.box.room(trial_, path_)), path_, step);
  step -= point.x;
  if (std::isfinite(step.dot(point.gradient)) || memory_.size() == 0) return;
  memory_.clear();  // the remembered steps were linearly dependent
  propose(task, point, proposal);
}

void Lbfgs::find_cauchy_point(const Box& box, const Point& point) {
  const Index n = point.x.size();
  const double theta = memory_.theta;
  path_ = -gradient_;
  face_.zero(path_);
  free_.setOnes(n);
  face_.zero(free_);
  cauchy_.setZero(n);
  breaks_.clear();
  for (Index j = 0; j < n; ++j) {
    if (path_[j] == 0) continue;
    const double time = ((path_[j] < 0 ? box.lower[j] : box.upper[j]) - point.x[j]) / (metric_[j] * path_[j]);
    if (time < kInfinity) breaks_.emplace_back(time, j);
  }
  std::make_heap(breaks_.begin(), breaks_.end(), std::greater());

  // On each straight piece of the path the model is a parabola in time, with this slope and bend.
  project(path_, speed_);
  moved_.setZero(speed_.size());
  kw_ = speed_;
  lu_.solve(kw_);
  double slope = -path_.dot(path_);
  double bend = -theta * slope - speed_.dot(kw_);
  const double least_bend = kEpsilon * -theta * slope;
  double time = 0, wait = 0;
  while (true) {
    wait = slope < 0 ? -slope / std::max(bend, least_bend) : 0;
    if (breaks_.empty() || time + wait < breaks_.front().first) break;
    std::pop_heap(breaks_.begin(), breaks_.end(), std::greater());
    const auto [arrival, j] = breaks_.back();
    breaks_.pop_back();
    const double g = gradient_[j];
    cauchy_[j] = arrival * path_[j];
    path_[j] = free_[j] = 0;
    moved_ += (arrival - time) * speed_;
    row(j, w_);
    kw_ = w_;
    lu_.solve(kw_);
    slope += (arrival - time) * bend + g * (g + theta * cauchy_[j] - kw_.dot(moved_));
    bend -= g * (theta * g + 2 * kw_.dot(speed_) + g * kw_.dot(w_));
    speed_ += g * w_;
    time = arrival;
  }
  cauchy_ += (time + wait) * path_;
  moved_ += wait * speed_;
}

// The step from the Cauchy point to the model's minimum over the free parameters F, by Woodbury's identity:
// with r the model's gradient there, -(r + W_F (theta K - W_F' W_F)^-1 W_F' r) / theta.
void Lbfgs::minimise_on_face(Vector& step) {
  const Index m = memory_.size();
  const double theta = memory_.theta;
  step = gradient_ + theta * cauchy_;
  kw_ = -moved_;
  lu_.solve(kw_);
  add_combination(kw_, step);
  step = step.cwiseProduct(free_);

  constexpr Index kBlock = 512;  // rows, so that the products read each vector from memory once
  const auto column = [&](Index k) -> const Vector& { return k < m ? memory_[k].y : memory_[k - m].s; };
  middle_ *= theta;
  path_.resize(std::min(kBlock, step.size()));
  for (Index first = 0; first < step.size(); first += kBlock) {
    const Index count = std::min(kBlock, step.size() - first);
    for (Index i = 0; i < 2 * m; ++i) {
      path_.head(count) = column(i).segment(first, count).cwiseProduct(free_.segment(first, count));
      for (Index j = 0; j <= i; ++j) {
        const double factor = (i < m ? 1 : theta) * (j < m ? 1 : theta);
        middle_(j, i) = middle_(i, j) -= factor * path_.head(count).dot(column(j).segment(first, count));
      }
    }
  }
  lu_.factor(middle_);
  project(step, kw_);
  lu_.solve(kw_);
  add_combination(kw_, step);
  step = (-1 / theta) * step.cwiseProduct(free_);
}

// Row j of W.
void Lbfgs::row(Index j, Vector& w) const {
  const Index m = memory_.size();
  w.resize(2 * m);
  for (Index k = 0; k < m; ++k) {
    w[k] = memory_[k].y[j];
    w[m + k] = memory_.theta * memory_[k].s[j];
  }
}

// product = W' v
void Lbfgs::project(const Vector& v, Vector& product) const {
  const Index m = memory_.size();
  product.resize(2 * m);
  for (Index k = 0; k < m; ++k) {
    product[k] = memory_[k].y.dot(v);
    product[m + k] = memory_.theta * memory_[k].s.dot(v);
  }
}

// v += W weights
void Lbfgs::add_combination(const Vector& weights, Vector& v) const {
  const Index m = memory_.size();
  for (Index k = 0; k < m; ++k)
    v += weights[k] * memory_[k].y + memory_.theta * weights[m + k] * memory_[k].s;
}

void Lbfgs::learn(const Point& from, const Point& to) {
  CurvatureMemory::Pair& pair = memory_.spare();
  if (memory_.size() == 0 && rounder_unscaled(metric_, to.x - from.x, to.gradient - from.gradient))
    metric_.setOnes();
  pair.s = (to.x - from.x).cwiseQuotient(metric_);
  pair.y = (to.gradient - from.gradient).cwiseProduct(metric_);
  // A look costs as much as a few of the pairs, so it is taken ever more rarely.
  if (std::has_single_bit(++steps_) && memory_.size() > 0) adapt_metric(pair);
  memory_.remember();
}

// The remembered pairs suggest a curvature for each parameter. Where the parameters' scales differ more than
// they interact, those units make the objective much rounder along a new `pair`, and the search begins afresh
// in them.
void Lbfgs::adapt_metric(CurvatureMemory::Pair& pair) {
  constexpr Index kPairs = 4;
  constexpr double kMostChange = 1e3;
  // A smaller gain can be chance, and units that differ between like parameters cost many times the steps.
  constexpr double kRounder = 10;
  Vector moves = Vector::Zero(metric_.size()), changes = moves;
  for (Index k = std::max<Index>(memory_.size() - kPairs, 0); k < memory_.size(); ++k) {
    moves += memory_[k].s.cwiseAbs2();
    changes += memory_[k].y.cwiseAbs2();
  }
  const auto known = moves.array() > 0 && changes.array() > 0;
  const Vector units =
      known.select((moves.array() / changes.array()).sqrt().sqrt() * std::sqrt(memory_.theta), 1)
          .max(1 / kMostChange)
          .min(kMostChange);
  // In a round bowl s and y are parallel, and the product of their norms is s'y.
  const double least = pair.s.dot(pair.y), excess = pair.s.norm() * pair.y.norm() - least;
  const bool rounder =
      least > 0 &&
      pair.s.cwiseQuotient(units).norm() * pair.y.cwiseProduct(units).norm() - least < excess / kRounder;
  if (!rounder) return;
  metric_.array() *= units.array();
  CurvatureMemory::Pair rescaled{pair.s.cwiseQuotient(units), pair.y.cwiseProduct(units)};
  memory_.clear();
  memory_.spare() = std::move(rescaled);
}

void Lbfgs::restart(const Matrix& inverse_hessian) {
  memory_.clear();
  if (inverse_hessian.size() > 0) metric_ = inverse_hessian.diagonal().cwiseSqrt();
}

}  // namespace raphson
