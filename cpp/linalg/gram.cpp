#include "linalg/gram.hpp"

#include <array>
#include <utility>
#include <vector>

namespace raphson {
namespace {

// A tile of the result, kTilePacks Packs by kTileCols, stays in registers while a block's rows stream past.
constexpr Index kTilePacks = 3;
#if defined(__AVX512F__) || defined(__aarch64__)
constexpr Index kTileCols = 8;  // 32 registers
#else
constexpr Index kTileCols = 4;  // 16 registers
#endif
constexpr Index kPanelWidth = kTilePacks * Pack::kSize;

// Prefetches some memory in equal strides. Asking for it all at once would stall the arithmetic.
struct Fetcher {
  void next() {
    __builtin_prefetch(at, 0, 2);
    at += stride;
  }

  const char* at;
  Index stride;
};

Index tile_count(Index cols) {
  Index count = 0;
  for (Index top = 0; top < cols; top += kPanelWidth) count += (cols - top + kTileCols - 1) / kTileCols;
  return count;
}

// tile(:, j) += sum_i panel(i, :) x(i, j)
template <int kPacks, int kCols>
void add_tile(const double* panel, const double* x, Index x_stride, Index rows, double* tile,
              Index tile_stride, Fetcher& shared_fetcher) {
  Fetcher fetcher = shared_fetcher;
  Pack sums[kCols][kPacks];
#pragma GCC unroll 32
  for (int k = 0; k < kCols * kPacks; ++k) sums[k / kPacks][k % kPacks] = 0.0;
  for (Index i = 0; i < rows; ++i, panel += kPanelWidth, x += x_stride) {
    fetcher.next();
    Pack weighted[kPacks];
#pragma GCC unroll 4
    for (int v = 0; v < kPacks; ++v) weighted[v] = Pack::load(panel + v * Pack::kSize);
#pragma GCC unroll 8
    for (int j = 0; j < kCols; ++j) {
      const Pack value = x[j];
#pragma GCC unroll 4
      for (int v = 0; v < kPacks; ++v) sums[j][v] = fma(weighted[v], value, sums[j][v]);
    }
  }
  shared_fetcher = fetcher;
#pragma GCC unroll 32
  for (int k = 0; k < kCols * kPacks; ++k) {
    double* cell = tile + k / kPacks * tile_stride + k % kPacks * Pack::kSize;
    (Pack::load(cell) + sums[k / kPacks][k % kPacks]).store(cell);
  }
}

// One kernel for each shape, so that the edges of the triangle do no wasted work.
constexpr auto kTiles = []<std::size_t... k>(std::index_sequence<k...>) {
  return std::array{&add_tile<k / kTileCols + 1, k % kTileCols + 1>...};
}(std::make_index_sequence<kTilePacks * kTileCols>());

// panel(i, :) = weights[i] x(i, :)
template <int kPacks>
void weigh(const double* x, Index x_stride, Index rows, const double* weights, double* panel) {
  for (Index i = 0; i < rows; ++i, x += x_stride, panel += kPanelWidth) {
    const Pack weight = weights[i];
#pragma GCC unroll 4
    for (int v = 0; v < kPacks; ++v)
      (weight * Pack::load(x + v * Pack::kSize)).store(panel + v * Pack::kSize);
  }
}
constexpr std::array kWeighers{&weigh<1>, &weigh<2>, &weigh<3>};

void add_dense(const RowBlock& x, const double* weights, const RowBlock& ahead, Index cols, double* upper) {
  const Index stride = padded(cols);
  alignas(64) double panel[kBlockRows * kPanelWidth];
  const Index bytes = ahead.rows * ahead.stride * Index{sizeof(double)};
  Fetcher fetcher{reinterpret_cast<const char*>(bytes > 0 ? ahead.data : panel),
                  bytes > 0 ? bytes / std::max<Index>(1, tile_count(cols) * x.rows) : 0};
  for_each_block({0, x.rows}, [&](Range block) {
    const double* rows = x.row(block.begin);
    for (Index top = 0; top < cols; top += kPanelWidth) {
      const Index packs = std::min(kTilePacks, padded(cols - top) / Pack::kSize);
      kWeighers[packs - 1](rows + top, x.stride, block.size(), weights + block.begin, panel);
      for (Index left = top; left < cols; left += kTileCols) {
        const Index width = std::min(kTileCols, cols - left);
        const Index height = std::min(packs, padded(left + width - top) / Pack::kSize);
        kTiles[(height - 1) * kTileCols + width - 1](panel, rows + left, x.stride, block.size(),
                                                     &upper[left * stride + top], stride, fetcher);
      }
    }
  });
}

void add_all(const Buffer<double>& values, Buffer<double>& sums) {
  add_multiple(1.0, values.data(), values.size(), sums.data());
}

}  // namespace

void Gram::reset(Index cols) {
  cols_ = cols;
  upper_.assign(cols * padded(cols), 0.0);
  dense_columns_.clear();
}

void Gram::add(const RowBlock& x, const double* weights, const RowBlock& ahead) {
  x.sparse != nullptr ? add_compact(x, weights) : add_dense(x, weights, ahead, cols_, upper_.data());
}

void Gram::start_compact(std::span<const std::int32_t> dense_columns) {
  if (!dense_columns_.empty()) return;
  dense_columns_.assign(dense_columns.begin(), dense_columns.end());
  const Index width = std::ssize(dense_columns);
  dense_.assign(width * padded(width), 0.0);
  cross_.assign(cols_ * padded(width), 0.0);
}

void Gram::add_compact(const RowBlock& x, const double* weights) {
  start_compact(x.sparse->dense_columns);
  add_dense(x.dense_part(), weights, {}, x.stride, dense_.data());
  const Index stride = padded(cols_), width = padded(x.stride);
  double *upper = upper_.data(), *cross = cross_.data();
  for (Index i = 0; i < x.rows; ++i) {
    const auto cells = x.sparse->of({x.first + i, x.first + i + 1});
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
      const double weighted = weights[i] * cell->value;
      const std::int32_t col = cell->col;
      add_multiple(weighted, x.row(i), width, cross + col * width);
      for (auto other = cell; other != cells.end(); ++other)
        upper[std::max(col, other->col) * stride + std::min(col, other->col)] += weighted * other->value;
    }
  }
}

Gram& Gram::operator+=(const Gram& other) {
  add_all(other.upper_, upper_);
  if (other.dense_columns_.empty()) return *this;
  start_compact(other.dense_columns_);
  add_all(other.dense_, dense_);
  add_all(other.cross_, cross_);
  return *this;
}

void Gram::write(Eigen::Ref<Matrix> out) const {
  for (Index j = 0; j < cols_; ++j) {
    for (Index i = 0; i <= j; ++i) out(i, j) = out(j, i) = upper_[j * padded(cols_) + i];
  }
  const Index width = std::ssize(dense_columns_);
  for (Index j = 0; j < width; ++j) {
    const auto add = [&, col = dense_columns_[j]](Index row, double value) {
      out(col, row) = out(row, col) += value;
    };
    for (Index i = 0; i <= j; ++i) add(dense_columns_[i], dense_[j * padded(width) + i]);
    for (Index i = 0; i < cols_; ++i) add(i, cross_[i * padded(width) + j]);
  }
}

Matrix total(std::span<Gram> parts) {
  for (const Gram& part : parts.subspan(1)) parts[0] += part;
  Matrix sum(parts[0].cols(), parts[0].cols());
  parts[0].write(sum);
  return sum;
}

Matrix gram(const RowBlock& x, const double* weights, Team& team) {
  std::array<double, kBlockRows> ones;
  ones.fill(1);
  const Chunks chunks(x.rows, shortest_chunk(x));
  std::vector<Gram> parts(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    parts[chunk].reset(x.cols);
    for_each_block(chunks[chunk], [&](Range block) {
      poll_if_wide(team, worker, x.cols);
      parts[chunk].add(x.slice(block), weights != nullptr ? weights + block.begin : ones.data());
    });
  });
  return total(parts);
}

}  // namespace raphson
