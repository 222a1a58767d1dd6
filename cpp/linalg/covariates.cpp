#include "linalg/covariates.hpp"

#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "linalg/median.hpp"

namespace raphson {
namespace {

constexpr Index kLookAhead = 32;  // rows to prefetch, since one order or the other is random in memory

template <class T>
[[gnu::always_inline]] inline Pack load_cells(Table::Cells<T> cells, Index row, Index col) {
  if (std::is_same_v<T, double> && cells.col_stride == sizeof(double))
    return Pack::load(reinterpret_cast<const double*>(cells.address(row, col)));
  return [&]<Index... k>(std::integer_sequence<Index, k...>) {
    return Pack(Pack::Register{cells(row, col + k)...});
  }(std::make_integer_sequence<Index, Pack::kSize>());
}

// Copies centred rows of x, and widens `spread` by those that count. Few do widen it, and a branch for them
// is quicker than a store for each.
struct RowCopier {
  template <class T>
  [[gnu::always_inline]] void operator()(Table::Cells<T> cells, Index row, double* __restrict out,
                                         bool counts) const {
    for (Index j = 0; j < cols && cols < Pack::kSize; ++j) {
      out[j] = cells(row, j) - centre[j];
      if (std::abs(out[j]) > spread[j] && counts) spread[j] = std::abs(out[j]);
    }
    for (Index next = 0; next < cols && cols >= Pack::kSize; next += Pack::kSize) {
      const Index j = std::min(next, cols - Pack::kSize);  // the last Pack overlaps the one before it
      const Pack value = load_cells(cells, row, j) - Pack::load(centre + j), widest = Pack::load(spread + j);
      value.store(out + j);
      if ((abs(value) > widest).any() && counts) max(widest, abs(value)).store(spread + j);
    }
  }

  Index cols;
  const double* centre;
  double* spread;
};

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

void write_central_row(const Table& x, std::span<const std::int32_t> rows, double* out) {
  x.visit([&](auto cells) {
    for (Index j = 0; j < x.cols && !rows.empty(); ++j)
      out[j] = median_of_seven(std::ssize(rows), [&](Index k) { return cells(rows[k], j); });
  });
}

void Covariates::assign(const Design& x, std::span<const std::int32_t> order, Index active, Team& team,
                        Storage storage) {
  std::vector<std::int32_t> dense_columns(x.is_dense() ? 0 : x.cols);
  std::iota(dense_columns.begin(), dense_columns.end(), 0);
  const bool choosing = storage != Storage::dense && may_compress(active, x.cols);
  if (choosing) dense_columns = choose_dense_columns(x, order.first(active), storage);
  const bool as_it_is = x.is_dense() ? !choosing || std::ssize(dense_columns) == x.cols
                                     : std::ranges::equal(dense_columns, x.dense_columns);
  DesignCopy copy;
  const Design grouped = as_it_is ? x : copy.regroup(x, dense_columns);
  assign_dense(grouped.dense, order, active, team);
  if (width_ < x.cols) add_sparse(grouped, order, active, team);
  for (Index j = 0; j < x.cols; ++j) {
    if (!is_usable_spread(spread_[j])) {
      throw std::invalid_argument("X: the values in column " + std::to_string(j) +
                                  " vary by more than 1e140 or less than 1e-140; change its units");
    }
  }
}

void Covariates::assign_dense(const Table& x, std::span<const std::int32_t> order, Index active, Team& team) {
  rows_ = std::ssize(order);
  width_ = x.cols;
  values_.reset(rows_ * x.cols);
  centre_.setZero(x.cols);
  write_central_row(x, order.first(active), centre_.data());
  // Apart, so that workers share no cache line.
  worker_spreads_.setZero(x.cols + kCacheLine, team.size());
  // Gathering a row from a large column-major table would miss the cache in every cell.
  if (x.is_column_major() && rows_ * x.cols > 50'000 && 4 * rows_ > x.rows) {
    scatter(x, order, active, team);
  } else if (x.cols > 0) {
    gather(x, order, active, team);
  }
  spread_ = worker_spreads_.topRows(x.cols).rowwise().maxCoeff();
  for (Index j = 0; j < x.cols; ++j) flatten_if_constant(j);
}

void Covariates::add_sparse(const Design& x, std::span<const std::int32_t> order, Index active, Team& team) {
  sparse_.assign(x, order, team);
  for (Vector* values : {&centre_, &spread_}) {
    const Vector dense = std::exchange(*values, Vector::Zero(x.cols));
    for (Index j = 0; j < width_; ++j) (*values)[x.place(j)] = dense[j];
  }
  is_indicator_.assign(x.cols, true);
  for (const auto& cell : sparse_.cells) {
    if (cell.value != 1) is_indicator_[cell.col] = false;
  }
  for (const auto& cell : sparse_.of({0, active}))
    spread_[cell.col] = std::max(spread_[cell.col], std::abs(cell.value));
}

void Covariates::whiten(const Covariates& from, const Matrix& factor, Index active) {
  rows_ = from.rows_;
  width_ = from.cols();
  values_.reset(rows_ * width_);
  for (Index i = 0; i < rows_; ++i) Vector::Map(&values_[i * width_], width_) = from.row(i);
  centre_.setZero(from.cols());
  Eigen::Map<Matrix> transposed(values_.data(), cols(), rows_);
  factor.triangularView<Eigen::Lower>().solveInPlace(transposed);
  spread_ = transposed.leftCols(active).cwiseAbs().rowwise().maxCoeff();
}

Vector Covariates::narrow_spreads(std::span<const Index> bounds) const {
  constexpr double kNarrow = 1e-3, kConstant = 1e-11;
  const auto row = [&](Index i) { return Vector::Map(values_.data() + i * width_, width_); };
  Vector within = Vector::Zero(width_);
  for (Index group = 1; group < std::ssize(bounds); ++group) {
    for (Index first = bounds[group - 1], i = first; i < bounds[group]; ++i)
      within = within.cwiseMax((row(i) - row(first)).cwiseAbs());
  }
  for (Index j = 0; j < width_; ++j) {
    const double whole = spread_[place(j)], size = whole + std::abs(centre_[place(j)]);
    const bool narrow = within[j] < kNarrow * whole && within[j] > kConstant * size;
    if (!narrow) within[j] = 0;
  }
  return within;
}

void Covariates::centre_groups(std::span<const Index> bounds, const Vector& narrow_spreads) {
  for (Index j = 0; j < width_; ++j) {
    if (narrow_spreads[j] == 0) continue;
    spread_[place(j)] = narrow_spreads[j];
    for (Index group = 1; group < std::ssize(bounds); ++group) {
      for (Index first = bounds[group - 1], i = bounds[group] - 1; i >= first; --i)
        values_[i * width_ + j] -= values_[first * width_ + j];
    }
  }
}

void Covariates::widen(const Covariates& from, Index spare) {
  const Index kept = from.cols(), width = kept + spare;
  rows_ = from.rows_;
  width_ = width;
  values_.reset(rows_ * width);
  // Each row's last Pack runs into the next row, which then overwrites it.
  double* target = values_.data();
  for (Index i = 0, rows = rows_; i < rows; ++i, target += width) {
    const double* source = from.row(i).data();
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
  write_central_row(x, order.first(active), centre_.data() + first);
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

double Covariates::reach(Index col) const {
  std::vector<double> distances;
  const auto note = [&](double value) {
    if (value != 0) distances.push_back(std::abs(value));
  };
  const auto& places = sparse_.dense_columns;
  const Index slot = is_compact() ? std::ranges::find(places, col) - places.begin() : col;
  if (slot < width_) {
    for (Index i = 0; i < rows_; ++i) note(values_[i * width_ + slot]);
  } else if (!is_indicator_[col]) {
    for (const auto& cell : sparse_.cells) note(cell.col == col ? cell.value : 0);
  }
  if (distances.empty()) return 1;
  const auto median = distances.begin() + (std::ssize(distances) - 1) / 2;
  std::ranges::nth_element(distances, median);
  return std::min(spread_[col] / *median, 1e300);
}

void Covariates::flatten_if_constant(Index col) {
  const bool only_rounding =
      spread_[col] > 0 && spread_[col] < std::min(1.0, kRounding * std::abs(centre_[col]));
  for (Index i = 0; only_rounding && i < rows_; ++i) {
    double& value = values_[i * cols() + col];
    if (std::abs(value) <= spread_[col]) value = 0;
  }
  if (only_rounding) spread_[col] = 0;
}

void Covariates::gather(const Table& x, std::span<const std::int32_t> order, Index active, Team& team) {
  const Chunks chunks(rows_, 32768 / x.cols, 1024);
  const Index cols_per_line = std::max<Index>(1, kCacheLine / std::max<Index>(1, std::abs(x.col_stride)));
  const Index prefetched = rows_ * x.cols > 50'000 ? rows_ - kLookAhead : 0;
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    x.visit([&](auto cells) {
      const Index cols = x.cols;
      double* values = values_.data();
      const RowCopier copy{cols, centre_.data(), worker_spreads_.col(worker).data()};
      const auto [begin, end] = chunks[chunk];
      for (Index i = begin; i < end; ++i) {
        if (i < prefetched) {
          const Index next = order[i + kLookAhead];
          for (Index j = 0; j < cols; j += cols_per_line) __builtin_prefetch(cells.address(next, j));
          __builtin_prefetch(cells.address(next, cols - 1));
        }
        copy(cells, order[i], values + i * cols, i < active);
      }
    });
  });
}

void Covariates::scatter(const Table& x, std::span<const std::int32_t> order, Index active, Team& team) {
  Buffer<std::int32_t> position;  // where each of x's rows first appears
  position.assign(x.rows, -1);
  for (Index i = rows_ - 1; i >= 0; --i) position[order[i]] = static_cast<std::int32_t>(i);

  touch_pages(values_.data(), values_.size(), team);
  const Chunks sources(x.rows, std::max<Index>(512, 32768 / x.cols), 1024);
  team.for_each(sources.count(), [&](Index chunk, int worker) {
    x.visit([&](auto cells) {
      const Index cols = x.cols;
      double* values = values_.data();
      const RowCopier copy{cols, centre_.data(), worker_spreads_.col(worker).data()};
      const auto [begin, end] = sources[chunk];
      for (Index row = begin; row < end; ++row) {
        if (const Index next = row + kLookAhead; next < end && position[next] >= 0) {
          double* out = values + position[next] * cols;
          for (Index j = 0; j < cols; j += 8) __builtin_prefetch(out + j, 1);
          __builtin_prefetch(out + cols - 1, 1);
          for (Index j = row % 8; j < cols; j += 8) __builtin_prefetch(cells.address(next, j));
        }
        if (position[row] >= 0) copy(cells, row, values + position[row] * cols, position[row] < active);
      }
    });
  });

  const Chunks repeats(rows_, 8192);
  team.for_each(repeats.count(), [&](Index chunk, int /*worker*/) {
    const auto [begin, end] = repeats[chunk];
    for (Index i = begin; i < end; ++i) {
      const Index first = position[order[i]];
      if (first != i) std::copy_n(&values_[first * x.cols], x.cols, &values_[i * x.cols]);
    }
  });
}

void Covariates::restore(std::span<const std::int32_t> order, Eigen::Ref<RowMatrix> out) const {
  for (Index i = 0; i < rows_; ++i) out.row(order[i]) = (row(i) + centre_).transpose();
}

Design Covariates::restore(std::span<const std::int32_t> order, Index rows, DesignCopy& out) const {
  out.dense_.reset(rows * width_);
  auto dense = RowMatrix::Map(out.dense_.data(), rows, width_);
  out.starts_.assign(is_compact() ? rows + 1 : 0, 0);
  if (!is_compact()) {
    restore(order, dense);
    return out.view(rows, cols(), {});
  }
  const Eigen::RowVectorXd centre = centre_(sparse_.dense_columns);
  for (Index i = 0; i < rows_; ++i) {
    dense.row(order[i]) = Eigen::RowVectorXd::Map(&values_[i * width_], width_) + centre;
    out.starts_[order[i] + 1] = std::ssize(sparse_.of({i, i + 1}));
  }
  std::partial_sum(out.starts_.begin(), out.starts_.end(), out.starts_.begin());
  out.columns_.resize(out.starts_.back());
  out.values_.resize(out.starts_.back());
  for (Index k = 0; const auto [i, col, value] : sparse_.cells) {
    const Index at = out.starts_[order[i]] + k++ - sparse_.starts[i];
    out.columns_[at] = col;
    out.values_[at] = value;
  }
  return out.view(rows, cols(), sparse_.dense_columns);
}

}  // namespace raphson
