// Counts at each event time, and the Kaplan-Meier curve that they give.
#pragma once

#include <utility>

#include "survival/event_times.hpp"

namespace raphson {

// Writes, for each event time, the weight of its events and that of the others at risk.
void count_risk_sets(const RiskSets& sets, const EventTimes& times, double* events, double* survivors);

// From the counts at each event time, writes -log S and Greenwood's error of it, which is NaN once S is zero.
void product_limit(std::span<const std::int32_t> bounds, const double* events, const double* survivors,
                   double* hazards, double* errors);

// For one stratum's times and counts: the area under the product-limit curve from 0 to `horizon`, and its
// standard error by Greenwood's formula. `later` gets the part of the area after each time.
std::pair<double, double> restricted_mean(std::span<const double> times, const double* events,
                                          const double* survivors, double horizon, double* later);

}  // namespace raphson
