#include "batch/carrier_sums.hpp"

namespace raphson::batch {
namespace {

// Adds term(k, cells) to `sum` for kWidth columns of the run's rows, in registers.
template <Index kWidth, class Term>
void add_strip(const double* tile, Index width, const Elements& run, const Term& term, double* sum) {
  constexpr Index kPacks = kWidth / Pack::kSize;
  Pack sums[kPacks];
#pragma GCC unroll 8
  for (Index v = 0; v < kPacks; ++v) sums[v] = Pack::load(sum + v * Pack::kSize);
  for (Index k = 0; k < run.size(); ++k) {
    const double* row = tile + run.offsets[k] * width;
#pragma GCC unroll 8
    for (Index v = 0; v < kPacks; ++v) sums[v] += term(k, Pack::load(row + v * Pack::kSize));
  }
#pragma GCC unroll 8
  for (Index v = 0; v < kPacks; ++v) sums[v].store(sum + v * Pack::kSize);
}

template <class Term>
void add_table_rows(const NullRows& null, const Elements& run, const Term& term, double* sum) {
  constexpr Index kStrip = NullRows::kStrip;
  const double* tile = null.row(run.first);
  Index col = 0;
  for (; col + 2 * kStrip <= null.width; col += 2 * kStrip)
    add_strip<2 * kStrip>(tile + col, null.width, run, term, sum + col);
  if (col < null.width) add_strip<kStrip>(tile + col, null.width, run, term, sum + col);
}

}  // namespace

// The table is larger than the cache, so all the features take each tile of it in turn.
void CarrierSums::add_up(const NullRows& null, const Departures& departures, Range columns, Team& team) {
  const Index count = columns.size();
  sums_.setZero(null.width, count * Departures::kKinds);
  others_.assign(count, {});
  cursors_.clear();
  for (Index col = columns.begin; col < columns.end; ++col) cursors_.push_back(departures.begin(col));
  // If they will need most of the next tile, each fetches a share of it.
  constexpr Index kLine = kCacheLine / sizeof(double);
  const Index tile = Departures::kTileRows * null.width,
              share = departures.cells() > null.height ? (tile / kLine + count - 1) / count * kLine : 0;
  for (Index first = 0; first < null.height; first += Departures::kTileRows) {
    team.poll();
    Index fetched = first * null.width + tile;
    for (Index col = 0; col < count; ++col) {
      for (const Index end = std::min(fetched + share, null.table.size()); fetched < end; fetched += kLine)
        __builtin_prefetch(&null.table[fetched], 0, 2);
      const Departures::Cursor &cursor = cursors_[col], &ahead = cursors_[std::min(col + 2, count - 1)];
      __builtin_prefetch(ahead.run);
      __builtin_prefetch(ahead.offsets);
      __builtin_prefetch(ahead.offsets + 32);
      while (cursor.run != cursor.end && cursor.run->first == first) add_run(null, col);
    }
  }
}

inline void CarrierSums::add_run(const NullRows& null, Index col) {
  static constexpr double kUnused[Departures::kKinds]{};
  const Departures::Kind kind = cursors_[col].run->kind;
  const Elements run = cursors_[col].take(kUnused);
  double* sum = &sums_(0, col * Departures::kKinds + kind);
  if (kind != Departures::kOther)
    return add_table_rows(null, run, [](Index, Pack cells) { return cells; }, sum);
  add_table_rows(null, run, [&](Index k, Pack cells) { return run.values[k] * cells; }, sum);
  Others others = others_[col];
  for (Index k = 0; k < run.size(); ++k) {
    const double *row = null.row(run.first + run.offsets[k]), value = run.values[k];
    others.squares += row[NullRows::kInformation] * (value * value);
    others.tally += row[NullRows::kTally];
    others.spread = std::max(others.spread, row[NullRows::kTally] > 0 ? std::abs(value) : 0);
  }
  others_[col] = others;
}

}  // namespace raphson::batch
