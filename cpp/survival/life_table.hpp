// Counts at each event time, for Kaplan-Meier curves and the log-rank test.
#pragma once

#include <utility>

#include "survival/event_times.hpp"

namespace raphson {

// Writes, for each place, the weight of its events and that of the others at risk.
void count_risk_sets(const RiskSets& sets, const EventTimes& times, double* events, double* survivors);

// For one stratum's times and counts: the area under the product-limit curve from 0 to `horizon`, and its
// standard error by Greenwood's formula. `later` gets the part of the area after each time.
std::pair<double, double> restricted_mean(std::span<const double> times, const double* events,
                                          const double* survivors, double horizon, double* later);

// Each group's observed and expected events, and the hypergeometric covariance of their difference.
struct LogRank {
  Vector observed, expected;
  Matrix cov;
};

// `emphasis` weights the event times, by place; it is empty if they count equally.
LogRank log_rank(const RiskSets& sets, const EventTimes& times, std::span<const std::int32_t> group,
                 Index groups, std::span<const double> emphasis, Team& team);

}  // namespace raphson
