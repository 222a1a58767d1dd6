#pragma once

#include "survival/risk_sets.hpp"

namespace raphson {

// Calls work(steps) with the events of each event time in a run, in the sweep's order.
template <class Work>
void for_each_event_time(const RiskSets& sets, const Run& run, const Work& work) {
  if (run.tied) return work(Range{run.begin, run.end});
  for (Index i = run.begin; i < run.end; ++i) {
    if (sets.terms[i] > 0) work(Range{i, i + 1});
  }
}

// The distinct event times, by stratum and then from the earliest. A time's position is its place.
struct EventTimes {
  EventTimes(const RiskSets& sets, const SurvivalRows& rows);

  Index size() const { return times.size(); }
  // The places of the event times in a row's (entry, time], by search.
  Range find(const SurvivalRows& rows, Index row) const;

  Buffer<double> times;
  std::vector<std::int32_t> bounds;  // each stratum's first place, and then the number of places
  Buffer<std::int32_t> places;       // for each step, the latest event time whose risk set it changes
};

}  // namespace raphson
