#include "survival/follow_up.hpp"

namespace raphson {
namespace {

// Calls work(row, cell). A contiguous column goes in blocks of a fixed length, which the compiler vectorises.
template <class T, class Work>
void for_each_cell(Table::Cells<T> cells, Index rows, Work work) {
  constexpr Index kBlock = 32;
  const auto read = [&](Index row, Index stride) {
    T value;
    std::memcpy(&value, cells.data + row * stride, sizeof(T));
    return value;
  };
  Index row = 0;
  for (; cells.row_stride == sizeof(T) && row + kBlock <= rows; row += kBlock) {
#pragma GCC ivdep
    for (Index k = 0; k < kBlock; ++k) work(row + k, read(row + k, sizeof(T)));
  }
  for (; row < rows; ++row) work(row, read(row, cells.row_stride));
}

// 0, 1, or 2 for anything else.
template <class T>
std::uint8_t event_code(T value) {
  return 2 * (value != T{0}) - (value == T{1});
}

std::uint8_t event_code(Table::Flag flag) { return std::min<std::uint8_t>(flag.byte, 1); }

}  // namespace

bool copy_follow_up(const Table& time, const Table& event, double* times, bool* events) {
  time.visit([&](auto cells) {
    for_each_cell(cells, time.rows,
                  [times](Index row, auto cell) { times[row] = static_cast<double>(cell); });
  });
  auto* codes = reinterpret_cast<std::uint8_t*>(events);
  event.visit([&](auto cells) {
    for_each_cell(cells, event.rows, [codes](Index row, auto cell) { codes[row] = event_code(cell); });
  });
  return std::memchr(codes, 2, event.rows) == nullptr;
}

}  // namespace raphson
