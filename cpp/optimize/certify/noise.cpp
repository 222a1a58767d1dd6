#include "optimize/certify/noise.hpp"

#include <algorithm>

#include "optimize/certify/constants.hpp"

namespace raphson::certify {
namespace {

// The changes in the value at even steps along a line.
class Samples {
 public:
  Samples(const Task& task, const Point& point, Vector spacing, int first = 0)
      : task_(task), point_(point), spacing_(std::move(spacing)), first_(first) {}

  // The differences of this order among the first `count`.
  Vector differences(Index count, Index order) {
    while (std::ssize(changes_) < count) {
      const auto k = static_cast<double>(first_ + std::ssize(changes_));
      changes_.push_back(k == 0 ? 0 : probe_change(task_, point_, k, spacing_, trial_));
    }
    Vector table = Eigen::Map<const Vector>(changes_.data(), count);
    for (Index k = 1; k <= order; ++k) table = (table.tail(count - k) - table.head(count - k)).eval();
    return table.allFinite() ? table : Vector::Zero(table.size());
  }

 private:
  const Task& task_;
  const Point& point_;
  Vector spacing_;
  int first_;
  std::vector<double> changes_;
  Point trial_;
};

// Those of a smooth function keep their sign.
bool alternate(const Vector& differences) {
  const Index pairs = differences.size() - 1;
  return 3 * (differences.head(pairs).array() * differences.tail(pairs).array() < 0).count() >= pairs;
}

}  // namespace

double measure_noise(const Task& task, const Scale& scale, const Point& point) {
  constexpr Index kFew = 5, kAll = 14;
  // Values that are rounded coarsely do not move at all until the spacing is wider.
  for (const double spacing : {kJitter, kClear * kJitter, kClear * kClear * kJitter}) {
    Samples samples(task, point, irregular_step(task.box, scale, point.x, kAll * spacing) / kAll);
    const Vector moves = samples.differences(kFew, 1).cwiseAbs();
    if (2 * (moves.array() == 0).count() >= moves.size()) continue;
    // The places are rounded too.
    const double rounding = task.scale.noise(point.value) + kReal * kEpsilon / spacing * moves.maxCoeff();
    const Vector third = samples.differences(kFew, 3);
    const bool smooth = third.cwiseAbs().maxCoeff() <= kReal * rounding ||
                        std::abs(third[1] - third[0]) < kLoose * std::abs(third[0]);
    // So few coarse values may well agree by chance.
    if (smooth && spacing == kJitter) return 0;

    // A kink or a jump spoils a few of the differences, and noise all of them.
    Vector fourth = samples.differences(kAll, 4);
    if (!alternate(fourth)) return 0;
    fourth = fourth.cwiseAbs();
    std::ranges::sort(fourth);
    const double typical = std::min(fourth.norm() / std::sqrt(fourth.size()), 3 * fourth[fourth.size() / 2]);
    const double deviation = typical / std::sqrt(70.0);
    if (deviation <= rounding) return 0;
    if (deviation <= kLoose * std::abs(point.value)) return deviation;
    // So much variation may be the function's own, if its parameters cancel. Then it is smooth closer in.
    Samples closer(task, point, irregular_step(task.box, scale, point.x, spacing * kJitter));
    const bool moving = (closer.differences(kFew, 1).array() != 0).any();
    return moving && closer.differences(kFew, 3).cwiseAbs().maxCoeff() < kLoose * deviation ? 0 : deviation;
  }
  return 0;
}

double measure_jumps(const Task& task, const Point& point, const Vector& step) {
  constexpr int kBehind = 3, kAll = 9;
  const Vector spacing = step / 2;
  if (task.box.room(point.x, spacing) < kAll - kBehind || task.box.room(point.x, -spacing) < kBehind)
    return 0;
  // A jump shows three times over in a fourth difference, and is twice the deviation.
  const Vector fourth = Samples(task, point, spacing, -kBehind).differences(kAll, 4);
  const double deviation = fourth.cwiseAbs().maxCoeff() / 6;
  return alternate(fourth) && deviation <= kNear * std::abs(point.value) ? deviation : 0;
}

}  // namespace raphson::certify
