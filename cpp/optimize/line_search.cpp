#include "optimize/line_search.hpp"

#include <algorithm>
#include <utility>

namespace raphson {
namespace {

// Where the objective is nearly linear, Newton's step can be too long by hundreds of halvings. So the first
// trial changes no parameter by more than this many times its size.
constexpr double kLongestStride = 100;

// The objective along the line. The slope is NaN where it is not known.
struct Sample {
  double length, value, slope;
};

// The minimum of the polynomial through two samples, as a fraction of the way from `a`, whose slope is known
// and leads downhill to `b`. It may be NaN.
double interpolate(const Sample& a, const Sample& b, double noise) {
  const double width = b.length - a.length;
  const double rise = b.value - a.value;
  const double first = a.slope * width;
  const double last = b.slope * width;
  if (std::isnan(last)) return first / (2 * (first - rise));
  if (std::abs(rise) <= 10 * noise) return first / (first - last);  // only the slopes can be trusted
  const double square = (3 * rise - 2 * first - last) / -first;
  const double cube = (first + last - 2 * rise) / -first;
  return 1 / (square + std::sqrt(square * square + 3 * cube));
}

// Past the first bound the path bends, so a search that backs over that point tries it.
double stop_at_bend(double next, double previous, double room) {
  return previous > room ? std::max(next, room) : next;
}

}  // namespace

bool Backtracking::search(const Task& task, Order order, const Point& from, const Vector& step,
                          Point& trial) {
  const double size = task.scale.relative(step, from.x);
  const double room = task.box.room(from.x, step);
  // The last steps to a minimum gain less than the value's rounding error.
  const double noise = task.scale.noise(from.value);
  const Sample start{0, from.value, rule_ == Rule::armijo ? from.gradient.dot(step) : 0};
  double length = rule_ == Rule::none ? 1 : std::min(1.0, kLongestStride / size);
  while (length * size > kEpsilon || length == room) {
    task.box.move(from.x, length, step, trial.x);
    task.objective.probe(trial, order);
    const double ceiling = from.value + sufficient_ * std::min(length, room) * start.slope + noise;
    if (std::isfinite(trial.value) && (rule_ == Rule::none || trial.value <= ceiling)) {
      task.objective.complete(trial, order);
      if (std::isfinite(trial.value)) return true;
    }
    if (length == 0) break;
    const bool informed = rule_ == Rule::armijo && std::isfinite(trial.value);
    const double fraction = informed ? interpolate(start, {length, trial.value, kNaN}, noise) : 0.5;
    length = stop_at_bend(length * (fraction > 0.1 ? std::min(fraction, 0.5) : 0.1), length, room);
  }
  return false;
}

bool Wolfe::search(const Task& task, Order order, const Point& from, const Vector& step, Point& trial) {
  constexpr double kEndless = 1e40;  // the relative change at which a fall is taken to have no end
  const Sample start{0, from.value, from.gradient.dot(step)};
  if (!(start.slope < 0)) return false;
  const double size = task.scale.relative(step, from.x);
  const double room = task.box.room(from.x, step);
  const double noise = task.scale.noise(from.value);
  const auto finish = [&] {
    task.objective.complete(trial, order);
    return std::isfinite(trial.value);
  };

  // `low` is the best sample, and a minimum lies between it and `high`. The limits on each move widen as
  // they are met, so that a step that is wrong by many powers of ten costs few trials.
  Sample low = start, high{kInfinity, kNaN, kNaN};
  double growth = 100, least = 0.1;
  double length = std::min(1.0, kLongestStride / size);
  for (int trials = 0; trials < max_trials_; ++trials) {
    task.box.move(from.x, length, step, trial.x);
    task.objective.probe(trial, order);
    const double ceiling =
        std::min(from.value + sufficient_ * std::min(length, room) * start.slope, low.value);
    const bool lower = std::isfinite(trial.value) && trial.value <= ceiling + noise;
    if (lower && costly_ && trials == 0 && length < room && from.value - trial.value > 1e3 * noise) {
      const double vertex = interpolate(start, {length, trial.value, kNaN}, noise);
      const double better = std::min(length * (vertex > 0 ? std::min(vertex, 4.0) : 4), room);
      if (better < 0.7 * length || better > 1.4 * length) {
        task.box.move(from.x, better, step, best_.x);
        task.objective.probe(best_, order);
        if (std::isfinite(best_.value) && best_.value < trial.value) {
          std::swap(best_, trial);
          length = better;
        }
      }
    }
    if (lower) task.objective.complete(trial, Order::gradient);
    const bool finite = std::isfinite(trial.value);
    const bool sloped = finite && trial.known >= Order::gradient && length <= room;
    const Sample now{length, finite ? trial.value : kNaN, sloped ? trial.gradient.dot(step) : kNaN};

    const Sample previous = low;
    if (lower && finite) {
      const bool at_end = (length >= room || length * size > kEndless) && !(now.slope > 0);
      if (at_end || std::abs(now.slope) <= -flatness_ * start.slope) return finish();
      if ((now.slope > 0) == (high.length > low.length)) high = low;
      low = now;
      std::swap(best_, trial);
    } else {
      high = now;
    }

    if (high.length == kInfinity) {
      const double ahead = low.slope > previous.slope ? low.slope / (previous.slope - low.slope) : kInfinity;
      const bool wary = trials < short_strides_;
      const double most = wary ? std::clamp(1 / (length * size), 3.0, growth) : growth;
      length = std::min(room,
                        std::clamp(length + ahead * (length - previous.length), 1.1 * length, most * length));
      if (!wary) growth = std::min(growth * growth, 1e8);
      continue;
    }
    const double width = high.length - low.length;
    if (std::abs(width) * size <= kEpsilon && length <= room) break;
    double fraction = std::isnan(high.value) ? 4 * least : interpolate(low, high, noise);
    if (!(fraction > 0)) fraction = 0.5;
    const bool bracketed = low.slope * high.slope < 0;  // then the interpolation is dependable
    fraction = std::clamp(fraction, bracketed && lower ? 1e-3 : least, 0.9);
    least = lower ? 0.1 : std::max(least / 3, 1e-4);
    length = stop_at_bend(low.length + fraction * width, length, room);
  }
  if (low.length == 0 || low.value >= from.value - noise) return false;
  std::swap(best_, trial);
  return finish();
}

}  // namespace raphson
