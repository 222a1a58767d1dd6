#include "optimize/least_squares/scout.hpp"

#include <algorithm>

#include "optimize/least_squares/margins.hpp"

namespace raphson {

Scout::Scout(const Task& task, const Point& point, const Vector& start)
    : task_(task),
      point_(point),
      start_(start),
      margin_(kNoiseMargin * task.scale.noise(point.value) + 1e-10 * point.value),
      lowest_(point.value) {}

bool Scout::try_step(const Vector& step) {
  task_.box.move(point_.x, 1, step, trial_.x);
  if (std::ranges::equal(trial_.x, point_.x)) return false;
  task_.objective.probe(trial_, Order::value);
  if (trial_.value < lowest_) {
    lowest_ = trial_.value;
    best_ = trial_.x;
  }
  return std::isfinite(trial_.value) && std::abs(trial_.value - point_.value) > margin_;
}

bool Scout::try_parameter(Index j) {
  const double x = point_.x[j], size = or_one(x);
  Vector step = Vector::Zero(point_.x.size());
  step[j] = start_[j] - x;
  bool changed = try_step(step);
  for (const double factor : {0.9, 1.1, 0.5, 2.0, 0.1, 10.0, 1e-2, 1e2, 1e-3, 1e3, 1e-4, 1e-6, -1.0, -0.1}) {
    step[j] = factor * size - x;
    changed |= try_step(step);
  }
  // A rate whose start is in other units than the data has no effect until it is many powers of ten away.
  for (int power = 6; power <= 300 && !changed; power += power < 20 ? 1 : 40) {
    for (const int side : {-1, 1}) {
      step[j] = std::pow(10.0, side * power) * size - x;
      changed |= try_step(step);
    }
  }
  return changed;
}

double Scout::relative_size(const Vector& direction) const {
  double size = 0;
  for (Index j = 0; j < direction.size(); ++j) {
    size = std::max(size, std::abs(direction[j] / or_one(point_.x[j])));
  }
  return size;
}

void Scout::try_direction(const Vector& direction) {
  const double size = relative_size(direction);
  if (size == 0) return;
  for (const double reach : {0.5, -0.5, 0.1, -0.1, 1e-2, -1e-2, 1e-3, -1e-3})
    try_step(reach / size * direction);
}

void Scout::follow(const Vector& direction) {
  const double size = relative_size(direction);
  if (size == 0) return;
  for (const double side : {1.0, -1.0}) {
    for (int power = 1; power <= 12; ++power) {
      const double reach = std::pow(10.0, power);
      task_.box.move(point_.x, side * reach / size, direction, trial_.x);
      task_.objective.probe(trial_, Order::value);
      // Rounding grows with the parameters.
      const double blur = margin_ + kNoiseMargin * reach * task_.scale.noise(point_.value);
      if (!(trial_.value <= point_.value + blur) || blur > 0.1 * point_.value) break;
      if (trial_.value < lowest_ - blur) {
        lowest_ = trial_.value;
        best_ = trial_.x;
      }
    }
  }
}

}  // namespace raphson
