// A fitted likelihood as a function of the rows' linear predictors, for work that moves only some of them.
#pragma once

#include <memory>
#include <ranges>
#include <vector>

#include "linalg/buffer.hpp"
#include "regression/glm/family.hpp"
#include "regression/sample.hpp"

namespace raphson {

// Some elements of a vector, which lie close together.
struct Elements {
  Index size() const { return std::ssize(offsets); }
  double value(Index k) const { return values[k * stride]; }

  Index first;
  std::span<const std::uint16_t> offsets;  // from that position
  const double* values;
  Index stride;  // zero if they share one value
};

// Moves row i of `rows` to row places[i] of `height`. The others are zeros.
template <class Rows>
void place_rows(Rows& rows, Positions places, Index height) {
  Rows placed(height);
  std::ranges::fill(placed, std::ranges::range_value_t<Rows>{});
  for (Index i = 0; i < std::ssize(places); ++i) placed[places[i]] = rows[i];
  rows = std::move(placed);
}

// The information in the predictors is a diagonal less a matrix C, by which rows share a baseline.
class Coupling {
 public:
  // One thread's. It is all zeros between sums.
  struct Workspace {
    std::vector<double> sums;
    std::vector<std::uint64_t> marks;
    Index count = 0;
  };

  virtual ~Coupling() = default;

  // See `place_rows`.
  virtual void place(Positions places, Index height) = 0;

  // out -= C x
  virtual void subtract_product(const Eigen::Ref<const RowMatrix>& x, Eigen::Ref<RowMatrix> out) const = 0;

  // v' C v, in time proportional to the elements of v that are not zero: `add` them all, and then `take` it.
  virtual void add(const Elements& elements, Workspace& workspace) const = 0;
  virtual double take(Workspace& workspace) const = 0;
};

// Independent rows of a canonical family, which have the likelihood's slopes and that diagonal.
struct Expansion {
  struct Row {
    double y = 0, eta = 0, weight = 0;
  };

  // See `place_rows`.
  void place(Positions places, Index height) {
    place_rows(rows, places, height);
    if (coupling) coupling->place(places, height);
  }

  const glm::Family* family = nullptr;  // null if there are none such
  Buffer<Row> rows;                     // at first in the sample's order
  std::unique_ptr<Coupling> coupling;   // null if the rows are independent
};

}  // namespace raphson
