#pragma once

#include "optimize/stopping_rule.hpp"

namespace raphson {

// The lowest value with one parameter held, as a function of that parameter. It follows the floor of a curved
// valley, whose walls make every straight line rise.
struct Profile {
  const Task& task;
  const Point& point;
  const Matrix& inverse;  // a positive definite estimate of the inverse Hessian there
  double level;           // a change that counts as none

  // The change from `point` when parameter j is moved to `place` and the others adjust, which leaves them in
  // `to`. It ends at the first fall. It is +inf outside the domain or the box, and NaN if they do not settle.
  double rise(Index j, double place, Point& to) const;
};

}  // namespace raphson
