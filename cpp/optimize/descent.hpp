// The line-search loop. A method is a Direction paired with a LineSearch.
#pragma once

#include "optimize/objective.hpp"
#include "optimize/stopping_rule.hpp"

namespace raphson {

class Direction {
 public:
  virtual ~Direction() = default;

  // What `propose` needs to know at a point.
  virtual Order order() const = 0;
  virtual void propose(const Point& point, const Scale& scale, Proposal& proposal) = 0;
};

class LineSearch {
 public:
  virtual ~LineSearch() = default;

  // Looks along `step` for an acceptable point, and leaves it in `trial`, evaluated up to `order`.
  virtual bool search(Objective& objective, Order order, const Scale& scale, const Point& from,
                      const Vector& step, Point& trial) = 0;
};

struct Report {
  Outcome outcome = Outcome::converged;
  int iterations = 0;
};

// Holds the loop's storage, so that repeated solves do not allocate.
class Descent {
 public:
  // Moves `point`, which is evaluated up to direction.order(), to the last iterate.
  Report run(Objective& objective, Direction& direction, LineSearch& line_search, const Limits& limits,
             const Scale& scale, Point& point);

  // The step that would have followed the last iterate.
  const Proposal& proposal() const { return proposal_; }

 private:
  Proposal proposal_;
  Point trial_;
};

}  // namespace raphson
