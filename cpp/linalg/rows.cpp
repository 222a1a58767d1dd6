#include "linalg/rows.hpp"

namespace raphson {
namespace {

constexpr int kLanes = Pack::kSize;

// The processor's own prefetcher stops while a block is worked on in cache, so the next is asked for
// meanwhile.
void prefetch_next_block(const double* cell, Index stride) {
  __builtin_prefetch(cell + kBlockRows * stride, 0, 2);
}

// Lane k of the result is the sum of the lanes of packs[k].
Pack sum_each(const Pack (&packs)[kLanes]) {
  Pack::Square block;
#pragma GCC unroll 8
  for (int k = 0; k < kLanes; ++k) block.packet[k] = packs[k].lanes;
  Eigen::internal::ptranspose(block);
  Pack sum(block.packet[0]);
#pragma GCC unroll 8
  for (int k = 1; k < kLanes; ++k) sum += Pack(block.packet[k]);
  return sum;
}

// Several Packs of columns at once hide the latency of each one's recurrence.
template <int kPacks>
void run_means(const RowBlock& x, Index col, const double* old_share, const double* new_share, double* means,
               double* deviations) {
  const Index stride = padded(x.cols), rows = x.rows, x_stride = x.stride;
  const double* row = x.data + col;
  means += col;
  deviations += col;
  Pack mean[kPacks];
#pragma GCC unroll 4
  for (int v = 0; v < kPacks; ++v) mean[v] = Pack::load(means + v * Pack::kSize);
  for (Index i = 0; i < rows; ++i, row += x_stride, deviations += stride) {
    const Pack old_part = old_share[i], new_part = new_share[i];
    means += stride;
#pragma GCC unroll 4
    for (int v = 0; v < kPacks; ++v) {
      const Index at = v * Pack::kSize;
      const Pack value = Pack::load(row + at);
      if (at % 8 == 0) prefetch_next_block(row + at, x_stride);
      (value - mean[v]).store(deviations + at);
      mean[v] = fma(old_part, mean[v], new_part * value);
      mean[v].store(means + at);
    }
  }
}

}  // namespace

void multiply(const RowBlock& x, const double* b, double* out) {
  for (Index first = 0; first < x.rows; first += kLanes) {
    for (Index at = 0; at < kLanes * x.stride; at += 8) prefetch_next_block(x.row(first) + at, x.stride);
    const double* rows[kLanes];
    Pack sums[kLanes];
#pragma GCC unroll 8
    for (int k = 0; k < kLanes; ++k) {
      rows[k] = x.row(std::min(first + k, x.rows - 1));
      sums[k] = 0.0;
    }
    for (Index col = 0; col < x.cols; col += kLanes) {
      const Pack factor = Pack::load(b + col);
#pragma GCC unroll 8
      for (int k = 0; k < kLanes; ++k) sums[k] = fma(Pack::load(rows[k] + col), factor, sums[k]);
    }
    sum_each(sums).store(out + first);
  }
}

void add_weighted_rows(const RowBlock& x, const double* v, double* sum) {
  for (Index col = 0; col < x.cols; col += kLanes) {
    Pack parts[4] = {0.0, 0.0, 0.0, 0.0};
    Index i = 0;
    for (; i + 4 <= x.rows; i += 4) {
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k) parts[k] = fma(v[i + k], Pack::load(x.row(i + k) + col), parts[k]);
    }
    for (; i < x.rows; ++i) parts[0] = fma(v[i], Pack::load(x.row(i) + col), parts[0]);
    (Pack::load(sum + col) + ((parts[0] + parts[1]) + (parts[2] + parts[3]))).store(sum + col);
  }
}

void running_means(const RowBlock& x, const double* old_share, const double* new_share, double* means,
                   double* deviations) {
  constexpr decltype(&run_means<1>) kernels[] = {run_means<1>, run_means<2>, run_means<3>, run_means<4>};
  for (Index col = 0; col < x.cols; col += 4 * Pack::kSize) {
    const Index packs = std::min<Index>(4, padded(x.cols - col) / kLanes);
    kernels[packs - 1](x, col, old_share, new_share, means, deviations);
  }
}

}  // namespace raphson
