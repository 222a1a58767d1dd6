#pragma once

#include "linalg/types.hpp"

namespace raphson {

// The eigen-decomposition of a symmetric matrix A in scaled coordinates, S A S = V diag(values) V'.
class Spectrum {
 public:
  // `scaling` is the diagonal of S.
  void compute(const Matrix& matrix, const Vector& scaling);

  // In rising order. They may be replaced, which replaces A in `solve` and `invert`.
  Vector values;
  // The columns of S V: the eigenvectors in the original coordinates.
  Matrix directions;

  // Overwrites b with A^-1 b.
  void solve(Vector& b) const;
  void invert(Matrix& inverse) const;
};

// product = matrix * vector. It is here so that Eigen's kernel is compiled once.
void multiply(const Matrix& matrix, const Vector& vector, Vector& product);

}  // namespace raphson
