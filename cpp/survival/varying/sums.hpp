// The two sums of the risks exp(predictor of row i at index j), where row i covers j: over the rows for each
// index, and over the indices for each row. Each is a running sum at the nodes of some interpolants.
#pragma once

#include "survival/varying/predictors.hpp"

namespace raphson::varying {

// Row i covers the indices [first[i], stop[i]), which lie in one stratum. Stratum s starts at bounds[s].
struct Spans {
  std::span<const std::int32_t> first, stop, bounds;
};

// At each index, the log of the rows' total risk, less `common`, and their mean of x. Where there are none,
// these are -infinity and zero.
void sum_over_rows(const Predictors& predictors, const Spans& spans, const RowBlock& x, Vector& log_totals,
                   RowMatrix& means, Team& team);

// For each row, the sum of its risk, less `common`, times exp(log_factors[j]) times values.row(j).
RowMatrix sum_over_times(const Predictors& predictors, const Spans& spans, const Vector& log_factors,
                         const RowMatrix& values, Team& team);

}  // namespace raphson::varying
