#pragma once

#include <cstdint>
#include <vector>

#include "batch/partition.hpp"

namespace raphson::batch {

// How bootstrap replicates are drawn: from each pool as many units as it has, with replacement.
struct Resampling {
  // Sets the replicate's rows, which depend on the seed and the replicate's number alone. The `own` rows come
  // last, and `starts` gets the position at which those of each drawn cluster start.
  void draw(Index replicate, std::vector<std::int32_t>& rows, std::vector<std::int32_t>& starts) const;

  std::uint64_t seed = 0;
  Partition pools;     // of units
  Partition clusters;  // the rows of each unit; without bounds if the units are rows
  // Marks the rows whose stratum lies within their cluster, so that each copy makes a new one. May be empty.
  std::span<const bool> own;
};

}  // namespace raphson::batch
