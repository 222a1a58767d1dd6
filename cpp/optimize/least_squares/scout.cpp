#include "optimize/least_squares/scout.hpp"

#include <algorithm>
#include <array>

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

bool Scout::try_parameter(Index j, bool alone) {
  const double x = point_.x[j], size = or_one(x);
  Vector step = Vector::Zero(point_.x.size());
  step[j] = start_[j] - x;
  bool changed = try_step(step);
  for (const double factor : {0.9, 1.1, 0.5, 2.0, 0.1, 10.0, 1e-2, 1e2, 1e-3, 1e3, 1e-4, 1e-6, -1.0, -0.1}) {
    step[j] = factor * size - x;
    changed |= try_step(step);
  }
  // A rate whose start is in other units than the data has no effect until it is many powers of ten away.
  const auto try_power = [&](int power) {
    bool either = false;
    for (const int side : {-1, 1}) {
      step[j] = std::pow(10.0, side * power) * size - x;
      either |= try_step(step);
    }
    return either;
  };
  if (changed) return true;
  // An effect that ends again takes its term's amplitude with it. One that lasts shows at a few sizes.
  if (alone && std::ranges::none_of(std::array{8, 24, 100, 300}, try_power)) return false;
  for (int power = 6; power <= 300; power += power < 20 ? 1 : 40) {
    if (try_power(power)) return true;
  }
  return alone;
}

bool Scout::rises_as_square(Index j) {
  constexpr double kNear = 1e-3, kFurther = 4;  // of the start, and of that
  const double near = kNear * std::abs(or_one(start_[j]));
  if (std::abs(point_.x[j]) > kNear * near) return false;
  const auto rise_at = [&](double step) {
    return try_step(step * Vector::Unit(point_.x.size(), j)) ? trial_.value - point_.value : kNaN;
  };
  return std::ranges::all_of(std::array{near, -near}, [&](double step) {
    if (task_.box.bounded() && task_.box.blocks(j, 0, step)) return true;
    const double expected = kFurther * kFurther * rise_at(step);
    // A parameter that the differences merely missed raises it as a square too, but far more.
    return expected < point_.value && std::abs(rise_at(kFurther * step) - expected) < 0.1 * expected;
  });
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
