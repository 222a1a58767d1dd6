#include "batch/partition.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace raphson::batch {

void sort_by_code(std::span<const std::int32_t> codes, std::span<std::int32_t> order,
                  std::span<std::int32_t> bounds) {
  std::ranges::fill(bounds, 0);
  for (const std::int32_t code : codes) {
    if (code < -1 || code >= std::ssize(bounds) - 1)
      throw std::invalid_argument("a group's code is out of range");
    ++bounds[code + 1];
  }
  std::exclusive_scan(bounds.begin(), bounds.end(), bounds.begin(), 0);
  for (std::int32_t i = 0; i < std::ssize(codes); ++i) order[bounds[codes[i] + 1]++] = i;
}

}  // namespace raphson::batch
