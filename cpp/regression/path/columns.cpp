#include "regression/path/columns.hpp"

#include <array>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "linalg/covariates.hpp"
#include "linalg/pack.hpp"
#include "parallel/interrupt.hpp"

namespace raphson::path {
namespace {

// A tile of three columns by four vectors fills the registers, and a block of its rows stays in cache.
constexpr Index kTileColumns = 3, kTileVectors = 4, kTileRows = 512;
using Tile = std::array<const double*, kTileColumns>;

// The compressed kernels take a row's elements of eight vectors as one.
using Eight = Eigen::Array<double, 8, 1>;
using One = Eigen::Array<double, 1, 1>;

// Calls work(i) for the Packs below `end`. Meanwhile it may fetch the `next` tile, a cache line at a time.
template <bool kFetches, class Work>
[[gnu::always_inline]] inline void for_each_pack(Index end, Tile next, const Work& work) {
  constexpr Index kLine = kCacheLine / sizeof(double);
  Index i = 0;
  for (; i + kLine <= end; i += kLine) {
#pragma GCC unroll 3
    for (const double* ahead : next) {
      if (kFetches) __builtin_prefetch(ahead + i, 0, 2);
    }
#pragma GCC unroll 4
    for (Index k = 0; k < kLine; k += Pack::kSize) work(i + k);
  }
  for (; i < end; i += Pack::kSize) work(i);
}

// sums[j][k] += x[j]' vectors[k]
template <int kCount>
void add_dots(const Tile& x, const Tile& next, double* const* vectors, Range rows, double* const* sums) {
  Pack totals[kTileColumns][kCount];
  const double* v[kCount];
#pragma GCC unroll 4
  for (int k = 0; k < kCount; ++k) {
    v[k] = vectors[k] + rows.begin;
    totals[0][k] = totals[1][k] = totals[2][k] = 0.0;
  }
  const Index size = rows.size(), packed = size - size % Pack::kSize;
  for_each_pack<(kCount > 1)>(packed, next, [&](Index i) __attribute__((always_inline)) {
    const Pack cells[] = {Pack::load(x[0] + i), Pack::load(x[1] + i), Pack::load(x[2] + i)};
#pragma GCC unroll 4
    for (int k = 0; k < kCount; ++k) {
      const Pack value = Pack::load(v[k] + i);
#pragma GCC unroll 3
      for (int j = 0; j < kTileColumns; ++j) totals[j][k] = fma(cells[j], value, totals[j][k]);
    }
  });
#pragma GCC unroll 12
  for (int cell = 0; cell < kTileColumns * kCount; ++cell) {
    const int j = cell / kCount, k = cell % kCount;
    double total = totals[j][k].sum();
    for (Index i = packed; i < size; ++i) total += x[j][i] * v[k][i];
    sums[j][k] += total;
  }
}

// vectors[k] += x[j] coef[j][k]
template <int kCount>
void add_multiples(const Tile& x, const Tile& next, double* const* vectors, Range rows, const Tile& coef) {
  Pack factors[kTileColumns][kCount];
  double* v[kCount];
#pragma GCC unroll 12
  for (int cell = 0; cell < kTileColumns * kCount; ++cell) {
    const int j = cell / kCount, k = cell % kCount;
    factors[j][k] = coef[j][k];
    v[k] = vectors[k] + rows.begin;
  }
  const double *x0 = x[0], *x1 = x[1], *x2 = x[2];
  const Index size = rows.size(), packed = size - size % Pack::kSize;
  for_each_pack<(kCount > 1)>(packed, next, [&](Index i) __attribute__((always_inline)) {
    const Pack cells[] = {Pack::load(x0 + i), Pack::load(x1 + i), Pack::load(x2 + i)};
#pragma GCC unroll 4
    for (int k = 0; k < kCount; ++k) {
      Pack sum = Pack::load(v[k] + i);
#pragma GCC unroll 3
      for (int j = 0; j < kTileColumns; ++j) sum = fma(cells[j], factors[j][k], sum);
      sum.store(v[k] + i);
    }
  });
  for (Index i = packed; i < size; ++i) {
    for (int k = 0; k < kCount; ++k) v[k][i] += x0[i] * coef[0][k] + x1[i] * coef[1][k] + x2[i] * coef[2][k];
  }
}

constexpr std::array kDots{&add_dots<1>, &add_dots<2>, &add_dots<3>, &add_dots<4>};
constexpr std::array kMultiples{&add_multiples<1>, &add_multiples<2>, &add_multiples<3>, &add_multiples<4>};

template <class Work>
void for_each_part(Range whole, Index size, const Work& work) {
  for (Index begin = whole.begin; begin < whole.end; begin += size)
    work(Range{begin, std::min(begin + size, whole.end)});
}

void prefetch_cells(const std::int32_t* rows) {
  for (Index line = 0; line < 3; ++line) __builtin_prefetch(rows + 16 * line);
}

// One of `count` parts of [0, size), cut at multiples of `grain`.
Range part_of(Index size, Index grain, Index part, Index count) {
  const Index grains = (size + grain - 1) / grain;
  return {std::min(size, grains * part / count * grain), std::min(size, grains * (part + 1) / count * grain)};
}

}  // namespace

void copy_by_columns(const Table& from, Positions order, std::byte* to, Team& team) {
  // Each tile reads and writes whole cache lines, on few enough pages.
  constexpr Index kHeight = 128;
  const Index width = from.is_column_major() ? 1 : 256, height = width == 1 ? from.rows : kHeight;
  const bool tall = from.rows > from.cols && width > 1;
  const Chunks chunks(tall ? from.rows : from.cols, 1024 / (width == 1 ? 256 : 1));
  from.visit([&]<class T>(Table::Cells<T> cells) {
    team.for_each(chunks.count(), [&, cells](Index chunk, int /*worker*/) {
      for_each_part(tall ? Range{0, from.cols} : chunks[chunk], width, [&](Range cols) {
        for_each_part(tall ? chunks[chunk] : Range{0, from.rows}, height, [&](Range rows) {
          const Index stride = cells.row_stride;
          const Positions own = order.subspan(rows.begin, rows.size());
          for (Index col = cols.begin; col < cols.end; ++col) {
            const std::byte* column = cells.address(0, col);
            std::byte* out = to + (col * from.rows + rows.begin) * sizeof(T);
#pragma GCC unroll 4
            for (const std::int32_t row : own) {
              std::memcpy(out, column + row * stride, sizeof(T));
              out += sizeof(T);
            }
          }
        });
      });
    });
  });
}

void compress_by_columns(std::span<const std::int64_t> starts, Positions columns,
                         std::span<const double> values, Positions order, std::span<std::int64_t> new_starts,
                         std::span<std::int32_t> new_rows, std::span<double> new_values) {
  std::ranges::fill(new_starts, 0);
  for (const std::int32_t col : columns) ++new_starts[col + 1];
  std::exclusive_scan(new_starts.begin(), new_starts.end(), new_starts.begin(), std::int64_t{0});
  for (Index row = 0; row < std::ssize(order); ++row) {
    for (Index cell = starts[order[row]]; cell < starts[order[row] + 1]; ++cell) {
      const std::int64_t place = new_starts[columns[cell] + 1]++;
      new_rows[place] = static_cast<std::int32_t>(row);
      if (!values.empty()) new_values[place] = values[cell];
    }
  }
}

// Some columns by their kind, as positions among them.
struct Standardised::Split {
  Split(const Columns& x, Positions columns) : columns(columns) {
    dense.reserve(columns.size());
    for (Index j = 0; j < std::ssize(columns); ++j) {
      if (columns[j] < x.cols()) (x.places[columns[j]] < 0 ? compressed : dense).push_back(j);
    }
  }

  Positions columns;
  std::vector<Index> dense, compressed;
};

Standardised::Standardised(const Columns& x, std::span<const double> weights, Team& team)
    : scales(Vector::Ones(x.cols() + 1)),
      x_(x),
      team_(team),
      shifts_(Vector::Zero(x.cols() + 1)),
      centres_(Vector::Constant(x.cols() + 1, -1)) {
  Vector shares = Vector::Ones(rows());
  if (!weights.empty()) shares = Vector::Map(weights.data(), rows());
  total_weight = shares.sum();
  shares /= total_weight;
  Index heaviest = 0;
  shares.maxCoeff(&heaviest);
  const Index counted = (shares.array() > 0).count();
  const Chunks chunks(cols(), (1 << 17) / rows());
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    for (auto [col, end] = chunks[chunk]; col < end; ++col) {
      if (x.places[col] < 0) {
        measure_compressed(col, shares.data(), counted);
      } else {
        measure_dense(col, shares.data(), heaviest);
      }
    }
  });
  // A band should give each column several cells.
  band_ = std::max<Index>(4096, 16 * rows() * cols() / std::max<Index>(1, std::ssize(x.cell_rows)));
}

// Distances from one of the column's own values lose few digits, and are zero if it is constant.
void Standardised::measure_dense(Index col, const double* weights, Index first) {
  alignas(64) double scratch[kTileRows];
  const double origin = *read(col, {first, first + 1}, scratch);
  double sum = 0, squares = 0;
  for_each_part({0, rows()}, kTileRows, [&](Range block) {
    const auto away = Eigen::ArrayXd::Map(read(col, block, scratch), block.size()) - origin;
    const auto weighted = away * Eigen::ArrayXd::Map(weights + block.begin, block.size());
    sum += weighted.sum();
    squares += (weighted * away).sum();
  });
  centres_[col] = origin + sum;
  set_scale(col, squares - sum * sum);
  if (std::abs(origin) > 100 * scales[col]) {
    shifts_[col] = origin;
    centres_[col] = sum;
  }
}

void Standardised::measure_compressed(Index col, const double* weights, Index counted) {
  const auto value = [&](Index cell) { return x_.values.empty() ? 1 : x_.values[cell]; };
  double weight = 0, sum = 0, squares = 0, last = 0;
  for (Index cell = x_.starts[col]; cell < x_.starts[col + 1]; ++cell) {
    const double share = weights[x_.cell_rows[cell]];
    weight += share;
    sum += share * value(cell);
    counted -= share > 0;
    last = share > 0 ? value(cell) : last;
  }
  const double origin = counted == 0 ? last : sum;
  double excess = 0;
  for (Index cell = x_.starts[col]; cell < x_.starts[col + 1]; ++cell) {
    const double away = value(cell) - origin, weighted = weights[x_.cell_rows[cell]] * away;
    excess += weighted;
    squares += weighted * away;
  }
  centres_[col] = sum;
  set_scale(col, squares + (counted == 0 ? -excess * excess : (1 - weight) * sum * sum));
}

void Standardised::set_scale(Index col, double variance) {
  const double deviation = std::sqrt(std::max(variance, 0.0));
  if (!is_usable_spread(deviation))
    throw std::invalid_argument("a column of X is too large or too small to be squared. Change its units");
  scales[col] = deviation > std::min(kRounding * std::abs(centres_[col]), 0.25) ? deviation : 0;
}

Index Standardised::cells(Positions columns) const {
  Index count = 0;
  for (const std::int32_t col : columns) count += col < cols() ? x_.cells(col) : 0;
  return count;
}

Index Standardised::tasks(Positions columns, Index vectors) const {
  if (team_.size() == 1) return 1;
  return std::clamp<Index>(cells(columns) * (vectors + 3) / 150'000, 1, team_.size());
}

const double* Standardised::read(Index col, Range rows, double* scratch) const {
  const Table& table = x_.dense;
  const std::byte* first = table.data + x_.places[col] * table.col_stride + rows.begin * table.row_stride;
  const double shift = shifts_[col];
  if (table.type == Table::Type::float64 && shift == 0) return reinterpret_cast<const double*>(first);
  table.visit([&]<class T>(Table::Cells<T>) {
    const T* cells = reinterpret_cast<const T*>(first);
    constexpr Index kRun = 16;  // a fixed count is what lets the compiler use vectors
    Index i = 0;
    for (; i + kRun <= rows.size(); i += kRun) {
#pragma GCC ivdep
      for (Index k = 0; k < kRun; ++k) scratch[i + k] = static_cast<double>(cells[i + k]) - shift;
    }
    for (; i < rows.size(); ++i) scratch[i] = static_cast<double>(cells[i]) - shift;
  });
  return scratch;
}

void Standardised::write(Index col, double* out) const {
  auto column = Eigen::ArrayXd::Map(out, rows());
  const double inverse = 1 / scales[col];
  if (col < cols() && x_.places[col] >= 0) {
    column = (Eigen::ArrayXd::Map(read(col, {0, rows()}, out), rows()) - centres_[col]) * inverse;
    return;
  }
  column.setConstant(-centres_[col] * inverse);
  if (col == cols()) return;
  for (Index cell = x_.starts[col]; cell < x_.starts[col + 1]; ++cell)
    out[x_.cell_rows[cell]] += (x_.values.empty() ? 1 : x_.values[cell]) * inverse;
}

namespace {

// Calls work(first, x, next) for the tiles of a `part` of the dense columns. The last is filled with repeats.
template <class Read>
auto tile_reader(const Table& table, Positions places, Positions columns, std::span<const Index> dense,
                 const Read& read) {
  return [=, &table](Range rows, const auto& work) {
    alignas(64) double scratch[kTileColumns][kTileRows];
    const auto column = [&](Index j) { return columns[dense[std::min(j, std::ssize(dense) - 1)]]; };
    for (Index first = 0; first < std::ssize(dense); first += kTileColumns) {
      Tile x, next;
      for (Index j = 0; j < kTileColumns; ++j) {
        x[j] = read(column(first + j), rows, scratch[j]);
        next[j] =
            reinterpret_cast<const double*>(table.data + rows.begin * table.row_stride +
                                            places[column(first + kTileColumns + j)] * table.col_stride);
      }
      work(first, x, next);
    }
  };
}

}  // namespace

void Standardised::multiply_dense(const Split& split, const RowMatrix& coef, Vectors out, Range rows) const {
  const auto for_each_tile = tile_reader(x_.dense, x_.places, split.columns, split.dense,
                                         [this](auto... arguments) { return read(arguments...); });
  const std::array<double, kTileVectors> zeros{};
  for_each_part(rows, kTileRows / 2, [&](Range block) {
    poll_interrupt(block.size() * std::ssize(split.dense));
    for_each_tile(block, [&](Index first, const Tile& x, const Tile& next) {
      for_each_part({0, std::ssize(out)}, kTileVectors, [&](Range some) {
        Tile factors;
        for (Index j = 0; j < kTileColumns; ++j) {
          const bool real = first + j < std::ssize(split.dense);
          factors[j] = real ? &coef(split.dense[first + j], some.begin) : zeros.data();
        }
        kMultiples[some.size() - 1](x, next, &out[some.begin], block, factors);
      });
    });
  });
}

void Standardised::correlate_dense(const Split& split, Range part, Vectors vectors, RowMatrix& sums) const {
  const auto dense = std::span(split.dense).subspan(part.begin, part.size());
  const auto for_each_tile = tile_reader(x_.dense, x_.places, split.columns, dense,
                                         [this](auto... arguments) { return read(arguments...); });
  std::array<double, kTileVectors> unused{};
  for_each_part({0, rows()}, kTileRows, [&](Range block) {
    poll_interrupt(block.size() * part.size());
    for_each_tile(block, [&](Index first, const Tile& x, const Tile& next) {
      for_each_part({0, std::ssize(vectors)}, kTileVectors, [&](Range some) {
        std::array<double*, kTileColumns> out{};
        for (Index j = 0; j < kTileColumns; ++j)
          out[j] = first + j < part.size() ? &sums(dense[first + j], some.begin) : unused.data();
        kDots[some.size() - 1](x, next, &vectors[some.begin], block, out.data());
      });
    });
  });
}

template <class Lanes>
void Standardised::multiply_compressed(const Split& split, const RowMatrix& coef, Vectors out,
                                       Range rows) const {
  const std::int32_t* cell_rows = x_.cell_rows.data();
  const double* values = x_.values.empty() ? nullptr : x_.values.data();
  std::vector<Lanes> band(std::min(band_, rows.size()));
  for_each_part({0, std::ssize(out)}, Lanes::SizeAtCompileTime, [&](Range some) {
    std::vector<Range> unread;
    for (const Index j : split.compressed) {
      const Index begin = x_.starts[split.columns[j]], end = x_.starts[split.columns[j] + 1];
      const auto first = rows.begin == 0 ? cell_rows + begin
                                         : std::lower_bound(cell_rows + begin, cell_rows + end, rows.begin);
      unread.push_back({first - cell_rows, end});
    }
    for_each_part(rows, band_, [&](Range block) {
      poll_interrupt(16 * std::ssize(unread));
      std::ranges::fill(band, Lanes::Zero());
      Lanes* sums = band.data();
      for (std::size_t j = 0; j < unread.size(); ++j) {
        if (j + 4 < unread.size()) prefetch_cells(cell_rows + unread[j + 4].begin);
        const Lanes factors = Lanes::Map(&coef(split.compressed[j], some.begin));
        auto [cell, end] = unread[j];
        for (; cell < end && cell_rows[cell] < block.end; ++cell) {
          Lanes& sum = sums[cell_rows[cell] - block.begin];
          if (values != nullptr) {
            sum += values[cell] * factors;
          } else {
            sum += factors;
          }
        }
        unread[j].begin = cell;
      }
      for (Index k = 0; k < some.size(); ++k) {
        double* vector = out[some.begin + k] + block.begin;
        for (Index i = 0; i < block.size(); ++i) vector[i] += sums[i][k];
      }
    });
  });
}

template <class Lanes>
void Standardised::correlate_compressed(const Split& split, Range part, Vectors vectors,
                                        RowMatrix& sums) const {
  const std::int32_t* cell_rows = x_.cell_rows.data();
  const double* values = x_.values.empty() ? nullptr : x_.values.data();
  std::vector<Lanes> band(std::min(band_, rows()), Lanes::Zero());
  const auto compressed = std::span(split.compressed).subspan(part.begin, part.size());
  for_each_part({0, std::ssize(vectors)}, Lanes::SizeAtCompileTime, [&](Range some) {
    std::vector<Range> unread;
    for (const Index j : compressed)
      unread.push_back({x_.starts[split.columns[j]], x_.starts[split.columns[j] + 1]});
    for_each_part({0, rows()}, band_, [&](Range block) {
      poll_interrupt(16 * std::ssize(unread));
      Lanes* elements = band.data();
      for (Index k = 0; k < some.size(); ++k) {
        const double* vector = vectors[some.begin + k] + block.begin;
        for (Index i = 0; i < block.size(); ++i) elements[i][k] = vector[i];
      }
      for (std::size_t j = 0; j < unread.size(); ++j) {
        if (j + 4 < unread.size()) prefetch_cells(cell_rows + unread[j + 4].begin);
        Lanes sum = Lanes::Zero();
        auto [cell, end] = unread[j];
        for (; cell < end && cell_rows[cell] < block.end; ++cell) {
          const Lanes& element = elements[cell_rows[cell] - block.begin];
          if (values != nullptr) {
            sum += values[cell] * element;
          } else {
            sum += element;
          }
        }
        unread[j].begin = cell;
        Lanes::Map(&sums(compressed[j], some.begin)) += sum;
      }
    });
  });
}

void Standardised::multiply(Positions columns, const Matrix& coef, Vectors out) const {
  const Split split(x_, columns);
  const Index count = coef.cols();
  RowMatrix scaled = RowMatrix::Zero(coef.rows(), count == 1 ? 1 : (count + 7) / 8 * 8);
  Vector constants = Vector::Zero(count);
  for (Index j = 0; j < coef.rows(); ++j) {
    const double inverse = 1 / scales[columns[j]], centre = centres_[columns[j]];
    for (Index k = 0; k < count; ++k) constants[k] -= centre * (scaled(j, k) = coef(j, k) * inverse);
  }
  const Index parts = tasks(columns, count);
  team_.for_each(parts, [&](Index task, int /*worker*/) {
    const Range part = part_of(rows(), 8, task, parts);
    for (Index k = 0; k < count; ++k) std::fill(out[k] + part.begin, out[k] + part.end, constants[k]);
    multiply_dense(split, scaled, out, part);
    if (split.compressed.empty()) return;
    count == 1 ? multiply_compressed<One>(split, scaled, out, part)
               : multiply_compressed<Eight>(split, scaled, out, part);
  });
}

Matrix Standardised::correlate(Positions columns, Vectors vectors) const {
  const Split split(x_, columns);
  const Index count = std::ssize(vectors), parts = tasks(columns, count);
  RowMatrix sums = RowMatrix::Zero(std::ssize(columns), count == 1 ? 1 : (count + 7) / 8 * 8);
  Vector totals(count);
  team_.for_each(parts, [&](Index task, int /*worker*/) {
    for (Index k = task; k < count; k += parts) totals[k] = Vector::Map(vectors[k], rows()).sum();
    correlate_dense(split, part_of(std::ssize(split.dense), kTileColumns, task, parts), vectors, sums);
    const Range part = part_of(std::ssize(split.compressed), 1, task, parts);
    if (part.size() == 0) return;
    count == 1 ? correlate_compressed<One>(split, part, vectors, sums)
               : correlate_compressed<Eight>(split, part, vectors, sums);
  });
  Matrix products(sums.rows(), count);
  for (Index j = 0; j < sums.rows(); ++j) {
    const double inverse = 1 / scales[columns[j]], centre = centres_[columns[j]];
    for (Index k = 0; k < count; ++k) products(j, k) = (sums(j, k) - centre * totals[k]) * inverse;
  }
  return products;
}

}  // namespace raphson::path
