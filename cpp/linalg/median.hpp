#pragma once

#include <algorithm>
#include <array>

#include "linalg/types.hpp"

namespace raphson {

// The median of seven evenly spaced values among value(0) to value(count - 1). As a centre it is cheap, no
// outlier moves it, and a constant less it is exactly zero.
template <class Value>
double median_of_seven(Index count, const Value& value) {
  constexpr Index kSample = 7;
  std::array<double, kSample> sorted;
  for (Index k = 0; k < kSample; ++k) {
    // Insertion by min and max has no branch to mispredict.
    double next = value((2 * k + 1) * count / (2 * kSample));
    for (Index i = 0; i < k; ++i) {
      const double low = std::min(sorted[i], next);
      next = std::max(sorted[i], next);
      sorted[i] = low;
    }
    sorted[k] = next;
  }
  return sorted[kSample / 2];
}

}  // namespace raphson
