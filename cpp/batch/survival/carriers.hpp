// The rows in which a feature is not zero, and their events.
#pragma once

#include "batch/survival/regression.hpp"

namespace raphson::batch {

class Carriers {
 public:
  // For columns in the regression's sorted order.
  void prepare(const Regression& regression);

  void reset(Index cols) { totals_.setZero(padded(cols), 2); }
  // Counts the rows from `first` on. A missing value is no carrier.
  void add(const RowBlock& columns, Index first);

  std::int32_t rows(Index col) const { return static_cast<std::int32_t>(totals_(col, 0)); }
  std::int32_t events(Index col) const { return static_cast<std::int32_t>(totals_(col, 1)); }

 private:
  Eigen::Matrix2Xd counts_;  // what each sorted row adds to the two totals
  Eigen::MatrixX2d totals_;
};

}  // namespace raphson::batch
