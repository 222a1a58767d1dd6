#pragma once

#include <vector>

#include "linalg/types.hpp"

namespace raphson {

// A rank-revealing Cholesky factorisation, A = L L'. It takes the columns in their given order and drops each
// that the earlier ones explain, so of two collinear columns the later goes. The test is relative to the
// column's own diagonal, and so does not depend on units.
class Cholesky {
 public:
  // Factorises the lower triangle of `matrix` + diag(`shift`); `shift` may be empty. A column is dropped
  // unless its pivot exceeds `tolerance` times its diagonal. Returns whether all were kept: A is positive
  // definite.
  bool factor(const Matrix& matrix, double tolerance, const Vector& shift = {});

  const std::vector<Index>& dropped() const { return dropped_; }

  auto lower() const { return lower_.triangularView<Eigen::Lower>(); }

  // Of the kept part.
  double log_determinant() const { return 2 * lower_.diagonal().array().log().sum(); }

  // Overwrites b with the solution of A x = b in the kept columns, and zero in the dropped.
  void solve(Vector& b) const;

  // The inverse of the kept part, with zeros in the dropped rows and columns.
  void invert(Matrix& inverse) const;

 private:
  Matrix lower_;  // a dropped row and column are those of the identity
  Vector floor_;
  std::vector<Index> dropped_;
};

}  // namespace raphson
