// The nonparametric maximum likelihood estimate from censored and truncated intervals.
//
// With a jump x_j >= 0 of the cumulative hazard in each innermost interval, the log-likelihood is
//   sum_i w_i log(1 - exp(-sum of x over row i's interval)) - sum_j c_j x_j,
// where c_j is the weight that is known to have survived interval j. That is concave.
#pragma once

#include <cstdint>
#include <span>

#include "linalg/types.hpp"
#include "optimize/outcome.hpp"
#include "parallel/team.hpp"

namespace raphson::parametric {

struct Brackets {
  std::span<const std::int32_t> first, end;  // row i has the innermost intervals [first, end)
  std::span<const double> weights;
  std::span<const double> survivors;  // c, which is positive
};

struct Jumps {
  Vector x;
  double loglik = 0;
  int iterations = 0;
  Outcome outcome = Outcome::converged;  // only if Karush, Kuhn and Tucker's conditions hold
};

Jumps turnbull(const Brackets& rows, Team& team);

}  // namespace raphson::parametric
