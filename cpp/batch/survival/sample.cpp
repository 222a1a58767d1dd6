#include "batch/survival/sample.hpp"

namespace raphson::batch {
namespace {

template <class T>
std::span<const T> take(std::span<const T> column, Positions rows, Buffer<T>& taken) {
  if (column.empty()) return {};
  taken.reset(std::ssize(rows));
  std::ranges::transform(rows, taken.data(), [column](std::int32_t row) { return column[row]; });
  return {taken.data(), rows.size()};
}

}  // namespace

Sample Sample::slice(Range range) const {
  Sample part = *this;
  const auto cut = [&](auto& column) {
    if (!column.empty()) column = column.subspan(range.begin, range.size());
  };
  cut(part.rows.event);
  for (auto* column :
       {&part.rows.time, &part.rows.entry, &part.rows.upper, &part.rows.weights, &part.rows.offset})
    cut(*column);
  part.x.data += range.begin * x.row_stride;
  part.x.rows = range.size();
  // The sort hides the wait for a small group's covariates.
  constexpr Index kLine = 64, kMostBytes = 1 << 16;
  const Index bytes = x.row_stride > x.col_stride ? std::min(part.x.rows * x.row_stride, kMostBytes) : 0;
  for (Index at = 0; at < bytes; at += kLine) __builtin_prefetch(part.x.data + at, 0, 2);
  return part;
}

const Sample& Subset::assign(const Sample& whole, Positions rows, Positions new_strata) {
  const parametric::Columns& from = whole.rows;
  rows_.assign(rows.begin(), rows.end());
  if (!from.weights.empty()) std::erase_if(rows_, [&](std::int32_t row) { return from.weights[row] == 0; });

  parametric::Columns& to = sample_.rows;
  sample_.x = gather(whole.x);
  to.time = take(from.time, rows_, time_);
  to.event = take(from.event, rows_, event_);
  to.entry = take(from.entry, rows_, entry_);
  to.upper = take(from.upper, rows_, upper_);
  to.weights = take(from.weights, rows_, weights_);
  to.offset = take(from.offset, rows_, offset_);
  to.stratum = strata_.recode(from.stratum, from.strata, rows_, new_strata);
  to.strata = std::max<Index>(1, std::ssize(strata_.origins));
  sample_.strata_origins = strata_.origins;
  sample_.cluster = clusters_.recode(whole.cluster, whole.clusters, rows_, {});
  sample_.clusters = std::max<Index>(1, std::ssize(clusters_.origins));
  return sample_;
}

Table Subset::gather(const Table& x) {
  constexpr Index kCell = sizeof(double), kLookAhead = 24;
  const Index count = std::ssize(rows_), cols = x.cols;
  const std::int32_t* rows = rows_.data();
  x_.reset(count * cols);
  double* out = x_.data();
  x.visit([&](auto cells) {
    if (x.is_column_major()) {
      for (Index j = 0; j < cols; ++j) {
        for (Index i = 0; i < count; ++i) out[i * cols + j] = cells(rows[i], j);
      }
      return;
    }
    for (Index i = 0; i < count && cols > 0; ++i) {
      const Index next = rows[std::min(i + kLookAhead, count - 1)];
      __builtin_prefetch(cells.address(next, 0));
      __builtin_prefetch(cells.address(next, cols - 1));
      for (Index j = 0; j < cols; ++j) out[i * cols + j] = cells(rows[i], j);
    }
  });
  return {reinterpret_cast<const std::byte*>(out), Table::Type::float64, count, cols, cols * kCell, kCell};
}

Positions Subset::Recoder::recode(Positions codes, Index count, Positions rows, Positions breaks) {
  origins.clear();
  if (codes.empty()) return {};
  numbers.resize(count, -1);
  recoded.resize(rows.size());
  auto next_break = breaks.begin();
  Index lowest = 0;  // numbers below it were given before the last break
  for (Index i = 0; i < std::ssize(rows); ++i) {
    for (; next_break != breaks.end() && *next_break == i; ++next_break) lowest = std::ssize(origins);
    std::int32_t& number = numbers[codes[rows[i]]];
    if (number < lowest) {
      number = static_cast<std::int32_t>(origins.size());
      origins.push_back(codes[rows[i]]);
    }
    recoded[i] = number;
  }
  for (const std::int32_t code : origins) numbers[code] = -1;
  return recoded;
}

}  // namespace raphson::batch
