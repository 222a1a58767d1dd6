// Orthogonal factorisations for least squares. Each treats the last column of its matrix as the right-hand
// side.
#pragma once

#include <Eigen/QR>

#include "linalg/types.hpp"

namespace raphson {

// Replaces the square upper triangle R by that of the QR factorisation of [R; B], so that a tall matrix can
// be factorised a block at a time. B has `count` rows, is stored by columns `stride` apart, and is destroyed.
void append_rows(Matrix& triangle, double* rows, Index count, Index stride);

// A factorisation of [A b] that sets aside the directions in which A is shorter than one. The caller scales
// the columns so that one is the size of their errors.
class RankRevealing {
 public:
  virtual ~RankRevealing() = default;

  // `system` is [A b], with at least as many rows as A has columns.
  virtual void factor(const Matrix& system) = 0;

  virtual Index rank() const = 0;

  // An x that minimises |A x - b|.
  virtual void fit(Vector& x) = 0;

  // Overwrites v with a solution of A' A x = v.
  virtual void solve(Vector& v) = 0;

  // The kth of the independent directions that were set aside.
  virtual void null_direction(Index k, Vector& direction) = 0;
};

// Householder QR with column pivoting. The columns that it leaves until last are held at zero.
class PivotedQr final : public RankRevealing {
 public:
  void factor(const Matrix& system) override;
  Index rank() const override { return rank_; }
  void fit(Vector& x) override;
  void solve(Vector& v) override;
  void null_direction(Index k, Vector& direction) override;

 private:
  // Solves R y = work_ in the kept columns, and writes y in their original order.
  void substitute(Vector& x);

  Eigen::ColPivHouseholderQR<Matrix> qr_;
  Index rank_ = 0;
  Vector projection_;  // Q' b
  Vector work_;
};

// The singular value decomposition. Solutions are the shortest.
class Svd final : public RankRevealing {
 public:
  void factor(const Matrix& system) override;
  Index rank() const override { return rank_; }
  void fit(Vector& x) override;
  void solve(Vector& v) override;
  void null_direction(Index k, Vector& direction) override;

 private:
  // The first `rank_` of each are kept, in no order.
  Matrix right_;                // V
  Vector values_, projection_;  // the singular values, and U' b
  Index rank_ = 0;
  Eigen::ColPivHouseholderQR<Matrix> qr_;  // of A, and then of what is kept of V
};

}  // namespace raphson
