#pragma once

#include <span>
#include <vector>

#include "linalg/buffer.hpp"
#include "linalg/table.hpp"

namespace raphson {

// A read-only view of the caller's X: some dense columns, and the rest as compressed rows. Those serve
// categorical and sparse columns alike. A row names no column twice, and may store zeros.
struct Design {
  Design() = default;
  Design(const Table& table) : rows(table.rows), cols(table.cols), dense(table) {}

  bool is_dense() const { return starts == nullptr; }
  // Where a column of `dense` stands among all.
  Index place(Index col) const { return is_dense() ? col : dense_columns[col]; }
  // A row's positions in `columns` and `values`.
  Range stored(Index row) const { return is_dense() ? Range{} : Range{starts[row], starts[row + 1]}; }

  Design slice(Range range) const {
    Design part = *this;
    part.rows = part.dense.rows = range.size();
    part.dense.data += range.begin * dense.row_stride;
    if (!is_dense()) part.starts += range.begin;
    return part;
  }

  // Calls work(row, col, value) row by row: for the dense cells, and then for the stored ones.
  template <class Work>
  void for_each_cell(Range range, const Work& work) const {
    dense.visit([&](auto cells) {
      for (Index row = range.begin; row < range.end; ++row) {
        for (Index j = 0; j < dense.cols; ++j) work(row, place(j), cells(row, j));
        for (auto [k, end] = stored(row); k < end; ++k) work(row, Index{columns[k]}, values[k]);
      }
    });
  }

  Index rows = 0, cols = 0;
  Table dense;
  std::span<const std::int32_t> dense_columns;  // ascending
  const std::int64_t* starts = nullptr;
  const std::int32_t* columns = nullptr;
  const double* values = nullptr;
};

// A design with memory of its own, whose dense part is row-major doubles. Each result lasts until the next.
class DesignCopy {
 public:
  // The given rows of x, which may repeat.
  Design take(const Design& x, std::span<const std::int32_t> rows);
  // The same matrix as x, with just these columns dense.
  Design regroup(const Design& x, std::span<const std::int32_t> dense_columns);

 private:
  friend class Covariates;

  Design view(Index rows, Index cols, std::span<const std::int32_t> dense_columns) const;

  Buffer<double> dense_;
  std::vector<std::int64_t> starts_;
  std::vector<std::int32_t> columns_;
  std::vector<double> values_;
};

}  // namespace raphson
