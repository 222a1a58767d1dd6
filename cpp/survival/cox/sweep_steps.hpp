// How the passes of a Sweep read its steps.
#pragma once

#include "survival/cox/tie.hpp"

namespace raphson::cox {

// Risks are raised to exp(kLowestEta), so that no set is empty; this is negligible while hazards stay under
// kMostHazard.
inline constexpr double kLowestEta = -600, kMostHazard = 1e230;

// `values` in the lanes from step i up to `end`, and zero in the rest.
inline Pack before(Index end, Index i, Pack values) {
  return select(Pack::ramp(static_cast<double>(i)) < static_cast<double>(end), values, 0.0);
}

inline Pack weights_at(const RiskSets& sets, Index i) {
  return sets.weights.empty() ? 1.0 : Pack::load(&sets.weights[i]);
}

// The weight of each step that is an event, and zero for the others.
inline Pack events_at(const RiskSets& sets, Index i) {
  return select(Pack::load(&sets.terms[i]) > 0.0, weights_at(sets, i), 0.0);
}

// Calls work(run, tie) for each of a chunk's tied runs.
template <class Work>
void for_each_tie(const RiskSets& sets, Index chunk, std::span<Tie> ties, const Work& work) {
  auto run = sets.chunk_runs(chunk).begin();
  for (Tie& tie : ties) {
    while (!run->tied) ++run;
    work(*run++, tie);
  }
}

}  // namespace raphson::cox
