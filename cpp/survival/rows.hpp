#pragma once

#include <cstdint>
#include <span>

#include "linalg/types.hpp"

namespace raphson {

// The caller's validated per-row data. An empty span is an argument left out.
struct SurvivalRows {
  Index size() const { return std::ssize(time); }
  double weight(Index row) const { return weights.empty() ? 1 : weights[row]; }
  Index stratum_of(Index row) const { return stratum.empty() ? 0 : stratum[row]; }

  std::span<const double> time;
  std::span<const bool> event;
  std::span<const double> entry, weights, offset;
  std::span<const std::int32_t> stratum;  // codes in [0, strata)
  Index strata = 1;
};

}  // namespace raphson
