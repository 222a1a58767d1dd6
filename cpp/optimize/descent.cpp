#include "optimize/descent.hpp"

#include <utility>

namespace raphson {

Report Descent::run(Objective& objective, Direction& direction, LineSearch& line_search, const Limits& limits,
                    const Scale& scale, Point& point) {
  if (!std::isfinite(point.value)) return {Outcome::non_finite, 0};
  StoppingRule rule(limits, scale);
  for (int iterations = 0;; ++iterations) {
    direction.propose(point, scale, proposal_);
    if (const auto outcome = rule.check(point, proposal_, iterations)) return {*outcome, iterations};
    if (!line_search.search(objective, direction.order(), scale, point, proposal_.step, trial_)) {
      return {Outcome::stalled, iterations};
    }
    std::swap(point, trial_);
  }
}

}  // namespace raphson
