#pragma once

#include "survival/risk_sets.hpp"

namespace raphson {

struct LogRank {
  Vector observed, expected;
  double statistic = 0;
  Index df = 0;
};

// The log-rank test, in which each time has the weight S(t-)^rho (1 - S(t-))^gamma within its stratum.
LogRank log_rank(const SurvivalRows& rows, std::span<const std::int32_t> group, Index groups, double rho,
                 double gamma, Team& team);

}  // namespace raphson
