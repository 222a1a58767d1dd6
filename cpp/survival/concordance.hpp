#pragma once

#include "parallel/team.hpp"
#include "survival/rows.hpp"

namespace raphson {

// The weight of the pairs of an event and a row that outlasts it, by whether the event has the higher risk.
struct Concordance {
  double concordant = 0, discordant = 0, tied = 0;
};

// A value for each row. An empty span is left out.
struct PairedRows {
  std::span<const double> risks;
  std::span<const double> as_event, as_survivor;  // factors of a row's weight, in each part of a pair
  std::span<const std::int32_t> cluster;
};

// Adds to `influence` that of each cluster on the concordant fraction, with ties as halves: the infinitesimal
// jackknife. Without clusters it is that of each row, in an order that does not depend on the risks.
Concordance concordance(const SurvivalRows& rows, const PairedRows& paired, std::span<double> influence,
                        Team& team);

}  // namespace raphson
