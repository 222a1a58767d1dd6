#pragma once

#include <cstdint>
#include <span>

#include "linalg/types.hpp"

namespace raphson::batch {

// Items in groups: group g has order[bounds[g]], ..., order[bounds[g + 1] - 1].
struct Partition {
  Index count() const { return std::ssize(bounds) - 1; }
  std::span<const std::int32_t> operator[](Index group) const {
    return order.subspan(bounds[group], bounds[group + 1] - bounds[group]);
  }

  std::span<const std::int32_t> order, bounds;
};

// A stable counting sort of the positions of `codes`, which fills a Partition's arrays. A code of -1 is in no
// group: those positions come first, before bounds[0].
void sort_by_code(std::span<const std::int32_t> codes, std::span<std::int32_t> order,
                  std::span<std::int32_t> bounds);

}  // namespace raphson::batch
