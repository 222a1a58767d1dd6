#include "optimize/treads.hpp"

#include <algorithm>
#include <random>

namespace raphson {
namespace {

// The relative move over which a parameter must have no effect to be on a tread.
constexpr double kNarrowest = 1e-4;

class Surveyor {
 public:
  Surveyor(const Task& task, const Point& point, Point& best)
      : task_(task), point_(point), best_(best), noise_(task.scale.noise(point.value)) {
    best_.x = probe_.x = point.x;
    best_.value = point.value;
  }

  Tread survey() {
    const auto gained = [&] { return point_.value - best_.value > 4 * noise_; };
    bool sloping = false;
    Vector widths = Vector::Zero(point_.x.size());
    for (Index j = 0; j < widths.size(); ++j) {
      const double size = size_of(j);
      if (task_.box.low(j) == task_.box.high(j)) continue;
      if (!level(j, kNarrowest * size) && !level(j, -kNarrowest * size)) {
        sloping = true;
        continue;
      }
      approach_zero(j);
      widths[j] = walk(j, size);
      widths[j] += walk(j, -size);
      if (widths[j] > 10 * size) widths[j] = 0;  // a plain, not a tread
      if (gained()) return Tread::lower;
    }
    if (widths.count() > 1) scatter(widths);
    if (gained()) return Tread::lower;
    if (!enclosed_ || (sloping && widths.isZero(0))) return Tread::none;
    return sloping ? Tread::partial : Tread::lowest;
  }

 private:
  double size_of(Index j) const { return std::abs(point_.x[j]) + task_.scale.x[j]; }

  // The change in value at probe_, and +inf outside the domain.
  double rise() {
    task_.objective.probe(probe_, Order::value);
    return std::isfinite(probe_.value) ? probe_.value - point_.value : kInfinity;
  }

  void keep_if_best() {
    if (std::isfinite(probe_.value) && probe_.value < best_.value) best_ = probe_;
  }

  // Returns false if a bound cuts the move short.
  bool place(Index j, double offset) {
    probe_.x[j] = std::clamp(point_.x[j] + offset, task_.box.low(j), task_.box.high(j));
    return probe_.x[j] == point_.x[j] + offset;
  }

  bool level(Index j, double offset) {
    const bool same = place(j, offset) && rise() == 0;
    probe_.x[j] = point_.x[j];
    return same;
  }

  // A parameter that is far too large may matter only at a small fraction of its size.
  void approach_zero(Index j) {
    const double x = point_.x[j];
    for (int halvings = 2; std::ldexp(std::abs(x), -halvings) > 1; halvings += 2) {
      place(j, std::ldexp(x, -halvings) - x);
      const double change = rise();
      keep_if_best();
      if (std::abs(change) > 4 * noise_) break;
    }
    probe_.x[j] = x;
  }

  // Moves a parameter by growing multiples of `unit` until the objective turns upward. Returns how far.
  double walk(Index j, double unit) {
    double reach = level(j, unit) ? 4 : kNarrowest, lowest = 0;
    for (bool inside = true; inside; reach *= std::clamp(reach, 2.0, 1e6)) {
      if (reach > kHorizon) {
        enclosed_ = false;
        break;
      }
      inside = place(j, reach * unit);
      const double change = rise();
      keep_if_best();
      // A riser is sheer. Rounding, in contrast, gives way by degrees.
      if (change != 0 && change <= 100 * noise_) enclosed_ = false;
      if (change > lowest + noise_) break;
      lowest = std::min(lowest, change);
    }
    probe_.x[j] = point_.x[j];
    return reach * std::abs(unit);
  }

  // Tries points up to a few treads away, since a valley's next tread is seldom along an axis.
  void scatter(const Vector& widths) {
    constexpr int kPoints = 300;
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): results must repeat
    Vector offset(widths.size());
    for (int k = 0; k < kPoints; ++k) {
      for (Index j = 0; j < widths.size(); ++j) {
        const double uniform = 2.0 * random() / std::minstd_rand::max() - 1;
        offset[j] = uniform * std::min(std::ldexp(widths[j], k % 8 - 1), size_of(j));
      }
      if (!level_at(1, offset)) continue;
      // The line through two points of a tread is likely to follow the valley.
      level_at(0.5, offset);
      for (const double sign : {2.0, -1.0}) {
        for (int doublings = 0; doublings < 4 && level_at(std::ldexp(sign, doublings), offset);) ++doublings;
      }
    }
  }

  bool level_at(double length, const Vector& offset) {
    task_.box.move(point_.x, length, offset, probe_.x);
    const double change = rise();
    keep_if_best();
    return change == 0;
  }

  const Task& task_;
  const Point& point_;
  Point& best_;
  double noise_;
  bool enclosed_ = true;
  Point probe_;
};

}  // namespace

Tread survey_treads(const Task& task, const Point& point, Point& lower) {
  return Surveyor(task, point, lower).survey();
}

}  // namespace raphson
