#include "survival/life_table.hpp"

#include <algorithm>
#include <cmath>

#include "survival/scan.hpp"

namespace raphson {

void count_risk_sets(const RiskSets& sets, const EventTimes& times, double* events, double* survivors) {
  TotalWeight at_risk(sets);
  // A time's events are its last steps, and overwrite what the others wrote.
  const auto count = [&](Range steps) {
    events[times.indices[steps.begin]] = sets.weight_of(steps);
    survivors[times.indices[steps.begin]] = at_risk.value();
  };
  scan<Stops::steps>(sets, sets.runs, at_risk, count, kNothing);
}

void product_limit(std::span<const std::int32_t> bounds, const double* events, const double* survivors,
                   double* hazards, double* errors) {
  for (std::size_t s = 1; s < bounds.size(); ++s) {
    double hazard = 0, variance = 0;
    for (Index k = bounds[s - 1]; k < bounds[s]; ++k) {
      const double odds = events[k] / survivors[k];
      hazards[k] = hazard += std::log1p(odds);
      variance += odds / (events[k] + survivors[k]);
      errors[k] = hazard < kInfinity ? std::sqrt(variance) : kNaN;
    }
  }
}

std::pair<double, double> restricted_mean(std::span<const double> times, const double* events,
                                          const double* survivors, double horizon, double* later) {
  const Index count = std::ranges::lower_bound(times, horizon) - times.begin();
  const auto edge = [&](Index k) { return k < count ? std::max(times[k], 0.0) : horizon; };
  std::fill(later + count, later + times.size(), 0.0);
  double survival = 1, area = 0, variance = 0;
  for (Index k = 0; k < count; ++k) {
    survival *= survivors[k] / (survivors[k] + events[k]);
    later[k] = survival * (edge(k + 1) - edge(k));
  }
  for (Index k = count - 1; k >= 0; --k) later[k] = area += later[k];
  const double unit = area > 1e-300 ? 1 / area : 0;  // so that no square overflows
  for (Index k = 0; k < count && survivors[k] > 0; ++k)
    variance += later[k] * unit * later[k] * unit * events[k] / (survivors[k] + events[k]) / survivors[k];
  return {edge(0) + area, area * std::sqrt(variance)};
}

}  // namespace raphson
