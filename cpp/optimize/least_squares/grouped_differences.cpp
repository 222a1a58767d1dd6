#include "optimize/least_squares/grouped_differences.hpp"

#include <algorithm>
#include <utility>

namespace raphson {

GroupedDifferences::GroupedDifferences(SparseRows pattern) : pattern_(std::move(pattern)) {
  index_.build(pattern_);
  std::vector<Index> group_of(pattern_.cols), barred_for;
  for (Index j = 0; j < pattern_.cols; ++j) {
    for (int place = index_.starts[j]; place < index_.starts[j + 1]; ++place) {
      const int i = index_.rows[place];
      for (int k = pattern_.starts[i]; k < pattern_.starts[i + 1]; ++k) {
        if (pattern_.columns[k] < j) barred_for[group_of[pattern_.columns[k]]] = j;
      }
    }
    group_of[j] =
        std::ranges::find_if(barred_for, [&](Index last) { return last != j; }) - barred_for.begin();
    if (group_of[j] == std::ssize(groups_)) {
      groups_.emplace_back();
      barred_for.push_back(-1);
    }
    groups_[group_of[j]].push_back(j);
  }
}

void GroupedDifferences::jacobian(Function& function, const Box& box, const Vector& x, const Vector& f,
                                  const Differencing& how, SparseRows& out) {
  out = pattern_;
  const double usual = how.central ? std::cbrt(how.precision) : std::sqrt(how.precision);
  const double factor = how.relative_step > 0 ? how.relative_step : usual;
  Vector near = x, far = x, at_near(f.size()), at_far = f;
  for (const auto& group : groups_) {
    for (const Index j : group) {
      const double step = std::max(factor * how.lengths[j], 16 * kEpsilon * std::abs(x[j]));
      const double above = box.high(j) - x[j], below = x[j] - box.low(j);
      const bool two_sided = std::min(above, below) >= step;
      const double offset =
          two_sided ? step : std::copysign(std::min(step, std::max(above, below) / 2), above - below);
      near[j] = x[j] + offset;
      far[j] = std::clamp(x[j] + (two_sided ? -offset : 2 * offset), box.low(j), box.high(j));
    }
    function.call(near.data(), nullptr, at_near.data());
    if (how.central) function.call(far.data(), nullptr, at_far.data());
    for (const Index j : group) {
      const double a = near[j] - x[j], b = far[j] - x[j];
      const bool curved = how.central && a != b && b != 0;
      for (int place = index_.starts[j]; place < index_.starts[j + 1]; ++place) {
        const int i = index_.rows[place];
        const double slope = a == 0 ? 0 : (at_near[i] - f[i]) / a;
        out.values[index_.entries[place]] =
            curved ? (b * slope - a * (at_far[i] - f[i]) / b) / (b - a) : slope;
      }
      near[j] = far[j] = x[j];
    }
  }
}

}  // namespace raphson
