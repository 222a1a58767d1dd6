// How LeastSquares finds that a model's values, or their differences, are less exact than they seem.
#include <algorithm>
#include <array>

#include "optimize/least_squares/least_squares.hpp"
#include "optimize/least_squares/margins.hpp"

namespace raphson {
namespace {

// The relative rounding error in the model's values, from the cost's fourth differences along a short line.
// A model may be far less exact than its type: it may round inside, or solve an equation to a tolerance.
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

}  // namespace

// Noise that was measured at twice the cost may since have shrunk with the residuals.
bool LeastSquares::outgrew_precision() const { return point_.value < measured_cost_ / 2; }

// Returns whether the model is much noisier than was thought, or less so than where it was last measured.
bool LeastSquares::revise_precision(const Task& task) {
  constexpr double kScatter = 30;     // the factor by which a measurement from so few values may be out
  constexpr double kCoarsest = 1e-3;  // beyond which the model is not noisy but has jumps
  const double precision = std::max(measure_precision(task, *squares_, point_), first_precision_);
  const bool noisier = precision > kScatter * squares_->precision() && precision < kCoarsest;
  const bool cleaner = precision < squares_->precision() / kScatter && outgrew_precision();
  if (noisier || outgrew_precision()) measured_cost_ = point_.value;
  if (!noisier && !cleaner) return false;
  squares_->set_precision(precision);
  undamped_.forget_rank();
  return true;
}

// Differences of rounded values may feign the curvature of a flat direction, or hide its slope. If it is
// sloped, trial_ is clearly lower.
LeastSquares::Bend LeastSquares::measure_bend(const Task& task) {
  // The inverse of a scaled curvature that the errors of forward differences could account for.
  constexpr double kVeryWeak = 1e8;
  // Shares of the cost by which the rise may miss the model's, if it is uneven and if it is even.
  constexpr double kMostMiss = 0.03, kMostEvenMiss = 3 * kClearChange;
  if (!squares_->differenced() || point_.hessian.size() == 0) return Bend::real;
  // One round of inverse iteration finds the weakest direction, if it is very weak.
  const Vector& norms = squares_->norms();
  weakest_ = norms;
  for (Index j = 0; j < norms.size(); ++j) weakest_[j] /= static_cast<double>(j % 2 == 0 ? 1 + j : -j);
  squares_->solve(weakest_);
  const double cost = point_.value, weakness = weakest_.cwiseProduct(norms).norm();
  const bool suspect = weakness > kVeryWeak || (weakness > 0 && troubled_ && !squares_->data.robust());
  if (!suspect || cost <= scale_.noise(cost)) return Bend::real;
  const double doubling = std::sqrt(2 * cost / squares_->curvature(point_, weakest_));
  const auto rise_at = [&](double length) {
    task.box.move(point_.x, length * doubling, weakest_, trial_.x);
    squares_->probe(trial_, Order::value);
    return trial_.value - cost;
  };
  const double ahead = rise_at(1), behind = rise_at(-1), rise = (ahead + behind) / 2;
  // A straight valley rises exactly as its model does. A curved one rises far more steeply, and unevenly.
  const bool gentle = weakness > kVeryWeak && rise < 3 * cost;
  const bool even = std::abs(ahead - behind) < kClearChange * (cost + rise);
  const double vertex = (behind - ahead) / (4 * rise);
  const double clear = 0.1 * kClearChange * cost + kNoiseMargin * scale_.noise(cost);
  if (gentle && rise * vertex * vertex > clear && rise_at(vertex) < -clear) return Bend::sloped;
  const double miss = std::abs(rise - cost) / cost;
  return (gentle && miss > kMostMiss) || (even && miss > kMostEvenMiss) ? Bend::feigned : Bend::real;
}

}  // namespace raphson
