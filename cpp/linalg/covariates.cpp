#include "linalg/covariates.hpp"

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace raphson {
namespace {

constexpr Index kLookAhead = 16;  // rows to prefetch, since one order or the other is random in memory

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

}  // namespace

void Covariates::assign(const Table& x, std::span<const std::int32_t> order, Index active, Team& team) {
  rows_ = std::ssize(order);
  values_.reset(rows_ * x.cols);
  centre_.setZero(x.cols);
  find_centre(0, x, order.first(active));
  // Apart, so that workers share no cache line.
  worker_spreads_.setZero(x.cols + kCacheLine, team.size());
  // Gathering a row from a large column-major table would miss the cache in every cell.
  if (x.is_column_major() && rows_ * x.cols > 50'000 && 4 * rows_ > x.rows) {
    scatter(x, order, active, team);
  } else if (x.cols > 0) {
    gather(x, order, active, team);
  }
  spread_ = worker_spreads_.topRows(x.cols).rowwise().maxCoeff();
  for (Index j = 0; j < x.cols; ++j) {
    flatten_if_constant(j);
    if (!is_usable_spread(spread_[j])) {
      throw std::invalid_argument("X: the values in column " + std::to_string(j) +
                                  " vary by more than 1e140 or less than 1e-140; change its units");
    }
  }
}

void Covariates::whiten(const Covariates& from, const Matrix& factor, Index active) {
  rows_ = from.rows_;
  values_ = from.values_;
  centre_.setZero(from.cols());
  Eigen::Map<Matrix> transposed(values_.data(), cols(), rows_);
  factor.triangularView<Eigen::Lower>().solveInPlace(transposed);
  spread_ = transposed.leftCols(active).cwiseAbs().rowwise().maxCoeff();
}

double Covariates::reach(Index col) const {
  std::vector<double> distances;
  for (Index i = 0; i < rows_; ++i) {
    if (const double distance = std::abs(row(i)[col]); distance > 0) distances.push_back(distance);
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

void Covariates::find_centre(Index first, const Table& x, std::span<const std::int32_t> active) {
  if (active.empty()) return;
  x.visit([&](auto cells) {
    constexpr Index kSample = 7;
    for (Index j = 0; j < x.cols; ++j) {
      std::array<double, kSample> sorted;
      for (Index k = 0; k < kSample; ++k) {
        // Insertion by min and max has no branch to mispredict.
        double value = cells(active[(2 * k + 1) * std::ssize(active) / (2 * kSample)], j);
        for (Index i = 0; i < k; ++i) {
          const double low = std::min(sorted[i], value);
          value = std::max(sorted[i], value);
          sorted[i] = low;
        }
        sorted[k] = value;
      }
      centre_[first + j] = sorted[kSample / 2];
    }
  });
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
  Buffer<std::int32_t> place;  // where each of x's rows first appears
  place.assign(x.rows, -1);
  for (Index i = rows_ - 1; i >= 0; --i) place[order[i]] = static_cast<std::int32_t>(i);

  touch_pages(values_.data(), values_.size(), team);
  const Chunks sources(x.rows, std::max<Index>(512, 32768 / x.cols), 1024);
  team.for_each(sources.count(), [&](Index chunk, int worker) {
    x.visit([&](auto cells) {
      const Index cols = x.cols;
      double* values = values_.data();
      const RowCopier copy{cols, centre_.data(), worker_spreads_.col(worker).data()};
      const auto [begin, end] = sources[chunk];
      for (Index row = begin; row < end; ++row) {
        if (const Index next = row + kLookAhead; next < end && place[next] >= 0) {
          double* out = values + place[next] * cols;
          for (Index j = 0; j < cols; j += 8) __builtin_prefetch(out + j, 1);
          __builtin_prefetch(out + cols - 1, 1);
          for (Index j = row % 8; j < cols; j += 8) __builtin_prefetch(cells.address(next, j));
        }
        if (place[row] >= 0) copy(cells, row, values + place[row] * cols, place[row] < active);
      }
    });
  });

  const Chunks repeats(rows_, 8192);
  team.for_each(repeats.count(), [&](Index chunk, int /*worker*/) {
    const auto [begin, end] = repeats[chunk];
    for (Index i = begin; i < end; ++i) {
      const Index first = place[order[i]];
      if (first != i) std::copy_n(&values_[first * x.cols], x.cols, &values_[i * x.cols]);
    }
  });
}

void Covariates::restore(std::span<const std::int32_t> order, Eigen::Ref<RowMatrix> out) const {
  for (Index i = 0; i < rows_; ++i) out.row(order[i]) = (row(i) + centre_).transpose();
}

}  // namespace raphson
