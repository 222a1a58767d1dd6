#pragma once

#include "survival/risk_sets.hpp"

namespace raphson {

struct LogRank {
  Vector observed, expected;
  double statistic = 0;
  Index df = 0;
};

// Each group's observed and expected events, and the covariance of their difference.
struct GroupCounts {
  Vector observed, expected;
  Matrix cov;
};

// The test that the differences are all zero.
LogRank compare_groups(GroupCounts counts);

// The log-rank test, in which each time has the weight S(t-)^rho (1 - S(t-))^gamma within its stratum.
LogRank log_rank(const SurvivalRows& rows, std::span<const std::int32_t> group, Index groups, double rho,
                 double gamma, Team& team);

}  // namespace raphson
