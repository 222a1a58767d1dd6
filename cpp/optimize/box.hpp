// Bounds on the parameters.
#pragma once

#include <vector>

#include "optimize/objective.hpp"

namespace raphson {

struct Box {
  Vector lower, upper;  // both empty when there are no bounds

  bool bounded() const { return lower.size() > 0; }
  double low(Index j) const { return bounded() ? lower[j] : -kInfinity; }
  double high(Index j) const { return bounded() ? upper[j] : kInfinity; }

  // Whether parameter j, at `x`, is fixed, or on a bound that a move with the sign of `change` would cross.
  bool blocks(Index j, double x, double change) const {
    return lower[j] == upper[j] || (change < 0 && x <= lower[j]) || (change > 0 && x >= upper[j]);
  }

  // The multiple of `step` that takes `x` to the first bound.
  double room(const Vector& x, const Vector& step) const;

  // Sets `to` to the projection of from + length * step on the box. A move to a bound lands on it exactly.
  void move(const Vector& from, double length, const Vector& step, Vector& to) const;
};

// The parameters that the bounds hold still for one step.
class Face {
 public:
  // Holds those that the gradient presses against a bound.
  void reset(const Box& box, const Point& point);

  // Also holds those that `step` would take straight out of the box. Returns whether there were any.
  bool widen(const Box& box, const Vector& x, const Vector& step);

  const std::vector<Index>& held() const { return held_; }

  void zero(Vector& vector) const {
    for (const Index j : held_) vector[j] = 0;
  }

  // `point`, with derivatives whose Newton step leaves the held parameters alone. Valid until the next call.
  const Point& restrict(const Point& point);
  const Point& restrict(Point&& point) = delete;

 private:
  std::vector<Index> held_;
  Point restricted_;
};

// Gives the `held` parameters a zero gradient and, if `order` asks, the rows of an identity Hessian.
void hold_still(const std::vector<Index>& held, Point& point, Order order);

}  // namespace raphson
