#pragma once

#include "linalg/types.hpp"

namespace raphson {

// The highest derivative that an evaluation fills in.
enum class Order { value, gradient, hessian };

// Parameters, and what is known of the objective there.
struct Point {
  Vector x;
  double value = kNaN;
  Vector gradient;
  Matrix hessian;  // symmetric, both triangles filled
};

// A function to minimise.
class Objective {
 public:
  virtual ~Objective() = default;

  // Fills `point` from point.x, up to `order` at least, resizing as needed. Outside the domain it gives a
  // value that is not finite, and may leave the derivatives unset.
  virtual void evaluate(Point& point, Order order) = 0;
};

// Sizes that stand in for a parameter or a value near zero, so that relative tests do not depend on units.
struct Scale {
  Vector x;  // a change in each parameter that matters
  double value = 0;

  // The largest change that `step` makes to a parameter at `at`, relative to that parameter's size.
  double relative(const Vector& step, const Vector& at) const {
    if (step.size() == 0) return 0;
    return (step.array().abs() / (at.array().abs() + x.array())).maxCoeff<Eigen::PropagateNaN>();
  }

  // A change in the objective near `at` that rounding could hide.
  double noise(double at) const { return 1e-13 * (std::abs(at) + value); }
};

}  // namespace raphson
