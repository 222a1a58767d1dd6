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
  Index cols_ = 0;
  Buffer<double> upper_;  // column-major, with padded columns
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
