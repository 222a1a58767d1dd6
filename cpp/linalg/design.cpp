#include "linalg/design.hpp"

#include <numeric>

#include "parallel/interrupt.hpp"

namespace raphson {
namespace {

void take_rows(const Table& x, std::span<const std::int32_t> taken, double* out) {
  constexpr Index kRowsAhead = 24;
  const Index count = std::ssize(taken), cols = x.cols;
  const std::int32_t* rows = taken.data();
  x.visit([&](auto cells) {
    if (x.is_column_major()) {
      for (Index j = 0; j < cols; ++j) {
        for (Index i = 0; i < count; ++i) out[i * cols + j] = cells(rows[i], j);
      }
      return;
    }
    for (Index i = 0; i < count && cols > 0; ++i) {
      const Index next = rows[std::min(i + kRowsAhead, count - 1)];
      __builtin_prefetch(cells.address(next, 0));
      __builtin_prefetch(cells.address(next, cols - 1));
      for (Index j = 0; j < cols; ++j) out[i * cols + j] = cells(rows[i], j);
    }
  });
}

}  // namespace

Design DesignCopy::take(const Design& x, std::span<const std::int32_t> rows) {
  const Index count = std::ssize(rows);
  dense_.reset(count * x.dense.cols);
  take_rows(x.dense, rows, dense_.data());
  starts_.assign(x.is_dense() ? 0 : count + 1, 0);
  columns_.clear();
  values_.clear();
  for (Index i = 0; i < count && !x.is_dense(); ++i) {
    for (auto [k, end] = x.stored(rows[i]); k < end; ++k) {
      columns_.push_back(x.columns[k]);
      values_.push_back(x.values[k]);
    }
    starts_[i + 1] = std::ssize(values_);
  }
  return view(count, x.cols, x.dense_columns);
}

Design DesignCopy::regroup(const Design& x, std::span<const std::int32_t> dense_columns) {
  const Index width = std::ssize(dense_columns);
  std::vector<std::int32_t> slots(x.cols, -1);
  for (std::int32_t j = 0; j < width; ++j) slots[dense_columns[j]] = j;
  dense_.assign(x.rows * width, 0.0);
  starts_.assign(width == x.cols ? 0 : x.rows + 1, 0);
  columns_.clear();
  values_.clear();
  const Chunks chunks(x.rows, 4096, 1024);
  for (Index chunk = 0; chunk < chunks.count(); ++chunk) {
    poll_interrupt(chunks[chunk].size() * x.cols);
    x.for_each_cell(chunks[chunk], [&, slots = slots.data()](Index row, Index col, double value) {
      if (value == 0) return;
      if (slots[col] >= 0) return void(dense_[row * width + slots[col]] = value);
      columns_.push_back(static_cast<std::int32_t>(col));
      values_.push_back(value);
      ++starts_[row + 1];
    });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  return view(x.rows, x.cols, dense_columns);
}

Design DesignCopy::view(Index rows, Index cols, std::span<const std::int32_t> dense_columns) const {
  constexpr Index kCell = sizeof(double);
  const Index width = starts_.empty() ? cols : std::ssize(dense_columns);
  const auto* cells = reinterpret_cast<const std::byte*>(dense_.data());
  Design design(Table{cells, Table::Type::float64, rows, width, width * kCell, kCell});
  if (starts_.empty()) return design;
  design.cols = cols;
  design.dense_columns = dense_columns;
  design.starts = starts_.data();
  design.columns = columns_.data();
  design.values = values_.data();
  return design;
}

}  // namespace raphson
