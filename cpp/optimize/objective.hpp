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
  Matrix hessian;              // symmetric, both triangles filled
  Order known = Order::value;  // how far `probe` and `complete` have filled it
};

// A function to minimise.
class Objective {
 public:
  virtual ~Objective() = default;

  // Fills `point` from point.x, up to `order` at least, resizing as needed. Outside the domain it gives a
  // value that is not finite, and may leave the derivatives unset.
  virtual void evaluate(Point& point, Order order) = 0;

  // The same in two stages, for a trial point that may be rejected. `probe` gives the value at least, and
  // `complete` what it put off, or a value that is not finite. By default nothing is put off, which suits an
  // objective that finds its derivatives in the same pass as its value.
  virtual void probe(Point& point, Order order) {
    evaluate(point, order);
    point.known = order;
  }
  virtual void complete(Point& /*point*/, Order /*order*/) {}
};

// Sizes that stand in for a parameter or a value near zero, so that relative tests do not depend on units.
struct Scale {
  Vector x;  // a change in each parameter that matters
  double value = 0;
  double precision = 1e-13;  // a bound on the value's relative rounding error

  // The largest change that `step` makes to a parameter at `at`, relative to that parameter's size.
  double relative(const Vector& step, const Vector& at) const {
    if (step.size() == 0) return 0;
    return (step.array().abs() / (at.array().abs() + x.array())).maxCoeff<Eigen::PropagateNaN>();
  }

  // A change in the objective near `at` that rounding could hide.
  double noise(double at) const { return precision * (std::abs(at) + value); }
};

}  // namespace raphson
