#pragma once

#include "survival/competing/history.hpp"
#include "survival/log_rank.hpp"

namespace raphson::competing {

// Gray's (1988) test that, within each of the history's strata, all groups have one cumulative incidence F of
// a cause; for each of `causes`. Each time has the weight (1 - F(t-))^rho.
std::vector<LogRank> gray_tests(const History& history, Positions group, Index groups, Positions causes,
                                double rho, Team& team);

}  // namespace raphson::competing
