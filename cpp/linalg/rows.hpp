// Products with a block of rows that fits in cache. They run on whole Packs for any number of columns: lanes
// past a row's end read what follows it, and their results are ignored.
#pragma once

#include "linalg/pack.hpp"
#include "linalg/sparse_part.hpp"
#include "parallel/team.hpp"

namespace raphson {

// Rows that a model takes through all of its kernels before it goes on, so that they stay in the nearest
// cache.
inline constexpr Index kBlockRows = 64;

// Row-major rows. Each must be followed by finite numbers up to padded(cols), as it is in a Buffer.
//
// In a compact block, `data` has only the `stride` dense columns, and the others are in `sparse`, from its
// row `first` on. The functions here and in gram.hpp take either kind.
struct RowBlock {
  const double* row(Index i) const { return data + i * stride; }
  RowBlock slice(Range range) const {
    return {row(range.begin), range.size(), cols, stride, sparse, first + range.begin};
  }
  RowBlock dense_part() const { return {data, rows, sparse != nullptr ? stride : cols, stride}; }
  std::span<const SparsePart::Cell> cells() const { return sparse->of({first, first + rows}); }

  const double* data = nullptr;
  Index rows = 0, cols = 0, stride = 0;
  const SparsePart* sparse = nullptr;
  Index first = 0;
};

// The rows of a compact block with all their columns, in memory that lasts until the thread's next call.
RowBlock expand(const RowBlock& x);
inline RowBlock expanded(const RowBlock& x) { return x.sparse != nullptr ? expand(x) : x; }

// sum += factor values, for a whole number of Packs.
inline void add_multiple(Pack factor, const double* values, Index count, double* sum) {
  for (Index j = 0; j < count; j += Pack::kSize)
    fma(factor, Pack::load(values + j), Pack::load(sum + j)).store(sum + j);
}

// The tasks for a pass over rows: long enough to pay for a thread, and to dwarf a cols x cols partial sum.
inline Chunks row_chunks(Index rows, Index cols) { return {rows, std::max<Index>(2048, 8 * cols)}; }

// The fewest rows in such a task. It takes many more compact rows to dwarf the sum.
inline Index shortest_chunk(const RowBlock& x) {
  return std::max<Index>(2048, x.sparse != nullptr ? x.cols * x.cols / 4 : 8 * x.cols);
}

// Calls work(block) for consecutive blocks of `range`.
template <class Work>
void for_each_block(Range range, const Work& work) {
  for (Index begin = range.begin; begin < range.end; begin += kBlockRows) {
    work(Range{begin, std::min(begin + kBlockRows, range.end)});
  }
}

// The whole block that is `blocks` after this one, or none.
inline RowBlock block_ahead(const RowBlock& x, Range block, Index blocks) {
  const Index next = block.begin + blocks * kBlockRows;
  return next + kBlockRows <= x.rows ? x.slice({next, next + kBlockRows}) : RowBlock{};
}

// Copies `values` into `out`, followed by zeros up to a whole number of Packs.
inline void pad(const Eigen::Ref<const Vector>& values, Vector& out) {
  out.setZero(padded(values.size()));
  out.head(values.size()) = values;
}

// out = X b, with b padded by zeros. Writes padded(x.rows) values: the last is repeated.
void multiply(const RowBlock& x, const double* b, double* out);

// sum += X' weights, where sum has padded(x.cols) elements.
void add_weighted_rows(const RowBlock& x, const double* weights, double* sum);

// Runs mean = old_fraction_i mean + new_fraction_i x_i down the rows. `means` holds the starting mean in its
// row 0, and gets the mean after x_i in row i + 1; `deviations` gets x_i minus the mean before it. Both have
// padded rows. If `deviations` is null, the time that it saves goes to fetching the next block.
void running_means(const RowBlock& rows, const double* old_fraction, const double* new_fraction,
                   double* means, double* deviations);

// The same, but it keeps only the latest `mean`, and adds multiples_i times each deviation to `sum`.
void running_deviations(const RowBlock& rows, const double* old_fraction, const double* new_fraction,
                        double* mean, double* deviations, const double* multiples, double* sum);

}  // namespace raphson
