#pragma once

#include <span>

#include "linalg/sparse.hpp"
#include "optimize/function.hpp"
#include "optimize/least_squares/residuals.hpp"

namespace raphson {

// Differences by parameters that share no row, and so can all move at once. The function is `f` at `x`.
class GroupMove {
 public:
  GroupMove(const Vector& x, const Vector& f, const Differencing& how);

  void sample(Function& function, const Box& box, std::span<const Index> group);

  // Of row i, by the parameter of the last group that reaches it.
  double slope(Index i, Index j) const {
    return near_weights_[j] * (at_near_[i] - f_[i]) + far_weights_[j] * (at_far_[i] - f_[i]);
  }

 private:
  const Vector &x_, &f_;
  const Differencing& how_;
  Vector near_, far_, near_weights_, far_weights_, at_near_, at_far_;
};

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
