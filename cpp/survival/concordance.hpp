#pragma once

#include "parallel/team.hpp"
#include "survival/rows.hpp"

namespace raphson {

// The weight of the pairs of an event and a row that outlasts it, by whether the event has the higher risk.
struct Concordance {
  double concordant = 0, discordant = 0, tied = 0;
  // Of the concordant fraction, with ties as halves: the infinitesimal jackknife.
  double variance = kNaN;
};

// `cluster` holds a code in [0, clusters) for each row, or is empty if each row stands alone.
Concordance concordance(const SurvivalRows& rows, std::span<const double> risks,
                        std::span<const std::int32_t> cluster, Index clusters, Team& team);

}  // namespace raphson
