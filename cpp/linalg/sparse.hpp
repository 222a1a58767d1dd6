#pragma once

#include <memory>
#include <vector>

#include "linalg/types.hpp"

namespace raphson {

// Compressed rows: row i has the entries from starts[i] up to starts[i + 1], in any order. Repeats add up.
struct SparseRows {
  Index rows() const { return std::ssize(starts) - 1; }
  bool same_pattern(const SparseRows& other) const {
    return starts == other.starts && columns == other.columns;
  }

  // product = A v
  void multiply(const Vector& v, Vector& product) const;
  // product = A' v
  void multiply_transposed(const double* v, Vector& product) const;

  Index cols = 0;
  std::vector<int> starts, columns;
  std::vector<double> values;
};

// A sparse matrix of the caller's.
class SparseFunction {
 public:
  virtual ~SparseFunction() = default;
  virtual void call(const double* x, SparseRows& out) = 0;
};

// The same entries by columns: column j has those from starts[j] up to starts[j + 1].
struct ColumnIndex {
  void build(const SparseRows& matrix);

  std::vector<int> starts, rows, entries;
};

// The lower triangle of A' A, with sorted rows that each end on the diagonal.
class SparseGram {
 public:
  // Throws std::length_error if the product would be too full to hold.
  const SparseRows& compute(const SparseRows& matrix);

 private:
  void find_pattern(const SparseRows& matrix);

  SparseRows pattern_, product_;
  ColumnIndex index_;
  std::vector<double> sums_;
};

// An L D L' factorisation in a fill-reducing order. The symbolic analysis is kept while the pattern lasts.
class SparseCholesky {
 public:
  SparseCholesky();
  ~SparseCholesky();

  // Factorises A + diag(`shift`), with the identity's rows and columns in place of the `held`. `lower` is A's
  // lower triangle, with sorted rows that each end on the diagonal. Returns whether every pivot exceeds
  // `tolerance` times its diagonal.
  bool factor(const SparseRows& lower, double tolerance, const Vector& shift, const std::vector<Index>& held);

  // Overwrites b with the solution, which is zero where held.
  void solve(Vector& b) const;

  // Each column's pivot over its diagonal: the square of the part of it that the earlier ones do not explain.
  // A pivot of exactly zero ends the factorisation, and those after it are infinite.
  const Vector& pivots() const { return pivots_; }

  // The diagonal of the inverse, which is zero where held. It costs about two factorisations.
  Vector inverse_diagonal() const;

 private:
  struct Factors;

  std::unique_ptr<Factors> factors_;
  SparseRows pattern_;
  std::vector<char> held_;
  Vector pivots_;
};

}  // namespace raphson
