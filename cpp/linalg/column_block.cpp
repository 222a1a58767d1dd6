#include "linalg/column_block.hpp"

#include <array>
#include <utility>

#include "parallel/interrupt.hpp"

namespace raphson {
namespace {

// Up to this many columns, a row is too short to fill the Packs of Gram's kernel.
constexpr Index kNarrow = 8;

template <int kCols>
void add_narrow(const double* block, Index rows, double* sum) {
  Pack sums[kCols * kCols];
#pragma GCC unroll 64
  for (int k = 0; k < kCols * kCols; ++k) sums[k] = 0.0;
  for (Index i = 0; i < rows; i += Pack::kSize) {
    Pack cells[kCols];
#pragma GCC unroll 8
    for (int j = 0; j < kCols; ++j) cells[j] = Pack::load(block + j * ColumnBlock::kStride + i);
#pragma GCC unroll 64
    for (int k = 0; k < kCols * kCols; ++k) {
      if (k % kCols <= k / kCols) sums[k] = fma(cells[k % kCols], cells[k / kCols], sums[k]);
    }
  }
#pragma GCC unroll 64
  for (int k = 0; k < kCols * kCols; ++k) {
    if (k % kCols <= k / kCols) sum[k] += sums[k].sum();
  }
}

constexpr auto kKernels = []<std::size_t... k>(std::index_sequence<k...>) {
  return std::array{&add_narrow<k + 1>...};
}(std::make_index_sequence<kNarrow>());

}  // namespace

void ColumnGram::reset(Index cols) {
  sum_.setZero(cols, cols);
  if (cols <= kNarrow) return;
  wide_.reset(cols);
  rows_.reset(ColumnBlock::kRows * cols);
  ones_.assign(ColumnBlock::kRows, 1);
}

void ColumnGram::add(const ColumnBlock& block, Index rows) {
  const Index cols = block.cols();
  if (cols <= kNarrow) return kKernels[cols - 1](block.column(0), rows, sum_.data());
  poll_interrupt(rows * cols * cols);
  rows_.reset(rows * cols);
  for (Index j = 0; j < cols; ++j) {
    const double* column = block.column(j);
    for (Index i = 0; i < rows; ++i) rows_[i * cols + j] = column[i];
  }
  wide_.add({rows_.data(), rows, cols, cols}, ones_.data());
}

const Matrix& ColumnGram::sum() {
  if (sum_.cols() > kNarrow) wide_.write(sum_);
  return sum_;
}

bool all_finite(const double* values, Index count) {
  return (0 * Eigen::Map<const Vector>(values, count)).sum() == 0;
}

}  // namespace raphson
