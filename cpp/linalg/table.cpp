#include "linalg/table.hpp"

#include <algorithm>
#include <vector>

#include "linalg/pack.hpp"

namespace raphson {
namespace {

void widen(Extent& extent, double low, double high) {
  // Written so that a NaN, once in, stays.
  if (low < extent.low || std::isnan(low)) extent.low = low;
  if (high > extent.high || std::isnan(high)) extent.high = high;
}

// Widens `extent` by `count` adjacent doubles, which is a multiple of two Packs.
void widen(Extent& extent, const double* values, Index count) {
  Pack low = kInfinity, high = -kInfinity, numbers = 0.0;
  for (Index i = 0; i < count; i += 2 * Pack::kSize) {
    const Pack a = Pack::load(values + i), b = Pack::load(values + i + Pack::kSize);
    low = min(low, min(a, b));
    high = max(high, max(a, b));
    numbers += select(a == a, 1.0, 0.0) + select(b == b, 1.0, 0.0);  // NOLINT(misc-redundant-expression)
  }
  if (numbers.sum() == static_cast<double>(count)) {
    widen(extent, low.min(), high.max());
  } else {
    widen(extent, kNaN, kNaN);
  }
}

Extent extent_of_part(const Table& table, Range rows, Range cols) {
  Extent found;
  const bool adjacent = table.type == Table::Type::float64 && table.col_stride == sizeof(double);
  const Index packed = adjacent ? cols.size() - cols.size() % (2 * Pack::kSize) : 0;
  table.visit([&](auto cells) {
    for (Index row = rows.begin; row < rows.end; ++row) {
      if (packed > 0) widen(found, reinterpret_cast<const double*>(cells.address(row, cols.begin)), packed);
      Extent rest;
      bool missing = false;
      for (Index col = cols.begin + packed; col < cols.end; ++col) {
        const double value = cells(row, col);
        rest = {std::min(rest.low, value), std::max(rest.high, value)};
        missing |= std::isnan(value);
      }
      widen(found, missing ? kNaN : rest.low, missing ? kNaN : rest.high);
    }
  });
  return found;
}

}  // namespace

Extent extent(const Table& table, Team& team) {
  // Walk along memory, and through a contiguous table as one long row.
  const bool by_column = table.cols == 1 || table.is_column_major();
  Table lines = by_column ? table.transposed() : table;
  if (lines.row_stride == lines.cols * lines.col_stride) {
    lines.cols *= lines.rows;
    lines.rows = 1;
  }
  const bool split_rows = lines.rows > lines.cols;
  const Chunks chunks(split_rows ? lines.rows : lines.cols,
                      (1 << 17) / std::max<Index>(1, std::min(lines.rows, lines.cols)));
  std::vector<Extent> parts(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    parts[chunk] = split_rows ? extent_of_part(lines, chunks[chunk], {0, lines.cols})
                              : extent_of_part(lines, {0, lines.rows}, chunks[chunk]);
  });
  Extent found;
  for (const Extent& part : parts) widen(found, part.low, part.high);
  return found;
}

}  // namespace raphson
