// The Aalen-Johansen estimate of a cause's cumulative incidence, F(t) = sum over s <= t of S(s-) d_cause / Y.
#pragma once

#include "survival/competing/history.hpp"

namespace raphson::competing {

// A value for each time of an event of any cause, by stratum and then from the earliest.
struct LifeTable {
  explicit LifeTable(const History& history);

  const History& history;
  Buffer<double> times, events, survivors;
  std::vector<std::int32_t> bounds;  // each stratum's first index, and then the number of times
};

// What the jackknife takes as independent.
struct Units {
  Positions codes;  // each row's unit, which lies within one stratum; empty if the rows are the units
  bool counted;     // whether a weight is a number of independent rows
};

// Writes F and its jackknife variance at each of the life table's times.
void aalen_johansen(const LifeTable& table, std::int32_t cause, const Units& units, double* incidence,
                    double* variances, Team& team);

}  // namespace raphson::competing
