#include "optimize/direct_search.hpp"

#include <algorithm>
#include <numeric>

namespace raphson {

Outcome DirectSearch::run(const Task& task, Point& point) {
  if (!started_ || point.value != best_.value) {
    best_.x = point.x;
    best_.value = point.value;
    start(task);
    started_ = true;
  }
  point.known = Order::value;
  while (true) {
    point.x = best_.x;
    point.value = best_.value;
    if (const auto outcome = task.rule.check(point, extent_, spread_)) return *outcome;
    iterate(task);
    task.rule.advance(point, best_);
  }
}

double DirectSearch::sample(const Task& task) {
  for (Index j = 0; j < task.box.lower.size(); ++j) {
    trial_.x[j] = std::clamp(trial_.x[j], task.box.lower[j], task.box.upper[j]);
  }
  task.objective.evaluate(trial_, Order::value);
  return std::isfinite(trial_.value) ? trial_.value : kInfinity;
}

void NelderMead::start(const Task& task) {
  const Index n = best_.x.size();
  vertices_.resize(n, n + 1);
  values_.resize(n + 1);
  for (Index k = 0; k <= n; ++k) {
    trial_.x = best_.x;
    if (given_.size() > 0) {
      trial_.x = given_.col(k);
    } else if (k > 0) {
      const double x = best_.x[k - 1];
      const double edge = 0.3 * std::max(std::abs(x), metric_[k - 1]);
      const double above = task.box.high(k - 1) - x;
      trial_.x[k - 1] += above >= std::min(edge, x - task.box.low(k - 1)) ? edge : -edge;
    }
    values_[k] = k == 0 && given_.size() == 0 ? best_.value : sample(task);
    vertices_.col(k) = trial_.x;
  }
  given_.resize(0, 0);
  rank();
}

void NelderMead::iterate(const Task& task) {
  const Index n = vertices_.rows();
  const double dimension = adaptive_ ? std::max<Index>(n, 2) : 2;
  const double expansion = 1 + 2 / dimension;
  const double contraction = 0.75 - 0.5 / dimension;
  const double worst = values_[order_[n]];
  centre_ = (sum_ - vertices_.col(order_[n])) / n;

  const double reflected = try_along(task, 1);
  if (reflected < values_[order_[n - 1]]) {
    reflected_ = trial_.x;
    const double expanded = reflected < best_.value ? try_along(task, expansion) : kInfinity;
    replace_worst(expanded < reflected ? trial_.x : reflected_, std::min(expanded, reflected));
    return;
  }
  const double contracted = try_along(task, reflected < worst ? contraction : -contraction);
  if (contracted <= reflected && contracted < worst) {
    replace_worst(trial_.x, contracted);
  } else {
    shrink(task, 1 - 1 / dimension);
  }
}

// Samples the line from the worst vertex through the centre of the others, `length` beyond the centre.
double NelderMead::try_along(const Task& task, double length) {
  trial_.x = centre_ + length * (centre_ - vertices_.col(order_.back()));
  return sample(task);
}

void NelderMead::replace_worst(const Vector& x, double value) {
  const Index vertex = order_.back();
  sum_ += x - vertices_.col(vertex);
  vertices_.col(vertex) = x;
  values_[vertex] = value;
  for (Index k = vertices_.rows(); k > 0 && values_[order_[k - 1]] > value; --k)
    std::swap(order_[k], order_[k - 1]);
  measure(++since_measured_ >= vertices_.rows());
}

void NelderMead::shrink(const Task& task, double factor) {
  for (Index k = 1; k < vertices_.cols(); ++k) {
    trial_.x = best_.x + factor * (vertices_.col(order_[k]) - best_.x);
    values_[order_[k]] = sample(task);
    vertices_.col(order_[k]) = trial_.x;
  }
  rank();
}

void NelderMead::rank() {
  order_.resize(vertices_.cols());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, {}, [&](Index k) { return std::pair(values_[k], k); });
  measure(true);
}

// The extent costs O(n^2), so it is found, and the running sum renewed, once in n iterations.
void NelderMead::measure(bool exactly) {
  best_.x = vertices_.col(order_[0]);
  best_.value = values_[order_[0]];
  spread_ = values_[order_.back()] - best_.value;
  if (!exactly) return;
  since_measured_ = 0;
  extent_.setZero(vertices_.rows());
  sum_.setZero(vertices_.rows());
  for (Index k = 0; k < vertices_.cols(); ++k) {
    extent_ = extent_.cwiseMax((vertices_.col(k) - best_.x).cwiseAbs());
    sum_ += vertices_.col(k);
  }
}

void NelderMead::simplex(Matrix& vertices, Vector& values) const {
  vertices.resize(vertices_.rows(), std::ssize(order_));
  values.resize(std::ssize(order_));
  for (Index k = 0; k < values.size(); ++k) {
    vertices.col(k) = vertices_.col(order_[k]);
    values[k] = values_[order_[k]];
  }
}

void CoordinateSearch::start(const Task& /*task*/) {
  extent_ = 0.1 * metric_;
  spread_ = kInfinity;
}

void CoordinateSearch::iterate(const Task& task) {
  const double before = best_.value;
  trial_.x = best_.x;
  for (Index j = 0; j < extent_.size(); ++j) minimise_along(task, j);
  spread_ = before - best_.value;
}

// Brackets a minimum with growing steps, and then tries the vertex of the parabola through the bracket.
void CoordinateSearch::minimise_along(const Task& task, Index j) {
  struct Sample {
    double x, value;
  };
  const auto at = [&](double x) {
    trial_.x[j] = x;
    return Sample{x, sample(task)};
  };
  const double origin = best_.x[j];
  Sample middle{origin, best_.value}, behind = at(origin + extent_[j]);
  if (behind.value < middle.value) std::swap(behind, middle);
  Sample ahead = at(2 * middle.x - behind.x);
  for (int doublings = 0; ahead.value < middle.value && doublings < 60; ++doublings) {
    behind = middle;
    middle = ahead;
    ahead = at(3 * middle.x - 2 * behind.x);
  }
  const double back = (middle.x - behind.x) * (middle.value - ahead.value);
  const double forth = (middle.x - ahead.x) * (middle.value - behind.value);
  const double offset = ((middle.x - ahead.x) * forth - (middle.x - behind.x) * back) / (2 * (back - forth));
  if (std::isfinite(offset) && offset != 0) {
    const Sample vertex = at(middle.x + offset);
    if (vertex.value < middle.value) middle = vertex;
  }
  trial_.x[j] = best_.x[j] = middle.x;
  best_.value = middle.value;
  extent_[j] = std::max(std::abs(middle.x - origin), extent_[j] / 4);
}

}  // namespace raphson
