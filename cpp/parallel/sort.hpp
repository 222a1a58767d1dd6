#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "parallel/team.hpp"

namespace raphson {

struct SortItem {
  std::uint64_t key;
  std::int32_t row;
  std::int32_t tag;  // the caller's own
};

// Keys that sort as the numbers do.
inline std::uint64_t sort_key(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);  // -0 becomes 0
  return bits ^ (-(bits >> 63) | std::uint64_t{1} << 63);
}

inline double key_value(std::uint64_t key) {
  return std::bit_cast<double>(key ^ (((key >> 63) - 1) | std::uint64_t{1} << 63));
}

// Stably sorts each group of items, [bounds[g], bounds[g + 1]), by key, in linear time. `spare` is as long as
// `items`.
void sort_groups(SortItem* items, SortItem* spare, std::span<const std::int32_t> bounds, Team& team);

}  // namespace raphson
