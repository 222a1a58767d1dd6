// The line-search loop. A method is a Direction paired with a LineSearch.
#pragma once

#include "optimize/stopping_rule.hpp"

namespace raphson {

class Direction {
 public:
  virtual ~Direction() = default;

  // What `propose` needs to know at a point.
  virtual Order order() const = 0;

  // The step must not leave the box at once; it may cross a bound further on.
  virtual void propose(const Task& task, const Point& point, Proposal& proposal) = 0;

  // Sees each step that is taken.
  virtual void learn(const Point& /*from*/, const Point& /*to*/) {}

  // Forgets what it has learnt. `inverse_hessian` is a positive definite estimate to begin from, or empty.
  virtual void restart(const Matrix& /*inverse_hessian*/) {}
};

class LineSearch {
 public:
  virtual ~LineSearch() = default;

  // Looks along the projection of `step` on the box for an acceptable point, and leaves it in `trial`,
  // evaluated up to `order`.
  virtual bool search(const Task& task, Order order, const Point& from, const Vector& step, Point& trial) = 0;
};

// Holds the loop's storage, so that repeated solves do not allocate.
class Descent {
 public:
  // Moves `point`, which is evaluated up to direction.order(), to the last iterate.
  Outcome run(const Task& task, Direction& direction, LineSearch& line_search, Point& point);

  // The step that would have followed the last iterate.
  const Proposal& proposal() const { return proposal_; }

 private:
  Proposal proposal_;
  Point trial_;
};

}  // namespace raphson
