#pragma once

#include "linalg/types.hpp"

namespace raphson::path {

// The Cholesky factor of a positive definite matrix that gains and loses rows and columns, at O(n^2) each.
class UpdatedCholesky {
 public:
  Index size() const { return size_; }
  void clear() { size_ = 0; }

  // The new last `columns` of the matrix, from the top down to their own diagonal block.
  void append(Matrix columns);
  void remove(Index position);
  void solve(Vector& b) const;

 private:
  void forward(double* b) const;

  Matrix lower_;  // with room to spare
  Index size_ = 0;
};

}  // namespace raphson::path
