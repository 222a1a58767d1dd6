// A model's own copy of the columns that are mostly zero.
#pragma once

#include <vector>

#include "linalg/design.hpp"

namespace raphson {

struct SparsePart {
  // It carries its row, so that a product runs through a block's cells without a branch for each row.
  struct Cell {
    std::int32_t row, col;
    double value;
  };

  // Row i becomes the stored cells of x's row order[i], other than zeros.
  void assign(const Design& x, std::span<const std::int32_t> order, Team& team);

  std::span<const Cell> of(Range rows) const {
    return {cells.data() + starts[rows.begin], cells.data() + starts[rows.end]};
  }

  std::vector<std::int32_t> dense_columns;  // the other columns' places
  Buffer<std::int64_t> starts;
  Buffer<Cell> cells;
};

// A model whose work on rows goes through the functions of RowBlocks can take compact ones. It gets them
// where they are quicker than the dense kernels. One that has no such kernels asks for them `eagerly`.
enum class Storage : std::uint8_t { dense, compact, eagerly_compact };

// The columns to keep dense in a fit of these rows of x, judged from some of them. That may be all.
std::vector<std::int32_t> choose_dense_columns(const Design& x, std::span<const std::int32_t> rows,
                                               Storage storage);

// Fewer sparse columns than this are quicker dense in any model.
inline constexpr Index kFewestSparse = 32;

// With few rows for each column, the time and the memory go to the information matrix in any case.
inline bool may_compress(Index rows, Index cols) {
  return cols >= kFewestSparse && rows >= std::max<Index>(512, 2 * cols);
}

}  // namespace raphson
