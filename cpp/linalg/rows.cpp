#include "linalg/rows.hpp"

#include <type_traits>

namespace raphson {
namespace {

constexpr Index kLanes = Pack::kSize;

#ifdef __AVX512F__
constexpr int kLocality = 3;  // these processors' nearest cache has room for the blocks ahead too
#else
constexpr int kLocality = 2;
#endif

// The processor's own prefetcher stops while a block is worked on in cache, so later rows are asked for
// meanwhile: `count` numbers, from `first` on in the block that is `blocks` ahead.
void prefetch(const RowBlock& x, Index blocks, Index first, Index count) {
  for (Index at = 0; at < count; at += 8)
    __builtin_prefetch(x.row(blocks * kBlockRows) + first + at, 0, kLocality);
}

// Lane k of the result is the sum of the lanes of packs[k].
[[gnu::always_inline]] inline Pack sum_each(const Pack (&packs)[kLanes]) {
#ifdef __AVX512F__  // adding after each round of shuffles needs half of those of a transpose
  const auto pairs = [&](int k) {
    const Pack::Register a = packs[k].lanes, b = packs[k + 1].lanes;
    return Pack(_mm512_unpacklo_pd(a, b)) + Pack(_mm512_unpackhi_pd(a, b));
  };
  const auto fold = [](Pack a, Pack b) {
    return Pack(_mm512_shuffle_f64x2(a.lanes, b.lanes, 0x88)) +
           Pack(_mm512_shuffle_f64x2(a.lanes, b.lanes, 0xdd));
  };
  return fold(fold(pairs(0), pairs(2)), fold(pairs(4), pairs(6)));
#else
  Pack::Square block;
#pragma GCC unroll 8
  for (int k = 0; k < kLanes; ++k) block.packet[k] = packs[k].lanes;
  Eigen::internal::ptranspose(block);
  Pack sum(block.packet[0]);
#pragma GCC unroll 8
  for (int k = 1; k < kLanes; ++k) sum += Pack(block.packet[k]);
  return sum;
#endif
}

// Calls work(col, packs) for strips of up to five Packs of columns, with `packs` a constant. Several Packs at
// once hide the latency of each one's recurrence, and share each row's scalars.
template <class Work>
void for_each_strip(Index cols, const Work& work) {
  for (Index col = 0, left = padded(cols) / kLanes; left > 0;) {
    const Index packs = left <= 5 ? left : std::min<Index>(5, (left + 1) / 2);
    if (packs == 1) work(col, std::integral_constant<int, 1>());
    if (packs == 2) work(col, std::integral_constant<int, 2>());
    if (packs == 3) work(col, std::integral_constant<int, 3>());
    if (packs == 4) work(col, std::integral_constant<int, 4>());
    if (packs == 5) work(col, std::integral_constant<int, 5>());
    col += packs * kLanes;
    left -= packs;
  }
}

// Calls work(v, at) for each Pack of a strip, where `at` is its first column.
template <int kPacks, class Work>
void for_each_pack(Index col, const Work& work) {
#pragma GCC unroll 5
  for (int v = 0; v < kPacks; ++v) work(v, col + v * kLanes);
}

// Runs the recurrence of running_means on a strip, from and in `means`. It calls use(i, v, deviation) after
// each Pack of each row.
template <int kPacks, class Use>
void run_strip(RowBlock x, Index col, const double* old_fraction, const double* new_fraction,
               Pack (&means)[kPacks], double* deviations, const Use& use) {
  const auto run = [&](auto kept) {
    for (Index i = 0; i < x.rows; ++i) {
      if (!kept) prefetch(x, 1, col * x.rows + i * kPacks * kLanes, kPacks * kLanes);
      const Pack old_part = old_fraction[i], new_part = new_fraction[i];
      for_each_pack<kPacks>(col, [&](int v, Index at) {
        const Pack value = Pack::load(x.row(i) + at), deviation = value - means[v];
        means[v] = fma(old_part, means[v], new_part * value);
        use(i, v, deviation);
        if (kept) deviation.store(deviations + i * padded(x.cols) + at);
      });
    }
  };
  deviations != nullptr ? run(std::true_type()) : run(std::false_type());
}

// A thread's room for a padded vector over the dense columns of x, as zeros.
double* dense_vector(const RowBlock& x) {
  thread_local Buffer<double> values;
  values.assign(padded(x.stride), 0.0);
  return values.data();
}

[[gnu::noinline]] void multiply_compact(const RowBlock& x, const double* b, double* out) {
  double* factors = dense_vector(x);
  for (Index j = 0; j < x.stride; ++j) factors[j] = b[x.sparse->dense_columns[j]];
  multiply(x.dense_part(), factors, out);
  const Index first = x.first;
  for (const auto [row, col, value] : x.cells()) out[row - first] += value * b[col];
  for (Index i = x.rows; i < padded(x.rows); ++i) out[i] = out[x.rows - 1];
}

[[gnu::noinline]] void add_compact_rows(const RowBlock& x, const double* weights, double* sum) {
  double* part = dense_vector(x);
  add_weighted_rows(x.dense_part(), weights, part);
  for (Index j = 0; j < x.stride; ++j) sum[x.sparse->dense_columns[j]] += part[j];
  const Index first = x.first;
  for (const auto [row, col, value] : x.cells()) sum[col] += value * weights[row - first];
}

}  // namespace

[[gnu::noinline]] RowBlock expand(const RowBlock& x) {
  thread_local Buffer<double> rows;
  const Index stride = padded(x.cols);
  rows.reset(x.rows * stride);
  std::memset(rows.data(), 0, rows.size() * sizeof(double));
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < x.stride; ++j) rows[i * stride + x.sparse->dense_columns[j]] = x.row(i)[j];
  }
  for (const auto [row, col, value] : x.cells()) rows[(row - x.first) * stride + col] = value;
  return {rows.data(), x.rows, x.cols, stride};
}

void multiply(const RowBlock& x, const double* b, double* __restrict out) {
  if (x.sparse != nullptr) return multiply_compact(x, b, out);
  Index offsets[kLanes];
#pragma GCC unroll 8
  for (int k = 0; k < kLanes; ++k) offsets[k] = k * x.stride;
  for (Index first = 0; first < x.rows; first += kLanes) {
    if (first + kLanes > x.rows) {
#pragma GCC unroll 8
      for (int k = 0; k < kLanes; ++k) offsets[k] = std::min<Index>(k, x.rows - 1 - first) * x.stride;
    }
    prefetch(x, 1, first * x.stride, kLanes * x.stride);
    const double* rows = x.row(first);
    Pack sums[kLanes];
#pragma GCC unroll 8
    for (Pack& sum : sums) sum = 0.0;
    for (Index col = 0; col < x.cols; col += kLanes) {
      const Pack factor = Pack::load(b + col);
#pragma GCC unroll 8
      for (int k = 0; k < kLanes; ++k) sums[k] = fma(Pack::load(rows + col + offsets[k]), factor, sums[k]);
    }
    sum_each(sums).store(out + first);
  }
}

[[gnu::flatten]] void add_weighted_rows(const RowBlock& x, const double* weights, double* sum) {
  if (x.sparse != nullptr) return add_compact_rows(x, weights, sum);
  for_each_strip(x.cols, [x, weights, sum](Index col, auto packs) {
    constexpr int kPacks = decltype(packs)::value;
    Pack even[kPacks], odd[kPacks];
    for_each_pack<kPacks>(col, [&](int v, Index /*at*/) { even[v] = odd[v] = 0.0; });
    const auto add = [&](Index i, Pack* parts) {
      const Pack weight = weights[i];
      for_each_pack<kPacks>(
          col, [&](int v, Index at) { parts[v] = fma(weight, Pack::load(x.row(i) + at), parts[v]); });
    };
    for (Index i = 0; i + 1 < x.rows; i += 2) {
      prefetch(x, 2, (col * x.rows + i * kPacks * kLanes) / 2, kPacks * kLanes);
      add(i, even);
      add(i + 1, odd);
    }
    if (x.rows % 2 == 1) add(x.rows - 1, even);
    for_each_pack<kPacks>(
        col, [&](int v, Index at) { (Pack::load(sum + at) + (even[v] + odd[v])).store(sum + at); });
  });
}

[[gnu::flatten]] void running_means(const RowBlock& rows, const double* old_fraction,
                                    const double* new_fraction, double* means, double* deviations) {
  const RowBlock x = expanded(rows);
  const Index stride = padded(x.cols);
  for_each_strip(x.cols, [&](Index col, auto packs) {
    constexpr int kPacks = decltype(packs)::value;
    Pack latest[kPacks];
    for_each_pack<kPacks>(col, [&](int v, Index at) { latest[v] = Pack::load(means + at); });
    run_strip(x, col, old_fraction, new_fraction, latest, deviations,
              [&](Index i, Index v, Pack /*deviation*/) {
                latest[v].store(means + (i + 1) * stride + col + v * kLanes);
              });
  });
}

[[gnu::flatten]] void running_deviations(const RowBlock& rows, const double* old_fraction,
                                         const double* new_fraction, double* mean, double* deviations,
                                         const double* multiples, double* sum) {
  const RowBlock x = expanded(rows);
  for_each_strip(x.cols, [&](Index col, auto packs) {
    constexpr int kPacks = decltype(packs)::value;
    Pack latest[kPacks], sums[kPacks], multiple = 0.0;
    for_each_pack<kPacks>(col, [&](int v, Index at) {
      latest[v] = Pack::load(mean + at);
      sums[v] = 0.0;
    });
    run_strip(x, col, old_fraction, new_fraction, latest, deviations, [&](Index i, Index v, Pack deviation) {
      if (v == 0) multiple = multiples[i];
      sums[v] = fma(multiple, deviation, sums[v]);
    });
    for_each_pack<kPacks>(col, [&](int v, Index at) {
      latest[v].store(mean + at);
      (Pack::load(sum + at) + sums[v]).store(sum + at);
    });
  });
}

}  // namespace raphson
