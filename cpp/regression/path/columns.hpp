// X by columns, which all the folds and threads of a path share, and its products with several vectors at
// once. One pass over X then serves several lambdas, and arithmetic rather than memory sets the pace.
#pragma once

#include <span>

#include "linalg/table.hpp"
#include "regression/sample.hpp"

namespace raphson::path {

// A view. Each column is dense or compressed.
struct Columns {
  Index rows() const { return dense.rows; }
  Index cols() const { return std::ssize(places); }
  Index cells(Index col) const { return places[col] < 0 ? starts[col + 1] - starts[col] : rows(); }

  Table dense;       // each of its columns is contiguous
  Positions places;  // each column's place in `dense`, or -1
  std::span<const std::int64_t> starts;
  Positions cell_rows;             // ascending within a column
  std::span<const double> values;  // empty if all are 1
};

// Copies a matrix, in its own type, into contiguous columns. Row i becomes its row order[i].
void copy_by_columns(const Table& from, Positions order, std::byte* to, Team& team);

// Turns compressed rows into compressed columns, likewise. `values` and `new_values` may be empty.
void compress_by_columns(std::span<const std::int64_t> starts, Positions columns,
                         std::span<const double> values, Positions order, std::span<std::int64_t> new_starts,
                         std::span<std::int32_t> new_rows, std::span<double> new_values);

// Each has an element for each row.
using Vectors = std::span<double* const>;

// The columns less their weighted means and over their scales, with a column of ones after the last. Nothing
// is copied. No result depends on the number of threads.
class Standardised {
 public:
  Standardised(const Columns& x, std::span<const double> weights, Team& team);

  void write(Index col, double* out) const;
  // out[k] = X coef.col(k), over some columns
  void multiply(Positions columns, const Matrix& coef, Vectors out) const;
  // X' vectors[k], as column k
  Matrix correlate(Positions columns, Vectors vectors) const;

  Index rows() const { return x_.rows(); }
  Index cols() const { return x_.cols(); }
  Index cells(Positions columns) const;
  double mean(Index col) const { return shifts_[col] + centres_[col]; }

  double total_weight;
  Vector scales;  // at first the weighted standard deviations, which are zero for constant columns

 private:
  struct Split;

  void measure_dense(Index col, const double* weights, Index first);
  void measure_compressed(Index col, const double* weights, Index counted);
  void set_scale(Index col, double variance);
  const double* read(Index col, Range rows, double* scratch) const;
  void multiply_dense(const Split& split, const RowMatrix& coef, Vectors out, Range rows) const;
  void correlate_dense(const Split& split, Range part, Vectors vectors, RowMatrix& sums) const;
  template <class Lanes>
  void multiply_compressed(const Split& split, const RowMatrix& coef, Vectors out, Range rows) const;
  template <class Lanes>
  void correlate_compressed(const Split& split, Range part, Vectors vectors, RowMatrix& sums) const;
  Index tasks(Positions columns, Index vectors) const;

  const Columns& x_;
  Team& team_;
  Vector shifts_;   // taken from each cell of a column that lies far from zero, to save its digits
  Vector centres_;  // the means of what is left
  Index band_;      // the rows of compressed columns that are read at a time
};

}  // namespace raphson::path
