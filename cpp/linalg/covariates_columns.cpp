// Changing some columns of Covariates and keeping the rest.
#include "linalg/covariates.hpp"

namespace raphson {
namespace {

// Copies x's given rows to `out`, whose rows are `stride` apart. `ahead` are the rows that come next.
template <class T>
void copy_rows(Table::Cells<T> cells, Index cols, std::span<const std::int32_t> rows,
               std::span<const std::int32_t> ahead, double* __restrict out, Index stride) {
  if (cells.col_stride != sizeof(T)) {
    for (Index j = 0; j < cols; ++j) {
      for (Index i = 0; i < std::ssize(rows); ++i) out[i * stride + j] = cells(rows[i], j);
    }
    return;
  }
  for (Index i = 0; i < std::ssize(rows); ++i, out += stride) {
    if (i < std::ssize(ahead)) {
      for (Index j = 0; j < cols; j += kCacheLine / sizeof(T))
        __builtin_prefetch(cells.address(ahead[i], j), 0, 2);
      __builtin_prefetch(cells.address(ahead[i], cols - 1), 0, 2);
    }
    // Loops of a fixed length become vector conversions. The last overlaps the one before it.
    constexpr Index kRun = 8;
    for (Index j = 0; j < cols && cols >= kRun; j += kRun) {
      const Index at = std::min(j, cols - kRun);
      T values[kRun];
      std::memcpy(values, cells.address(rows[i], at), sizeof values);
      for (Index k = 0; k < kRun; ++k) out[at + k] = static_cast<double>(values[k]);
    }
    for (Index j = 0; j < cols && cols < kRun; ++j) out[j] = cells(rows[i], j);
  }
}

// Centres a Pack of columns in `rows` rows, the first `counted` of which widen `spread`. A value that is not
// finite makes `faults` NaN.
void centre_rows(double* values, Index stride, Index rows, Index counted, Pack centre, double* spread,
                 double* faults) {
  Pack widest = Pack::load(spread), fault = Pack::load(faults);
  for (Index i = 0; i < rows; ++i, values += stride) {
    const Pack value = Pack::load(values) - centre;
    value.store(values);
    fault = Pack(Eigen::internal::por(fault.lanes, (value * 0.0).lanes));  // a sum would wait for each row
    if (i < counted) widest = max(widest, abs(value));
  }
  widest.store(spread);
  fault.store(faults);
}

}  // namespace

void Covariates::widen(const Covariates& from, Index spare) {
  const Index kept = from.cols(), width = kept + spare;
  rows_ = from.rows_;
  values_.reset(rows_ * width);
  // Each row's last Pack runs into the next row, which then overwrites it.
  const double* source = from.values_.data();
  double* target = values_.data();
  for (Index i = 0, rows = rows_; i < rows; ++i, source += kept, target += width) {
    for (Index j = 0; j < width; j += Pack::kSize) {
      const Mask is_kept = Pack::ramp(static_cast<double>(j)) < static_cast<double>(kept);
      select(is_kept, Pack::load(source + std::min(j, kept)), 0.0).store(target + j);
    }
  }
  centre_.setZero(width);
  spread_.setZero(width);
  centre_.head(kept) = from.centre_;
  spread_.head(kept) = from.spread_;
}

void Covariates::replace(Index first, const Table& x, std::span<const std::int32_t> order, Index active,
                         const std::function<void(const RowBlock&, Index)>& inspect) {
  const Index width = cols();
  find_centre(first, x, order.first(active));
  // Whole Packs are centred: in the lanes of other columns, by zero.
  worker_spreads_.setZero(width, 3);
  auto centre = worker_spreads_.col(0), spread = worker_spreads_.col(1), faults = worker_spreads_.col(2);
  centre.segment(first, x.cols) = centre_.segment(first, x.cols);
  x.visit([&](auto cells) {
    for_each_block({0, rows_}, [&](Range block) {
      double* rows = &values_[block.begin * width];
      copy_rows(cells, x.cols, order.subspan(block.begin, block.size()), order.subspan(block.end),
                rows + first, width);
      inspect({rows + first, block.size(), x.cols, width}, block.begin);
      for (Index j = first - first % Pack::kSize; j < first + x.cols; j += Pack::kSize) {
        centre_rows(rows + j, width, block.size(), active - block.begin, Pack::load(&centre[j]), &spread[j],
                    &faults[j]);
      }
    });
  });
  for (Index j = first; j < first + x.cols; ++j) {
    spread_[j] = spread[j] + faults[j];
    flatten_if_constant(j);
    if (is_usable_spread(spread_[j])) continue;
    spread_[j] = kNaN;
    for (Index i = 0; i < rows_; ++i) values_[i * width + j] = 0;
  }
}

void Covariates::replace_last(const Covariates& from, Index col) {
  const Index width = cols(), from_width = from.cols(), rows = rows_;
  const double* source = from.values_.data() + col;
  double* target = values_.data() + width - 1;
  for (Index i = 0; i < rows; ++i) target[i * width] = source[i * from_width];
  centre_[width - 1] = from.centre_[col];
  spread_[width - 1] = from.spread_[col];
}

}  // namespace raphson
