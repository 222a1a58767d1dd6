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

GroupMove::GroupMove(const Vector& x, const Vector& f, const Differencing& how)
    : x_(x),
      f_(f),
      how_(how),
      near_(x),
      far_(x),
      near_weights_(x.size()),
      far_weights_(x.size()),
      at_near_(f.size()),
      at_far_(f) {}

void GroupMove::sample(Function& function, const Box& box, std::span<const Index> group) {
  const double usual = how_.central ? std::cbrt(how_.precision) : std::sqrt(how_.precision);
  const double factor = how_.relative_step > 0 ? how_.relative_step : usual;
  for (const Index j : group) {
    const double step = std::max(factor * how_.lengths[j], 16 * kEpsilon * std::abs(x_[j]));
    const double above = box.high(j) - x_[j], below = x_[j] - box.low(j);
    const bool two_sided = std::min(above, below) >= step;
    const double offset =
        two_sided ? step : std::copysign(std::min(step, std::max(above, below) / 2), above - below);
    near_[j] = x_[j] + offset;
    far_[j] = std::clamp(x_[j] + (two_sided ? -offset : 2 * offset), box.low(j), box.high(j));
    const double a = near_[j] - x_[j], b = far_[j] - x_[j];
    const bool curved = how_.central && a != b && b != 0;
    near_weights_[j] = a == 0 ? 0 : (curved ? b / (b - a) : 1) / a;
    far_weights_[j] = curved ? a / (a - b) / b : 0;
  }
  function.call(near_.data(), nullptr, at_near_.data());
  if (how_.central) function.call(far_.data(), nullptr, at_far_.data());
  for (const Index j : group) near_[j] = far_[j] = x_[j];
}

void GroupedDifferences::jacobian(Function& function, const Box& box, const Vector& x, const Vector& f,
                                  const Differencing& how, SparseRows& out) {
  out = pattern_;
  GroupMove move(x, f, how);
  for (const auto& group : groups_) {
    move.sample(function, box, group);
    for (const Index j : group) {
      for (int place = index_.starts[j]; place < index_.starts[j + 1]; ++place)
        out.values[index_.entries[place]] = move.slope(index_.rows[place], j);
    }
  }
}

}  // namespace raphson
