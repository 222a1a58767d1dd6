// Minimises a function under constraints. SQP finds the active ones, and `minimize` finishes and certifies
// the solution on their surface. Where SQP cannot meet the constraints, `minimize` reduces their violation,
// and a minimum of that shows that they cannot be met nearby.
#pragma once

#include "optimize/constrained/constraints.hpp"
#include "optimize/minimize.hpp"

namespace raphson::constrained {

struct Solution {
  Minimum minimum;
  Vector values;  // of the constraints
  // Of the rows and then the parameters: the derivatives of the least value by their limits.
  Vector multipliers;
};

// As for `minimize`. The caller's tests end the solve only where no row is violated by more than `allowed`.
Solution solve(const Functions& functions, Constraints& constraints, const Box& box, const Vector& start,
               const MinimizeOptions& options, double allowed, Observer* observer);

}  // namespace raphson::constrained
