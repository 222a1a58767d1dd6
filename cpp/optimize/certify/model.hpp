#pragma once

#include <vector>

#include "optimize/stopping_rule.hpp"

namespace raphson::certify {

// The directions in which a Hessian, scaled and without the parameters that bounds hold, is not clearly
// positive beside its own error.
struct Doubts {
  std::vector<Vector> negative;  // it may curve downward along these
  std::vector<Vector> flat;      // the flattest first
  std::vector<Index> idle;       // parameters that seem to have no effect
  Vector grown;                  // those that may have run along a valley, the rest zero; or empty
  bool placed = false;           // Newton's step did cover the flat directions
  bool cancelling = false;       // their terms all but cancel, so a valley could pass for level
  bool hidden = false;           // rounding could hide a valley from any profile
  bool lowest = false;           // the value is the least that the objective can have
  bool rebuild = false;          // the next model will tell more
};

// The quadratic model of an objective: a Hessian, products with one, or J'J.
class QuadraticModel {
 public:
  virtual ~QuadraticModel() = default;

  // Centres the model on `point`, whose derivatives it completes, and sets the fields below. Returns false if
  // they are not finite.
  virtual bool build(Point& point) = 0;

  // Overwrites b with H^-1 b, which is zero where a bound holds the parameter.
  virtual void solve(Vector& b) = 0;

  // After `step` has failed, removes what may have spoiled it and `solve`: flat directions, or the bias of
  // differences. Returns whether that changes them.
  virtual bool amend(Point& /*point*/) { return false; }

  virtual Doubts find_doubts(Point& point) = 0;

  // Minimises from `point` within `box`, until a step would gain less than `enough`, or little beside the
  // height above `base`. Returns whether it got there.
  virtual bool refit(Point& point, const Box& box, double base, double enough) = 0;

  // Brackets the evaluations far from the centre, which must not raise, warn or change the differences'
  // steps.
  virtual void explore(bool begin) = 0;

  // Sizes the differences, and the task's bound on noise, to values with this standard deviation. It may be
  // zero.
  virtual void set_noise(Point& point, double deviation) = 0;

  // Evaluates a gradient whose differences, if any, are too short to cross a kink that is kJitter away.
  virtual void evaluate_sharply(Point& point) = 0;
  // Rebuilds the model from one side of any kink, given such a point, and sets `hessian` to its matrix.
  // Returns false if it cannot.
  virtual bool build_beside(const Point& beside, Matrix& hessian) = 0;

  Vector step;      // Newton's
  Vector diagonal;  // the magnitudes of the Hessian's; from products, only a rough guide
  Scale scale;      // the sizes by which steps are judged
  Vector span;      // the same beside a kink, with the parameters' own sizes

  // How `step` is known to lead to a minimum.
  enum class Proof {
    contraction,  // the steps after it must shrink
    given,        // the method's own steps were the model's, and have shrunk
    truncated,  // it is inexact and another costs as much again, so it must be short and gain what it should
  };
  Proof proof = Proof::contraction;

  bool gauss_newton = false;  // the model lacks the curvature of the residuals
  bool noisy = false;         // noise, and not rounding or a refit's error, limits what values show
  bool differenced = false;   // the gradient comes from differences
};

// Entry j of a fixed vector that shares no symmetry with any problem. Its magnitude is between 1 and 2.
inline double irregular(Index j) {
  const auto fraction = [](double number) { return number - std::floor(number); };
  const double k = static_cast<double>(j) + 1;
  return std::copysign(1 + fraction(k * 0.7548776662466927), fraction(k * 0.5698402909980532) - 0.4);
}

// A move of about step[j] in each parameter, that stays in the box. Each `seed` gives another.
inline Vector irregular_step(const Box& box, const Vector& x, Vector step, Index seed = 0) {
  for (Index j = 0; j < x.size(); ++j) {
    step[j] *= irregular(j + seed * x.size()) / 1.5;
    const auto fits = [&] { return box.low(j) <= x[j] + step[j] && x[j] + step[j] <= box.high(j); };
    if (!fits()) step[j] = -step[j];
    if (!fits()) step[j] = 0;
  }
  return step;
}

// The same, by about `size` in every parameter.
inline Vector irregular_step(const Box& box, const Scale& scale, const Vector& x, double size,
                             Index seed = 0) {
  return irregular_step(box, x, size * (x.cwiseAbs() + scale.x), seed);
}

// Probes `to`, along a direction from `from`. Returns the change in the value, which is +inf outside the
// domain.
inline double probe_change(const Task& task, const Point& from, double length, const Vector& direction,
                           Point& to) {
  task.box.move(from.x, length, direction, to.x);
  task.objective.probe(to, Order::value);
  return std::isfinite(to.value) ? to.value - from.value : kInfinity;
}

}  // namespace raphson::certify
