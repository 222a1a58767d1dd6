// The cells of a column that differ from its usual value. For a genotype they are its carriers.
#pragma once

#include "linalg/buffer.hpp"
#include "linalg/table.hpp"
#include "regression/sample.hpp"

namespace raphson::batch {

struct Departures {
  static constexpr Index kMostRows = 2048;

  // `table` is stored by columns. A cell is missing if it is NaN or equals `missing_code`.
  void find(const Table& table, Index col, Range range, double usual, double missing_code);

  Positions present() const { return {rows, rows + count}; }
  Positions missing() const { return {gaps, gaps + gap_count}; }

  Index count = 0, gap_count = 0;
  std::int32_t rows[kMostRows + 8], gaps[kMostRows + 8];
  double values[kMostRows + 1];  // less the usual one
};

}  // namespace raphson::batch
