#include "survival/life_table.hpp"

#include <array>
#include <utility>

#include "linalg/gram.hpp"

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

LogRank log_rank(const RiskSets& sets, const EventTimes& times, std::span<const std::int32_t> group,
                 Index groups, std::span<const double> emphasis, Team& team) {
  LogRank test{Vector::Zero(groups), Vector::Zero(groups), Matrix(groups, groups)};
  Vector at_risk = Vector::Zero(groups);
  Gram products;
  products.reset(groups);
  Buffer<double> shares;
  shares.assign(kBlockRows * groups, 0.0);
  std::array<double, kBlockRows> spreads{};
  Index queued = 0, joined = 0;
  const auto flush = [&] {
    team.poll();
    products.add({shares.data(), std::exchange(queued, 0), groups, groups}, spreads.data());
  };

  for (const Run& run : sets.runs) {
    if (run.restarts) at_risk.setZero();
    for_each_event_time(sets, run, [&](Range steps) {
      for (; joined < steps.end; ++joined) at_risk[group[sets.order[joined]]] += sets.weight(joined);
      const double factor = emphasis.empty() ? 1 : emphasis[times.places[steps.begin]], total = at_risk.sum();
      double events = 0;
      for (Index i = steps.begin; i < steps.end; ++i) {
        events += sets.weight(i);
        test.observed[group[sets.order[i]]] += factor * sets.weight(i);
      }
      Eigen::Map<Vector> share(&shares[queued * groups], groups);
      share = at_risk / total;
      test.expected += factor * events * share;
      spreads[queued++] = total > 1 ? -factor * factor * events * (total - events) / (total - 1) : 0;
      if (queued == kBlockRows) flush();
    });
  }
  flush();
  // The shares add up to 1, so each row of the covariance adds up to 0.
  products.write(test.cov);
  for (Index g = 0; g < groups; ++g) {
    test.cov(g, g) = 0;
    test.cov(g, g) = -test.cov.col(g).sum();
  }
  return test;
}

}  // namespace raphson
