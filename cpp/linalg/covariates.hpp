#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "linalg/buffer.hpp"
#include "linalg/design.hpp"
#include "linalg/rows.hpp"

namespace raphson {

inline constexpr Index kCacheLine = 64;  // bytes

// Values that differ by less than this, relatively, and by less than 1, differ only by rounding.
inline constexpr double kRounding = 4 * kEpsilon;

// Whether a column with this spread can be squared without overflow or underflow.
inline bool is_usable_spread(double spread) { return spread == 0 || (spread >= 1e-140 && spread <= 1e140); }

// Writes a typical value of each column in the given rows, if there are any: see `median_of_seven`.
void write_central_row(const Table& x, std::span<const std::int32_t> rows, double* out);

// A model's own copy of X: row-major, in the model's row order, and less its central row, so that a column's
// location costs no precision. Where it may and that pays, it compresses the columns that are mostly zero,
// however they came. Their centre is zero.
class Covariates {
 public:
  // Row i becomes x's row order[i], which may repeat. Only the first `active` rows count towards the centre
  // and the spread. Throws std::invalid_argument if a column's squares would overflow or underflow.
  void assign(const Design& x, std::span<const std::int32_t> order, Index active, Team& team,
              Storage storage = Storage::dense);

  // Becomes X L^-T, where X is `from` and L the lower triangle of `factor`.
  void whiten(const Covariates& from, const Matrix& factor, Index active);

  // For each dense column whose groups of rows lie so far apart that it loses digits within them, its spread
  // within them; for the others, zero.
  Vector narrow_spreads(std::span<const Index> bounds) const;
  // Takes each group's first row from those columns. `centre` and `restore` then no longer hold.
  void centre_groups(std::span<const Index> bounds, const Vector& narrow_spreads);

  // Becomes a copy of `from`, followed by `spare` columns of zeros.
  void widen(const Covariates& from, Index spare);
  // Assigns x to the columns from `first` on; cols() must be a whole number of Packs. A column that
  // `assign` would refuse, or that is not finite, becomes zero and has a spread of NaN. `inspect` sees each
  // block of x before it is centred, with the block's first row.
  void replace(Index first, const Table& x, std::span<const std::int32_t> order, Index active,
               const std::function<void(const RowBlock&, Index)>& inspect);
  // Replaces the last column by a column of `from`, which has the same rows.
  void replace_last(const Covariates& from, Index col);

  Index rows() const { return rows_; }
  Index cols() const { return centre_.size(); }
  bool is_compact() const { return width_ < cols(); }
  RowBlock all() const { return {values_.data(), rows_, cols(), width_, is_compact() ? &sparse_ : nullptr}; }
  RowBlock block(Range range) const { return all().slice(range); }
  // A compact row is valid only for as long as the result of `expand`.
  Eigen::Map<const Vector> row(Index i) const {
    return {is_compact() ? expand(block({i, i + 1})).data : values_.data() + i * width_, cols()};
  }
  Index shortest_chunk() const { return raphson::shortest_chunk(all()); }

  const Vector& centre() const { return centre_; }
  // Each column's largest distance from its centre.
  const Vector& spread() const { return spread_; }
  // A column's spread, over the median of its distances from the centre other than zero.
  double reach(Index col) const;
  // The change in each coefficient that moves no linear predictor by more than 1.
  auto coefficient_scale() const { return (spread_.array() > 0).select(spread_.cwiseInverse(), 1.0); }

  // Undoes `assign`: writes row i, uncentred, to row order[i] of `out`.
  void restore(std::span<const std::int32_t> order, Eigen::Ref<RowMatrix> out) const;
  // The same, as compact as this is. The order names each of `rows` rows.
  Design restore(std::span<const std::int32_t> order, Index rows, DesignCopy& out) const;

 private:
  void assign_dense(const Table& x, std::span<const std::int32_t> order, Index active, Team& team);
  void add_sparse(const Design& x, std::span<const std::int32_t> order, Index active, Team& team);
  void flatten_if_constant(Index col);
  Index place(Index slot) const { return is_compact() ? sparse_.dense_columns[slot] : slot; }
  void gather(const Table& x, std::span<const std::int32_t> order, Index active, Team& team);
  void scatter(const Table& x, std::span<const std::int32_t> order, Index active, Team& team);

  Index rows_ = 0, width_ = 0;
  Buffer<double> values_;  // the dense columns
  SparsePart sparse_;
  std::vector<bool> is_indicator_;  // it spares `reach` a pass over all the sparse cells for each level
  Vector centre_, spread_;
  Matrix worker_spreads_;
};

}  // namespace raphson
