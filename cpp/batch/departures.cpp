#include "batch/departures.hpp"

#include <bit>
#include <cmath>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace raphson::batch {
namespace {

// Bit k is about one of 64 consecutive cells.
struct Marks {
  std::uint64_t unusual = 0, missing = 0;
};

template <class T>
Marks mark(Table::Cells<T> cells, Index col, Range rows, double usual, double missing_code) {
  Marks marks;
  for (Index k = 0; k < rows.size(); ++k) {
    const double value = cells(rows.begin + k, col);
    marks.unusual |= std::uint64_t{value != usual} << k;
    marks.missing |= std::uint64_t{std::isnan(value) || value == missing_code} << k;
  }
  return marks;
}

#ifdef __SSE2__
// Genotypes, as they are decoded.
Marks mark_bytes(const std::byte* cells, __m128i usual, __m128i missing_code) {
  std::uint64_t same = 0, missing = 0;
#pragma GCC unroll 4
  for (int k = 0; k < 4; ++k) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(cells) + k);
    same |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, usual))) << (16 * k);
    missing |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, missing_code))) << (16 * k);
  }
  return {~same, missing};
}
#endif

// Appends the marked rows. Writing past the last is cheaper than a branch that cannot be predicted.
template <int kAtOnce>
std::int32_t* append(std::uint64_t marks, Index first, std::int32_t* out) {
  std::int32_t* end = out + std::popcount(marks);
  do {
#pragma GCC unroll 8
    for (int k = 0; k < kAtOnce; ++k, marks &= marks - 1)
      *out++ = static_cast<std::int32_t>(first + std::countr_zero(marks));
  } while (marks != 0);
  return end;
}

}  // namespace

[[gnu::flatten]] void Departures::find(const Table& table, Index col, Range range, double usual,
                                       double missing_code) {
  std::int32_t *row = rows, *gap = gaps;
  Index first = range.begin;
  const auto add = [&](Marks marks) {
    row = append<4>(marks.unusual & ~marks.missing, first, row);
    gap = append<3>(marks.missing, first, gap);
  };
#ifdef __SSE2__
  if (table.type == Table::Type::int8 && table.row_stride == 1) {
    const std::byte* cells = table.data + col * table.col_stride;
    const bool coded = !std::isnan(missing_code);
    const __m128i usual_bytes = _mm_set1_epi8(static_cast<char>(usual));
    const __m128i code_bytes = _mm_set1_epi8(static_cast<char>(coded ? missing_code : 0));
    for (const Index ahead = table.col_stride; first + 64 <= range.end; first += 64) {
      __builtin_prefetch(cells + first + ahead, 0, 2);
      const Marks marks = mark_bytes(cells + first, usual_bytes, code_bytes);
      add({marks.unusual, coded ? marks.missing : 0});
    }
  }
#endif
  table.visit([&](auto cells) {
    for (; first < range.end; first += 64)
      add(mark(cells, col, {first, std::min(first + 64, range.end)}, usual, missing_code));
    const Index found = row - rows;
    for (Index k = 0; k < found; ++k) values[k] = cells(rows[k], col) - usual;
  });
  count = row - rows;
  gap_count = gap - gaps;
}

}  // namespace raphson::batch
