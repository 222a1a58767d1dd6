#pragma once

#include <optional>

#include "optimize/box.hpp"
#include "optimize/outcome.hpp"

namespace raphson {

// The step that a method would take next.
struct Proposal {
  Vector step;
  bool definite = false;  // it leads to the minimum of a positive definite model that needed no mending
};

struct Limits {
  int max_iterations = 100;
  double step_tolerance = 1e-9;  // converged when |step_j| <= step_tolerance (|x_j| + scale_j) for all j
  double horizon = kInfinity;    // unbounded when some |x_j| passes it
  int review = -1;               // the iteration at which the loop pauses, as stalled; it doubles each time
  double slight = 0;             // a gain below this fraction of the fall so far counts as none
  double enough = 0;  // converged when a step below 1e-5 promises less than this fraction of the value
};

// The caller's own tests, of which any one ends the solve as Outcome::stopped. A NaN test never does.
struct Tolerances {
  double value_absolute = kNaN;     // |change in f|
  double value_relative = kNaN;     // |change in f| / |f|
  double gradient_absolute = kNaN;  // max |g_j|, where each is cut to the distance to its bound
  double gradient_relative = kNaN;  // the same, over its value at the start
  double step_absolute = kNaN;      // max |change in x_j|
  double step_relative = kNaN;      // max |change in x_j| / (|x_j| + scale_j)

  bool on_value() const { return value_absolute >= 0 || value_relative >= 0; }
  bool on_gradient() const { return gradient_absolute >= 0 || gradient_relative >= 0; }
  bool on_step() const { return step_absolute >= 0 || step_relative >= 0; }
  bool any() const { return on_value() || on_gradient() || on_step(); }
};

// Sees each new iterate.
class Observer {
 public:
  virtual ~Observer() = default;

  // Returns false to end the solve.
  virtual bool observe(const Point& point) = 0;
};

// Counts the iterations, and decides before each whether the solve is over.
class StoppingRule {
 public:
  StoppingRule(const Limits& limits, const Scale& scale, const Box& box, const Tolerances& tolerances = {},
               Observer* observer = nullptr)
      : limits_(limits), scale_(scale), box_(box), tolerances_(tolerances), observer_(observer) {}

  // Whether the observer, or a test of the caller's, ends the solve at this point.
  bool stops(const Point& point) { return interrupted_ || satisfied_ || small_gradient(point); }

  void set_step_tolerance(double tolerance) { limits_.step_tolerance = tolerance; }

  // For a method with a gradient, which would take the proposed step next.
  std::optional<Outcome> check(const Point& point, const Proposal& proposal);

  // For a direct search, whose points differ from the best by up to `extent` in x and `spread` in value.
  // Here a test on the value and a test on the step must both be met.
  std::optional<Outcome> check(const Point& point, const Vector& extent, double spread) const;

  // Records an iteration.
  void advance(const Point& from, const Point& to);

  // Lets a solve that ended go on, until its steps are this small.
  void resume(double step_tolerance);

  int iterations() const { return iterations_; }
  bool interrupted() const { return interrupted_; }
  bool reviewing() const { return limits_.review >= 0 && iterations_ >= limits_.review; }
  bool exhausted() const { return interrupted_ || iterations_ >= limits_.max_iterations; }

 private:
  bool small_gradient(const Point& point);
  bool small_change(double change, double value) const;
  bool small_step(const Vector& step, const Vector& x) const;
  bool escaped(const Point& point) const;

  Limits limits_;
  const Scale& scale_;
  const Box& box_;
  Tolerances tolerances_;
  Observer* observer_;
  int iterations_ = 0;
  bool interrupted_ = false;  // by the observer
  bool satisfied_ = false;    // the last iteration met a test of the caller's
  double first_gradient_ = kNaN;
  double fall_ = 0;
  double previous_size_ = kInfinity;
  int flat_steps_ = 0;  // in a row, that promised no gain
  int idle_steps_ = 0;  // in a row, that made none
};

// What every loop works on.
struct Task {
  Objective& objective;
  const Box& box;
  const Scale& scale;
  StoppingRule& rule;
};

}  // namespace raphson
