#pragma once

#include "linalg/gram.hpp"

namespace raphson {

// Some rows of a tall matrix, stored by columns so that a formula runs down a column on whole Packs.
class ColumnBlock {
 public:
  static constexpr Index kRows = 256;
  static constexpr Index kStride = kRows + 8;  // not a power of two, which would crowd a few cache sets

  void reset(Index cols) {
    cols_ = cols;
    cells_.reset(cols * kStride);
  }

  Index cols() const { return cols_; }
  double* column(Index j) { return cells_.data() + j * kStride; }
  const double* column(Index j) const { return cells_.data() + j * kStride; }

 private:
  Index cols_ = 0;
  Buffer<double> cells_;
};

// A running sum of B' B over blocks.
class ColumnGram {
 public:
  // Starts again from zero.
  void reset(Index cols);

  // The columns must hold zeros from `rows` up to padded(rows).
  void add(const ColumnBlock& block, Index rows);

  // The upper triangle is filled.
  const Matrix& sum();

 private:
  Matrix sum_;
  Gram wide_;
  Buffer<double> rows_, ones_;
};

bool all_finite(const double* values, Index count);

}  // namespace raphson
