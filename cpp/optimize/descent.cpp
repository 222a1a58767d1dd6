#include "optimize/descent.hpp"

#include <utility>

namespace raphson {

Outcome Descent::run(const Task& task, Direction& direction, LineSearch& line_search, Point& point) {
  if (!std::isfinite(point.value)) return Outcome::non_finite;
  while (true) {
    if (task.rule.stops(point)) return Outcome::stopped;
    direction.propose(task, point, proposal_);
    if (const auto outcome = task.rule.check(point, proposal_)) return *outcome;
    if (!line_search.search(task, direction.order(), point, proposal_.step, trial_)) return Outcome::stalled;
    direction.learn(point, trial_);
    task.rule.advance(point, trial_);
    std::swap(point, trial_);
  }
}

}  // namespace raphson
