#pragma once

#include "survival/competing/history.hpp"
#include "survival/log_rank.hpp"

namespace raphson::competing {

// Gray's (1988) test that, within each of the history's strata, all groups have one cumulative incidence F of
// a cause. Each time has the weight (1 - F(t-))^rho.
LogRank gray_test(const History& history, Positions group, Index groups, std::int32_t cause, double rho,
                  Team& team);

}  // namespace raphson::competing
