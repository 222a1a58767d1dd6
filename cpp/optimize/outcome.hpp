#pragma once

#include <cstdint>

namespace raphson {

// How a solve ended. The numbers are those of raphson.Outcome, which explains each; stored fits hold them.
enum class Outcome : std::int8_t {
  converged = 0,
  max_iterations = 1,
  max_evaluations = 2,
  stalled = 3,
  non_finite = 4,
  unbounded = 5,
  saddle = 6,
  singular = 7,
  infinite_estimate = 8,
  no_events = 9,
  too_few_events = 10,
  no_data = 11,
  stopped = 12,
  extreme_values = 13,
  infeasible = 14,
};

}  // namespace raphson
