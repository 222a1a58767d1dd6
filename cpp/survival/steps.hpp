// Step functions of many strata, stored end to end. Stratum s has the indices [bounds[s], bounds[s + 1]).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/types.hpp"
#include "parallel/team.hpp"

namespace raphson {

// For each of `targets`, the first of the `indices` whose value exceeds it, or else their end. The values
// must not fall. If they are `times`, one that ties with a target does not exceed it.
void first_above(const double* values, Range indices, bool times, std::span<const double> targets,
                 std::int64_t* out);

// The running sums of the rows of `steps` within each stratum.
void running_sums(const double* steps, Index cols, std::span<const std::int32_t> bounds, double* out);

// Row i of `values` covers the indices [first[i], end[i]). Writes the sum of the rows that cover each of
// `count` indices. Nothing is subtracted, so a huge row costs the indices outside its range no digits.
void covering_sums(std::span<const std::int64_t> first, const std::int64_t* end, const double* values,
                   Index cols, Index count, double* out);

// A curve this close to a value lies on it.
inline constexpr double kFlat = 1e-12;

// When a cumulative hazard, which jumps at `times` and may also fall, first gives an event each probability:
// NaN if never, and the middle of a step that lies on it. The last step lasts until `end`. `highest` is a
// workspace.
void step_quantiles(std::span<const double> times, const double* hazards, double end,
                    std::span<const double> probabilities, std::vector<double>& highest, double* out);

// For each of `count` rows m of `means`, (x - m)' V (x - m). Each row of `x` and `means` holds `cols` values
// and then their product with V. Taking the differences first keeps the result exact far from the origin.
void squared_distances(const double* x, const double* means, Index count, Index cols, double* out);

}  // namespace raphson
