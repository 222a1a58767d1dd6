#pragma once

#include <vector>

#include "linalg/table.hpp"
#include "survival/parametric/responses.hpp"

namespace raphson::batch {

using Positions = std::span<const std::int32_t>;

// A view of all that one survival fit reads.
struct Sample {
  // Consecutive rows of a sample without strata or clusters, in place. It starts to fetch their covariates.
  Sample slice(Range range) const;

  Table x;
  parametric::Columns rows;
  Positions cluster;  // codes in [0, clusters), or empty
  Index clusters = 1;
  Positions strata_origins;  // in a Subset, each stratum's code in the whole sample
};

// Some rows of a sample, as a sample of their own. It is a workspace, and its cost does not depend on the
// rows, strata and clusters that it leaves out.
class Subset {
 public:
  // Takes `rows`, which may repeat, less those of zero weight. From each of the positions `new_strata` in
  // `rows` on, no row shares a stratum with those before; then no row may have zero weight.
  const Sample& assign(const Sample& whole, Positions rows, Positions new_strata = {});

  // The rows that it took.
  Positions rows() const { return rows_; }

 private:
  // Numbers the codes that occur from 0.
  struct Recoder {
    Positions recode(Positions codes, Index count, Positions rows, Positions breaks);

    std::vector<std::int32_t> recoded, origins;
    std::vector<std::int32_t> numbers;  // by old code; all -1 between calls
  };

  Table gather(const Table& x);

  Sample sample_;
  std::vector<std::int32_t> rows_;
  Buffer<double> x_, time_, entry_, upper_, weights_, offset_;
  Buffer<bool> event_;
  Recoder strata_, clusters_;
};

}  // namespace raphson::batch
