#pragma once

#include "survival/risk_sets.hpp"

namespace raphson {

// The distinct event times, by stratum and then from the earliest. A time's index is its position here.
struct EventTimes {
  EventTimes(const RiskSets& sets, const SurvivalRows& rows);

  Index size() const { return times.size(); }
  // The indices of the event times in a row's (entry, time], by search.
  Range find(const SurvivalRows& rows, Index row) const;

  Buffer<double> times;
  std::vector<std::int32_t> bounds;  // each stratum's first index, and then the number of times
  Buffer<std::int32_t> indices;      // for each step, the latest event time whose risk set it changes
};

}  // namespace raphson
