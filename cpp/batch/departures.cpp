#include "batch/departures.hpp"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace raphson::batch {
namespace {

// Bit k says whether cell first + k differs from `usual`.
template <class T>
std::uint64_t mark_unusual(Table::Cells<T> cells, Index col, Index first, Index count, double usual) {
  std::uint64_t marks = 0;
#ifdef __SSE2__
  if (std::is_same_v<T, std::int8_t> && count == 64 && cells.row_stride == 1) {
    const auto* bytes = reinterpret_cast<const __m128i*>(cells.address(first, col));
    __builtin_prefetch(cells.address(first, col) + cells.col_stride, 0, 2);  // the next column comes next
    const __m128i wanted = _mm_set1_epi8(static_cast<char>(usual));
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      const std::uint64_t same = _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(bytes + k), wanted));
      marks |= same << (16 * k);
    }
    return ~marks;
  }
#endif
  for (Index k = 0; k < count; ++k) marks |= std::uint64_t{cells(first + k, col) != usual} << k;
  return marks;
}

}  // namespace

void Departures::find(const Table& table, Index col, Range range, double usual, double missing_code) {
  table.visit([&](auto cells) {
    Index found = 0;
    for (Index first = range.begin; first < range.end; first += 64) {
      std::uint64_t marks = mark_unusual(cells, col, first, std::min<Index>(64, range.end - first), usual);
      std::int32_t* out = rows + found;
      found += std::popcount(marks);
      // Writing past the last mark is cheaper than a branch that cannot be predicted.
      do {
#pragma GCC unroll 4
        for (int k = 0; k < 4; ++k, marks &= marks - 1)
          *out++ = static_cast<std::int32_t>(first + std::countr_zero(marks));
      } while (marks != 0);
    }
    Index kept = 0;
    for (Index k = 0; k < found; ++k) {
      const std::int32_t row = rows[kept] = gaps[k - kept] = rows[k];
      const double value = cells(row, col);
      values[kept] = value - usual;
      kept += (value == value) & (value != missing_code);  // NOLINT(misc-redundant-expression)
    }
    count = kept;
    gap_count = found - kept;
  });
}

}  // namespace raphson::batch
