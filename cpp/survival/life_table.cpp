#include "survival/life_table.hpp"

#include <algorithm>
#include <cmath>

namespace raphson {

void count_risk_sets(const RiskSets& sets, const EventTimes& times, double* events, double* survivors) {
  double at_risk = 0;
  for (const Run& run : sets.runs) {
    if (run.restarts) at_risk = 0;
    if (run.tied) {
      double weight = 0;
      for (Index i = run.begin; i < run.end; ++i) weight += sets.weight(i);
      events[times.places[run.begin]] = weight;
      survivors[times.places[run.begin]] = at_risk;
      at_risk += weight;
      continue;
    }
    // An event is the last step of its place.
    for (Index i = run.begin; i < run.end; ++i) {
      events[times.places[i]] = sets.weight(i);
      survivors[times.places[i]] = at_risk;
      at_risk += sets.weight(i);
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

// Off its diagonal the covariance is a sum over event times of c n n', where n holds the numbers at risk. A
// group's number changes only at its own steps, so its column is n_g times the growth of the sum of c n
// between them: the cost is steps by groups, and not times by groups squared.
LogRank log_rank(const RiskSets& sets, const EventTimes& times, std::span<const std::int32_t> group,
                 Index groups, std::span<const double> emphasis, Team& team) {
  LogRank test{Vector::Zero(groups), Vector::Zero(groups), Matrix::Zero(groups, groups)};
  Vector at_risk = Vector::Zero(groups), sums = at_risk;
  Matrix marks = test.cov;                // the sums when each group's number last changed
  std::vector<Index> marked(groups, -1);  // and how many times had passed by then
  Index passed = 0, joined = 0;
  const auto settle = [&](Index g) {
    if (std::exchange(marked[g], passed) == passed) return;
    test.cov.col(g) += at_risk[g] * (sums - marks.col(g));
    marks.col(g) = sums;
  };
  const auto empty = [&] {
    for (Index g = 0; g < groups; ++g) {
      if (at_risk[g] != 0) settle(g);
    }
    at_risk.setZero();
    sums.setZero();
    ++passed;
  };

  for (const Run& run : sets.runs) {
    if (run.restarts) empty();
    for_each_event_time(sets, run, [&](Range steps) {
      for (; joined < steps.end; ++joined) {
        settle(group[sets.order[joined]]);
        at_risk[group[sets.order[joined]]] += sets.weight(joined);
      }
      const double factor = emphasis.empty() ? 1 : emphasis[times.places[steps.begin]], total = at_risk.sum();
      double events = 0;
      for (Index i = steps.begin; i < steps.end; ++i) {
        events += sets.weight(i);
        test.observed[group[sets.order[i]]] += factor * sets.weight(i);
      }
      const double share = factor * events / total;
      test.expected += share * at_risk;
      if (total > 1) sums -= share * factor * (total - events) / (total - 1) / total * at_risk;
      if (++passed % 65536 == 0) team.poll();
    });
  }
  empty();
  marks = test.cov.transpose();
  test.cov = (test.cov + marks) / 2;
  // The shares at risk add up to 1, so each row of the covariance adds up to 0.
  for (Index g = 0; g < groups; ++g) {
    test.cov(g, g) = 0;
    test.cov(g, g) = -test.cov.col(g).sum();
  }
  return test;
}

}  // namespace raphson
