#pragma once

#include <cstdint>
#include <span>

#include "linalg/buffer.hpp"
#include "linalg/rows.hpp"
#include "linalg/table.hpp"

namespace raphson {

// A model's own copy of X: row-major, in the model's row order, and centred, so that a column's location
// costs no precision. The centre is a median of a few rows: an outlier cannot move it, and a constant becomes
// exactly zero.
class Covariates {
 public:
  // Row i becomes x's row order[i], which may repeat. Only the first `active` rows count towards the centre
  // and the spread. Throws std::invalid_argument if a column's squares would overflow or underflow.
  void assign(const Table& x, std::span<const std::int32_t> order, Index active, Team& team);

  Index rows() const { return rows_; }
  Index cols() const { return centre_.size(); }
  RowBlock block(Range range) const { return RowBlock{values_.data(), rows_, cols(), cols()}.slice(range); }
  Eigen::Map<const Vector> row(Index i) const { return {values_.data() + i * cols(), cols()}; }

  const Vector& centre() const { return centre_; }
  // Each column's largest distance from its centre.
  const Vector& spread() const { return spread_; }
  // The change in each coefficient that moves no linear predictor by more than 1.
  auto coefficient_scale() const { return (spread_.array() > 0).select(spread_.cwiseInverse(), 1.0); }

  // Undoes `assign`: writes row i, uncentred, to row order[i] of `out`.
  void restore(std::span<const std::int32_t> order, Eigen::Ref<RowMatrix> out) const;

 private:
  void find_centre(const Table& x, std::span<const std::int32_t> active);
  void gather(const Table& x, std::span<const std::int32_t> order, Index active, Team& team);
  void scatter(const Table& x, std::span<const std::int32_t> order, Index active, Team& team);

  Index rows_ = 0;
  Buffer<double> values_;
  Vector centre_, spread_;
  Matrix worker_spreads_;
};

}  // namespace raphson
