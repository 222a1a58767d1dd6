#include "survival/log_rank.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/cholesky.hpp"
#include "linalg/pack.hpp"
#include "survival/life_table.hpp"
#include "survival/scan.hpp"

namespace raphson {
namespace {

std::vector<double> time_weights(const RiskSets& sets, const EventTimes& times, double rho, double gamma) {
  std::vector<double> weights(times.size()), events(times.size()), survivors(times.size());
  count_risk_sets(sets, times, events.data(), survivors.data());
  for (std::size_t s = 1; s < times.bounds.size(); ++s) {
    double survival = 1;
    for (Index k = times.bounds[s - 1]; k < times.bounds[s]; ++k) {
      weights[k] = std::pow(survival, rho) * std::pow(1 - survival, gamma);
      survival *= survivors[k] / (survivors[k] + events[k]);
    }
  }
  return weights;
}

// Off its diagonal the hypergeometric covariance is a sum over event times of c n n', where n holds the
// numbers at risk. A group's number changes only at its own steps, so its column is n_g times the growth of
// the sum of c n between them: the cost is steps by groups, and not times by groups squared.
GroupCounts count_groups(const RiskSets& sets, const EventTimes& times, std::span<const std::int32_t> group,
                         Index groups, std::span<const double> emphasis, Team& team) {
  const Index width = padded(groups);  // with few groups, Eigen's loops would cost more than their work
  const auto for_each_pack = [width](const auto& work) {
    for (Index g = 0; g < width; g += Pack::kSize) work(g);
  };
  Vector at_risk = Vector::Zero(width), sums = at_risk, observed = at_risk, expected = at_risk;
  Matrix cov = Matrix::Zero(width, groups);
  Matrix marks = cov;                     // the sums when each group's number last changed
  std::vector<Index> marked(groups, -1);  // and how many times had passed by then
  Index passed = 0;
  const auto settle = [&](Index g) {
    if (std::exchange(marked[g], passed) == passed) return;
    for_each_pack([number = at_risk[g], sum = sums.data(), mark = &marks(0, g), out = &cov(0, g)](Index h) {
      fma(number, Pack::load(sum + h) - Pack::load(mark + h), Pack::load(out + h)).store(out + h);
      Pack::load(sum + h).store(mark + h);
    });
  };
  const auto empty = [&] {
    for (Index g = 0; g < groups; ++g) {
      if (at_risk[g] != 0) settle(g);
    }
    at_risk.setZero();
    sums.setZero();
    ++passed;
  };
  const auto add = [&](Index step) {
    settle(group[sets.order[step]]);
    at_risk[group[sets.order[step]]] += sets.weight(step);
  };

  scan(sets, sets.runs, Sums(empty, add), kNothing, [&](Range steps) {
    Pack numbers = 0.0;
    for_each_pack([&](Index g) { numbers += Pack::load(&at_risk[g]); });
    const double factor = emphasis.empty() ? 1 : emphasis[times.indices[steps.begin]], total = numbers.sum();
    double events = 0;
    for (Index i = steps.begin; i < steps.end; ++i) {
      events += sets.weight(i);
      observed[group[sets.order[i]]] += factor * sets.weight(i);
    }
    const double hazard = factor * events / total;
    const double c = total > 1 ? hazard * factor * (events - total) / (total - 1) / total : 0;
    for_each_pack([hazard, c, number = at_risk.data(), sum = sums.data(), out = expected.data()](Index g) {
      fma(hazard, Pack::load(number + g), Pack::load(out + g)).store(out + g);
      fma(c, Pack::load(number + g), Pack::load(sum + g)).store(sum + g);
    });
    if (++passed % 65536 == 0) team.poll();
  });
  empty();
  GroupCounts counts{observed.head(groups), expected.head(groups),
                     (cov.topRows(groups) + cov.topRows(groups).transpose()) / 2};
  // The fractions at risk add up to 1, so each row of the covariance adds up to 0.
  for (Index g = 0; g < groups; ++g) {
    counts.cov(g, g) = 0;
    counts.cov(g, g) = -counts.cov.col(g).sum();
  }
  return counts;
}

}  // namespace

LogRank log_rank(const SurvivalRows& rows, std::span<const std::int32_t> group, Index groups, double rho,
                 double gamma, Team& team) {
  RiskSets sets;
  sets.assign(rows, 0, team);
  const EventTimes times(sets, rows);
  const auto weights = rho == 0 && gamma == 0 ? std::vector<double>() : time_weights(sets, times, rho, gamma);
  return compare_groups(count_groups(sets, times, group, groups, weights, team));
}

LogRank compare_groups(GroupCounts counts) {
  auto& [observed, expected, cov] = counts;
  // Groups that are never at risk together cannot be compared, so the rank may be below groups - 1.
  // With the smallest first, the group that the others explain is the one that rounding affects least.
  const Vector variances = cov.diagonal();
  std::vector<Index> seen;
  for (Index g = 0; g < variances.size(); ++g) {
    if (variances[g] > 1e-12 * std::max(observed[g], expected[g])) seen.push_back(g);
  }
  if (seen.empty()) return {std::move(observed), std::move(expected)};
  std::ranges::sort(seen, {}, [&](Index g) { return std::pair(variances[g], g); });
  const Vector excess = observed(seen) - expected(seen);
  Vector solution = excess;
  Cholesky cholesky;
  cholesky.factor(cov(seen, seen), 1e-9);
  cholesky.solve(solution);
  return {std::move(observed), std::move(expected), std::max(excess.dot(solution), 0.0),
          std::ssize(seen) - std::ssize(cholesky.dropped())};
}

}  // namespace raphson
