#pragma once

#include <cstdint>
#include <vector>

#include "batch/partition.hpp"

namespace raphson::batch {

// How bootstrap replicates are drawn: from each pool as many units as it has, with replacement.
struct Resampling {
  // Sets the replicate's rows, and if there are clusters the position at which each drawn one starts. They
  // depend on the seed and the replicate's number alone.
  void draw(Index replicate, std::vector<std::int32_t>& rows, std::vector<std::int32_t>& starts) const;

  std::uint64_t seed = 0;
  Partition pools;     // of units
  Partition clusters;  // the rows of each unit; without bounds if the units are rows
};

}  // namespace raphson::batch
