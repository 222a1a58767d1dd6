#pragma once

#include "linalg/buffer.hpp"
#include "linalg/rows.hpp"

namespace raphson {

// A running sum of weighted outer products of rows, X' diag(w) X. Weights may be negative.
class Gram {
 public:
  // Starts again from zero.
  void reset(Index cols);

  // Meanwhile it fetches `ahead`, the rows that come next, into the cache.
  void add(const RowBlock& x, const double* weights, const RowBlock& ahead = {});
  Gram& operator+=(const Gram& other);

  Index cols() const { return cols_; }

  // Writes both triangles into `out`, which is cols x cols.
  void write(Eigen::Ref<Matrix> out) const;

 private:
  void add_compact(const RowBlock& x, const double* weights);
  void start_compact(std::span<const std::int32_t> dense_columns);

  Index cols_ = 0;
  Buffer<double> upper_;  // column-major, with padded columns

  // Compact rows keep their dense columns' products apart: with each other, and with each of the rest.
  std::vector<std::int32_t> dense_columns_;
  Buffer<double> dense_, cross_;
};

// Adds the parts, in order, to the first, and returns it.
Matrix total(std::span<Gram> parts);

// For each block of a pass that adds to a Gram: with many columns, one chunk can outlast a user's patience.
inline void poll_if_wide(Team& team, int worker, Index cols) {
  if (cols > 64) team.poll(worker);
}

// X' diag(w) X over any number of rows. `weights` may be null, for ones.
Matrix gram(const RowBlock& x, const double* weights, Team& team);

}  // namespace raphson
