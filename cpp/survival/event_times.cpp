#include "survival/event_times.hpp"

#include <numeric>

namespace raphson {

EventTimes::EventTimes(const RiskSets& sets, const SurvivalRows& rows)
    : bounds(rows.strata + 1, 0), indices(sets.steps) {
  const auto stratum = [&](const Run& run) { return rows.stratum_of(sets.order[run.begin]); };
  const double* terms = sets.terms.data();
  for (const Run& run : sets.runs) {
    const auto events = std::count_if(terms + run.begin, terms + run.end, [](double w) { return w > 0; });
    bounds[stratum(run) + 1] += run.tied ? 1 : static_cast<std::int32_t>(events);
  }
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());

  times.reset(bounds.back());
  std::int32_t index = 0, current = -1;
  for (const Run& run : sets.runs) {
    if (run.restarts && stratum(run) != current) index = bounds[(current = stratum(run)) + 1] - 1;
    if (run.tied) {
      std::fill(&indices[run.begin], &indices[run.end], index);
      times[index--] = rows.time[sets.order[run.end - 1]];
      continue;
    }
    // An event follows every other step, and overwrites its time.
    for (Index i = run.begin; i < run.end; ++i) {
      indices[i] = index;
      times[index] = rows.time[sets.order[i]];
      index -= terms[i] > 0;
    }
  }
}

Range EventTimes::find(const SurvivalRows& rows, Index row) const {
  const Index stratum = rows.stratum_of(row);
  const auto after = [&](double time) {
    const auto passed = [&](double event_time) { return earliest_tie(event_time) <= time; };
    return std::partition_point(&times[bounds[stratum]], &times[bounds[stratum + 1]], passed) - times.data();
  };
  return {rows.entry.empty() ? bounds[stratum] : after(rows.entry[row]), after(rows.time[row])};
}

}  // namespace raphson
