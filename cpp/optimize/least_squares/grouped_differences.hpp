#pragma once

#include "linalg/sparse.hpp"
#include "optimize/function.hpp"
#include "optimize/least_squares/residuals.hpp"

namespace raphson {

// A Jacobian of known pattern by differences. Columns that share no row are moved together.
class GroupedDifferences {
 public:
  // The pattern has no repeated entries.
  explicit GroupedDifferences(SparseRows pattern);

  // `f` holds the function's values at `x`. Nothing is evaluated outside the box.
  void jacobian(Function& function, const Box& box, const Vector& x, const Vector& f, const Differencing& how,
                SparseRows& out);

 private:
  SparseRows pattern_;
  ColumnIndex index_;
  std::vector<std::vector<Index>> groups_;
};

}  // namespace raphson
