#include "linalg/predictor.hpp"

#include <cmath>

#include "linalg/gram.hpp"

namespace raphson {

void linear_predictor(const Design& x, std::span<const double> centre, std::span<const double> b, double* out,
                      Team& team) {
  // Terms that overflow may yet cancel, so such a row is summed again with b scaled down.
  constexpr double kScale = 0x1p-512;
  double shift = 0, scaled_shift = 0;  // of the columns that are not dense
  for (Index j = 0; j < x.cols && !x.is_dense(); ++j) {
    if (std::ranges::binary_search(x.dense_columns, j)) continue;
    shift -= centre[j] * b[j];
    scaled_shift -= centre[j] * (kScale * b[j]);
  }
  const auto stored = [&](Index row, double sum, double scale) {
    for (auto [k, end] = x.stored(row); k < end; ++k) sum += x.values[k] * (scale * b[x.columns[k]]);
    return sum;
  };
  const Chunks chunks(x.rows, 4096);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    x.dense.visit([&](auto cells) {
      for_each_block(chunks[chunk], [&](Range block) {
        std::fill(out + block.begin, out + block.end, shift);
        for (Index i = block.begin; i < block.end && !x.is_dense(); ++i) out[i] = stored(i, out[i], 1);
        for (Index j = 0; j < x.dense.cols; ++j) {
          const double middle = centre[x.place(j)], factor = b[x.place(j)];
          for (Index i = block.begin; i < block.end; ++i) out[i] += (cells(i, j) - middle) * factor;
        }
        if (std::isfinite(Vector::Map(out + block.begin, block.size()).sum())) return;
        for (Index i = block.begin; i < block.end; ++i) {
          if (std::isfinite(out[i])) continue;
          double sum = stored(i, scaled_shift, kScale);
          for (Index j = 0; j < x.dense.cols; ++j)
            sum += (cells(i, j) / 2 - centre[x.place(j)] / 2) * (2 * kScale * b[x.place(j)]);
          out[i] = sum / kScale;
        }
      });
    });
  });
}

void transform_rows(double* rows, Index count, const double* matrix, std::span<const double> shift,
                    Team& team) {
  constexpr Index kGroup = 8;  // rows that share each load of the matrix
  const Index cols = std::ssize(shift);
  if (cols == 0) return;
  Buffer<double> factors(cols * cols), start(cols);
  std::copy_n(matrix, cols * cols, factors.data());
  std::ranges::copy(shift, start.data());
  const Chunks chunks = row_chunks(count, cols);
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    const Index stride = padded(cols);
    Buffer<double> results(kGroup * stride);
    for (auto [first, end] = chunks[chunk]; first < end; first += kGroup) {
      poll_if_wide(team, worker, cols);
      const double* group[kGroup];
      for (Index r = 0; r < kGroup; ++r) group[r] = rows + std::min(first + r, end - 1) * cols;
      for (Index j = 0; j < cols; j += Pack::kSize) {
        Pack sums[kGroup];
#pragma GCC unroll 8
        for (Pack& sum : sums) sum = Pack::load(&start[j]);
        for (Index k = 0; k < cols; ++k) {
          const Pack factor = Pack::load(&factors[k * cols + j]);
#pragma GCC unroll 8
          for (Index r = 0; r < kGroup; ++r) sums[r] = fma(group[r][k], factor, sums[r]);
        }
#pragma GCC unroll 8
        for (Index r = 0; r < kGroup; ++r) sums[r].store(&results[r * stride + j]);
      }
      for (Index r = 0; r < std::min(kGroup, end - first); ++r)
        std::copy_n(&results[r * stride], cols, rows + (first + r) * cols);
    }
  });
}

}  // namespace raphson
