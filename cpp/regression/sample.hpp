#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "linalg/buffer.hpp"
#include "linalg/design.hpp"

namespace raphson {

using Positions = std::span<const std::int32_t>;

// What a model explains. Each model says what these columns mean, and an empty one was left out.
struct Response {
  struct Column {
    std::string_view name;
    std::span<const double> values;
  };

  // One of the further columns.
  std::span<const double> operator[](std::string_view name) const;
  Response slice(Range range) const;

  std::span<const double> y;
  std::span<const bool> event;
  std::vector<Column> further;
};

// A view of all that one fit reads. An empty span is an argument left out.
struct Sample {
  Index size() const { return x.rows; }
  double weight(Index row) const { return weights.empty() ? 1 : weights[row]; }
  // Consecutive rows of a sample without strata or clusters, in place. It starts to fetch their covariates.
  Sample slice(Range range) const;

  Design x;
  Response response;
  std::span<const double> weights, offset;
  Positions stratum, cluster;  // codes in [0, strata) and [0, clusters)
  Index strata = 1, clusters = 1;
  Positions strata_origins;  // in a Subset, each stratum's code in the whole sample
};

// Some rows of a sample, as a sample of their own. It is a workspace, and its cost does not depend on the
// rows, strata and clusters that it leaves out.
class Subset {
 public:
  // Takes `rows`, which may repeat, less those of zero weight. From each of the positions `new_strata` in
  // `rows` on, no row shares a stratum with those before; then no row may have zero weight.
  const Sample& assign(const Sample& whole, Positions rows, Positions new_strata = {});
  // Makes each copy of a cluster a cluster of its own. The rows must hold whole clusters.
  const Sample& separate_copies();

  // The rows that it took.
  Positions rows() const { return rows_; }

 private:
  // Numbers the codes that occur from 0.
  struct Recoder {
    Positions recode(Positions codes, Index count, Positions rows, Positions breaks);

    std::vector<std::int32_t> recoded, origins;
    std::vector<std::int32_t> numbers;  // by old code; all -1 between calls
  };

  Sample sample_;
  std::vector<std::int32_t> rows_;
  std::vector<Buffer<double>> further_;
  DesignCopy x_;
  Buffer<double> y_, weights_, offset_;
  Buffer<bool> event_;
  Recoder strata_, clusters_;
};

}  // namespace raphson
