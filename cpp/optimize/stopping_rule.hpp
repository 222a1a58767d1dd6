#pragma once

#include <optional>

#include "optimize/objective.hpp"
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
};

// Decides, before each step, whether the solve is over.
class StoppingRule {
 public:
  StoppingRule(const Limits& limits, const Scale& scale) : limits_(limits), scale_(scale) {}

  std::optional<Outcome> check(const Point& point, const Proposal& proposal, int iterations);

 private:
  Limits limits_;
  const Scale& scale_;
  double previous_size_ = kInfinity;
  int flat_steps_ = 0;
};

}  // namespace raphson
