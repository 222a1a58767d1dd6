#include "linalg/sparse_part.hpp"

#include <numeric>

namespace raphson {

void SparsePart::assign(const Design& x, std::span<const std::int32_t> order, Team& team) {
  const Index rows = std::ssize(order);
  dense_columns.assign(x.dense_columns.begin(), x.dense_columns.end());
  starts.reset(rows + 1);
  starts[0] = 0;
  // The order is random in memory, so the counts are found in x's own, and rows are asked for early.
  Buffer<std::int32_t> counts(x.rows);
  for (Index row = 0; row < x.rows; ++row) {
    const auto [begin, end] = x.stored(row);
    counts[row] = static_cast<std::int32_t>(end - begin - std::count(x.values + begin, x.values + end, 0.0));
  }
  for (Index i = 0; i < rows; ++i) starts[i + 1] = starts[i] + counts[order[i]];
  cells.reset(starts[rows]);
  const Chunks chunks(rows, 8192);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    constexpr Index kAhead = 16;
    const auto [first, last] = chunks[chunk];
    Cell* out = cells.data() + starts[first];
    for (Index i = first; i < last; ++i) {
      __builtin_prefetch(x.starts + order[std::min(i + 2 * kAhead, last - 1)]);
      const Index next = x.starts[order[std::min(i + kAhead, last - 1)]];
      __builtin_prefetch(x.columns + next);
      __builtin_prefetch(x.values + next);
      for (auto [k, end] = x.stored(order[i]); k < end; ++k) {
        if (x.values[k] != 0) *out++ = {static_cast<std::int32_t>(i), x.columns[k], x.values[k]};
      }
    }
  });
}

std::vector<std::int32_t> choose_dense_columns(const Design& x, std::span<const std::int32_t> rows,
                                               Storage storage) {
  // What a compact row costs, and each cell in it, in dense columns.
  const bool eager = storage == Storage::eagerly_compact;
  const Index row_cost = eager ? 0 : 64, cell_cost = eager ? 5 : 9;
  const Index size = std::ssize(rows), sampled = std::min<Index>(size / 8, 512);
  std::vector<Index> counts(x.cols);
  for (Index k = 0; k < sampled; ++k) {
    const Index row = rows[k * size / sampled];
    x.for_each_cell({row, row + 1},
                    [&](Index /*row*/, Index col, double value) { counts[col] += value != 0; });
  }
  // A column that is often not zero is dense, and so is centred.
  std::vector<std::int32_t> dense;
  Index cells = 0;
  for (std::int32_t j = 0; j < x.cols; ++j) {
    if (4 * counts[j] > sampled) {
      dense.push_back(j);
    } else {
      cells += counts[j];
    }
  }
  const Index sparse = x.cols - std::ssize(dense);
  if (sparse >= kFewestSparse && cell_cost * cells <= (sparse - row_cost) * sampled) return dense;
  dense.resize(x.cols);
  std::iota(dense.begin(), dense.end(), 0);
  return dense;
}

}  // namespace raphson
