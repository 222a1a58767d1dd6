#pragma once

#include <cstdlib>

#include "linalg/table.hpp"

namespace raphson {

// Starts to fetch a table that fits in cache, in the order of memory, before its rows are read at random.
// GCC would remove a call to a function that only prefetches.
[[gnu::always_inline]] inline void prefetch(const Table& table) {
  constexpr Index kLine = 64, kMostBytes = 1 << 18;
  const Table lines = std::abs(table.row_stride) < std::abs(table.col_stride) ? table.transposed() : table;
  const bool joined = lines.row_stride == lines.cols * lines.col_stride;
  const Index count = joined ? 1 : lines.rows,
              bytes = lines.cols * lines.col_stride * (joined ? lines.rows : 1);
  if (count * bytes > kMostBytes) return;
  for (Index line = 0; line < count; ++line) {
    for (Index at = 0; at < bytes; at += kLine)
      __builtin_prefetch(lines.data + line * lines.row_stride + at, 0, 2);
  }
}

}  // namespace raphson
