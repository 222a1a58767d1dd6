#pragma once

#include <optional>

#include "linalg/covariates.hpp"

namespace raphson {

// A column's level in each stratum cancels from a partial likelihood, but takes digits with it. Where that
// matters, this is a copy of the data without those levels, which has the same estimate and information.
template <class Data>
std::optional<Data> centred_strata(const Data& data, std::span<const Index> bounds) {
  std::optional<Data> centred;
  if (bounds.size() <= 2) return centred;
  if (const Vector spreads = data.x.narrow_spreads(bounds); !spreads.isZero(0)) {
    centred.emplace() = data;
    centred->x.centre_groups(bounds, spreads);
  }
  return centred;
}

}  // namespace raphson
