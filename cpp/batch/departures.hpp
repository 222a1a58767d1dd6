// The cells of some columns that differ from each column's usual value. For a genotype they are its carriers
// and its missing calls.
//
// A column is cut into tiles, and a tile's departures into a run of each kind. The two other calls of a
// genotype are kinds of their own, so that their runs need no values.
#pragma once

#include <array>
#include <vector>

#include "linalg/buffer.hpp"
#include "linalg/table.hpp"
#include "regression/expansion.hpp"

namespace raphson::batch {

class Departures {
 public:
  static constexpr Index kTileRows = 2048, kMostColumns = 512;
  enum Kind : std::uint8_t { kLow, kHigh, kMissing, kOther, kKinds };
  using Probes = std::array<std::int32_t, 63>;

  struct Run {
    std::int32_t first;  // row of its tile
    std::uint16_t count;
    Kind kind;
  };

  // A place among a column's runs.
  struct Cursor {
    // The next run's cells. `fills` has a value for each kind but the last, whose cells have their own.
    Elements take(const double* fills) {
      const bool own = run->kind == kOther;
      const Elements cells{run->first, {offsets, run->count}, own ? values : fills + run->kind, own};
      offsets += run->count;
      values += own ? run->count : 0;
      ++run;
      return cells;
    }

    const Run *run, *end;
    const std::uint16_t* offsets;
    const double* values;  // less the usual one
  };

  // The low and the high value: the first two of 0, 1 and 2 that are not the usual one.
  static std::array<double, 2> levels(double usual) {
    return {usual == 0 ? 1.0 : 0.0, usual == 0 || usual == 1 ? 2.0 : 1.0};
  }

  // A cell is missing if it is NaN or equals `missing_code`. Bytes that have such a code must be hard calls.
  // The usual value is the median of the rows `probes`.
  Departures(Index rows, double missing_code, const Probes& probes)
      : rows_(rows), missing_code_(missing_code), probes_(probes) {}
  static Probes spaced_probes(Index rows);

  Index rows() const { return rows_; }
  Index cols() const { return std::ssize(columns_); }
  Index cells() const { return count_; }
  // Whether there are enough to pay for a pass over the rows.
  bool is_full() const;
  void clear();

  void append(const Table& table, Index col);
  // A column of hard calls that is zero but in these ascending rows.
  void append(std::span<const std::uint32_t> rows, const std::int8_t* calls);

  double usual(Index col) const { return columns_[col].usual; }
  Cursor begin(Index col) const;

 private:
  struct Column {
    double usual;
    Index run, offset, value;  // its first of each
  };

  void open(double usual);
  // Makes a run of the `count` offsets that have been written after the others.
  void close_run(Index first, Index count, Kind kind);
  // The runs of a whole tile of bytes, which are compared many at once.
  void add_bytes(Index first, const std::byte* tile, double usual);
  // Sorts some cells of the tile that starts at row `first` into runs. kind(k) is that of the one at
  // places[k].
  template <class KindOf>
  void add_runs(Index first, std::span<const std::uint16_t> places, const KindOf& kind);

  Index rows_;
  double missing_code_;
  Probes probes_;
  std::vector<Column> columns_;
  std::vector<Run> runs_;
  Buffer<std::uint16_t> offsets_;  // in the tile. Only the first `count_` are set.
  Index count_ = 0;
  std::vector<double> values_;
};

}  // namespace raphson::batch
