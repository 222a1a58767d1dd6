#include "linalg/transpose.hpp"

namespace raphson {

Table copy_by_rows(const Table& table, Buffer<std::byte>& memory) {
  constexpr Index kStrip = 64;  // columns whose cache lines stay at hand
  Table copy = table;
  table.visit([&]<class T>(Table::Cells<T> cells) {
    const Index rows = table.rows, cols = table.cols;
    copy.col_stride = sizeof(T);
    copy.row_stride = cols * copy.col_stride;
    memory.reset(rows * copy.row_stride);
    for (Index first = 0; first < cols; first += kStrip) {
      const Index end = std::min(first + kStrip, cols);
      for (Index i = 0; i < rows; ++i) {
        std::byte* out = memory.data() + (i * cols + first) * sizeof(T);
#pragma GCC unroll 4
        for (Index j = first; j < end; ++j, out += sizeof(T))
          std::memcpy(out, cells.address(i, j), sizeof(T));
      }
    }
  });
  copy.data = memory.data();
  return copy;
}

}  // namespace raphson
