#include "regression/sample.hpp"

#include <numeric>

namespace raphson {
namespace {

template <class T>
std::span<const T> take(std::span<const T> column, Positions rows, Buffer<T>& taken) {
  if (column.empty()) return {};
  taken.reset(std::ssize(rows));
  std::ranges::transform(rows, taken.data(), [column](std::int32_t row) { return column[row]; });
  return {taken.data(), rows.size()};
}

template <class T>
std::span<const T> cut(std::span<const T> column, Range range) {
  return column.empty() ? column : column.subspan(range.begin, range.size());
}

}  // namespace

std::span<const double> Response::operator[](std::string_view name) const {
  const auto found = std::ranges::find(further, name, &Column::name);
  return found == further.end() ? std::span<const double>() : found->values;
}

Response Response::slice(Range range) const {
  Response part{cut(y, range), cut(event, range), further};
  for (Column& column : part.further) column.values = cut(column.values, range);
  return part;
}

Sample Sample::slice(Range range) const {
  Sample part = *this;
  part.response = response.slice(range);
  part.weights = cut(weights, range);
  part.offset = cut(offset, range);
  part.x = x.slice(range);
  const Table& dense = part.x.dense;
  // The sort hides the wait for a small group's covariates.
  constexpr Index kLine = 64, kMostBytes = 1 << 16;
  const Index bytes =
      dense.row_stride > dense.col_stride ? std::min(dense.rows * dense.row_stride, kMostBytes) : 0;
  for (Index at = 0; at < bytes; at += kLine) __builtin_prefetch(dense.data + at, 0, 2);
  return part;
}

const Sample& Subset::assign(const Sample& whole, Positions rows, Positions new_strata) {
  rows_.assign(rows.begin(), rows.end());
  if (!whole.weights.empty()) std::erase_if(rows_, [&](std::int32_t row) { return whole.weights[row] == 0; });

  sample_.x = x_.take(whole.x, rows_);
  Response& response = sample_.response = whole.response;
  response.y = take(response.y, rows_, y_);
  response.event = take(response.event, rows_, event_);
  further_.resize(response.further.size());
  for (std::size_t k = 0; k < further_.size(); ++k)
    response.further[k].values = take(response.further[k].values, rows_, further_[k]);
  sample_.weights = take(whole.weights, rows_, weights_);
  sample_.offset = take(whole.offset, rows_, offset_);
  sample_.stratum = strata_.recode(whole.stratum, whole.strata, rows_, new_strata);
  sample_.strata = std::max<Index>(1, std::ssize(strata_.origins));
  sample_.strata_origins = strata_.origins;
  sample_.cluster = clusters_.recode(whole.cluster, whole.clusters, rows_, {});
  sample_.clusters = std::max<Index>(1, std::ssize(clusters_.origins));
  return sample_;
}

// The kth copy of a row belongs to the kth copy of its cluster.
const Sample& Subset::separate_copies() {
  std::vector<std::int32_t>& codes = clusters_.recoded;
  if (sample_.cluster.empty()) return sample_;
  std::vector<std::int32_t> copies(std::ranges::max(rows_) + 1), firsts(sample_.clusters + 1);
  for (std::size_t i = 0; i < rows_.size(); ++i) firsts[codes[i] + 1] = ++copies[rows_[i]];
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  for (std::size_t i = 0; i < rows_.size(); ++i) codes[i] = firsts[codes[i] + 1] - copies[rows_[i]]--;
  sample_.clusters = firsts.back();
  return sample_;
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

}  // namespace raphson
