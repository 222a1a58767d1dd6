#include "optimize/least_squares/doubts.hpp"

#include <algorithm>
#include <array>

#include "optimize/least_squares/margins.hpp"
#include "optimize/minimize.hpp"

namespace raphson {
namespace {

// The cost, followed by its gradient.
class CostAndGradient final : public Function {
 public:
  CostAndGradient(SumOfSquares& squares, Index size) : squares_(squares) { point_.x.resize(size); }

  void call(const double* x, const double* /*direction*/, double* out) override {
    std::copy_n(x, point_.x.size(), point_.x.data());
    squares_.evaluate(point_, Order::hessian);
    std::fill_n(out, point_.x.size() + 1, point_.value);
    if (std::isfinite(point_.value)) std::ranges::copy(point_.gradient, out + 1);
  }

 private:
  SumOfSquares& squares_;
  Point point_;
};

}  // namespace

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
  const double x = point_.x[j], size = x == 0 ? 1 : x;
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
    size = std::max(size, std::abs(direction[j] / (point_.x[j] == 0 ? 1 : point_.x[j])));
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

double measure_precision(const Task& task, const SumOfSquares& squares, const Point& point) {
  constexpr int kSamples = 9;
  constexpr double kSpacing = 1e-6;
  Vector step(point.x.size());
  for (Index j = 0; j < step.size(); ++j) {
    const double size = std::abs(point.x[j]) * std::sqrt(1.1 + static_cast<double>(j % 5));
    const bool fits = point.x[j] + kSamples * kSpacing * size <= task.box.high(j);
    step[j] = fits ? size : point.x[j] - kSamples * kSpacing * size >= task.box.low(j) ? -size : 0;
  }
  std::array<double, kSamples> values{};
  Point trial;
  for (int k = 0; k < kSamples; ++k) {
    task.box.move(point.x, k * kSpacing, step, trial.x);
    task.objective.probe(trial, Order::value);
    values[k] = trial.value;
  }
  const double mean = values[kSamples / 2];
  for (int order = 1; order <= 4; ++order) {
    for (int k = 0; k + order < kSamples; ++k) values[k] = values[k + 1] - values[k];
  }
  for (double& value : values) value = std::isfinite(value) ? std::abs(value) : 0;
  // A fourth difference has 70 times the variance.
  std::ranges::nth_element(values.begin(), values.begin() + 2, values.end() - 4);
  const double noise = values[2] / std::sqrt(70.0);
  const double spread = std::sqrt(2 * mean / static_cast<double>(squares.rows()));
  return 4 * noise / (spread * squares.level());
}

Outcome finish_by_newton(SumOfSquares& squares, const Box& box, int max_iterations, Vector& x) {
  CostAndGradient function(squares, x.size());
  MinimizeOptions options;
  options.method = Method::marquardt;
  options.max_iterations = max_iterations;
  options.tolerance = 1e-7;
  const Minimum found = minimize({.value = &function, .fused = true}, box, x, options, nullptr);
  if (!std::isfinite(found.point.value)) return Outcome::stalled;
  x = found.point.x;
  if (found.outcome == Outcome::unbounded) return Outcome::infinite_estimate;
  return found.outcome == Outcome::max_iterations ? Outcome::stalled : found.outcome;
}

}  // namespace raphson
