// The rows in which a feature is not zero, and their events.
#pragma once

#include "batch/regression.hpp"

namespace raphson::batch {

class Carriers {
 public:
  // For columns in the regression's sorted order.
  void prepare(const Regression& regression);

  void reset(Index cols) { totals_.setZero(padded(cols), 2); }
  // Counts a block, of the rows from `first` on. A missing value is no carrier.
  void add(const RowBlock& columns, Index first);

  std::int32_t rows(Index col) const { return static_cast<std::int32_t>(totals_(col, 0)); }
  std::int32_t events(Index col) const { return static_cast<std::int32_t>(totals_(col, 1)); }

 private:
  // One sum holds both counts of a block: a row adds 1 to it, and an event more than all the rows can.
  static constexpr double kEvent = 2 * kBlockRows;

  Vector tallies_;  // of each sorted row
  Eigen::MatrixX2d totals_;
};

}  // namespace raphson::batch
