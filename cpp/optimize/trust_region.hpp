// The trust-region loop. A method is a StepStrategy, which owns the model, its linear algebra and its
// damping.
#pragma once

#include "optimize/stopping_rule.hpp"

namespace raphson {

class StepStrategy {
 public:
  virtual ~StepStrategy() = default;

  // What `build` needs to know at a point.
  virtual Order order() const = 0;

  // Builds the model at a new iterate. The proposal, which is for the stopping rule, is the undamped step
  // where there is one.
  virtual void build(const Task& task, const Point& point, Proposal& proposal) = 0;

  // The step under the present damping. It must not leave the box at once; it may cross a bound further on.
  virtual void step(const Task& task, const Point& point, Vector& step) = 0;

  // The fall in the objective that the model predicts for any step.
  virtual double predict(const Point& point, const Vector& step) = 0;

  // Adapts the damping to the ratio of the actual fall to the predicted; -inf is a step out of the domain.
  virtual void adapt(double ratio, const Vector& step) = 0;

  // How many times longer than `step` a step may be, if that gains more than the model predicts.
  virtual double slack(const Vector& /*step*/) const { return 1; }

  // Forgets the damping.
  virtual void restart() {}
};

// Holds the loop's storage, so that repeated solves do not allocate.
class TrustRegion {
 public:
  // A step is taken when it gains more than `acceptance` times the predicted fall.
  explicit TrustRegion(double acceptance = 1e-4) : acceptance_(acceptance) {}

  // Moves `point`, which is evaluated up to strategy.order(), to the last iterate. Trial points are probed,
  // and only the accepted are completed.
  Outcome run(const Task& task, StepStrategy& strategy, Point& point);

  // The step that would have followed the last iterate.
  const Proposal& proposal() const { return proposal_; }

 private:
  bool find_step(const Task& task, StepStrategy& strategy, const Point& point);
  void stretch(const Task& task, const StepStrategy& strategy, const Point& point);
  double place_trial(const Box& box, StepStrategy& strategy, const Point& point);

  double acceptance_;
  Proposal proposal_;
  Vector step_, projected_;
  Point trial_, further_;
};

}  // namespace raphson
