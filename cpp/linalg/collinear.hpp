#pragma once

#include <vector>

#include "linalg/covariates.hpp"

namespace raphson {

// 1 - R^2 on the earlier columns. Much below this, rounding in a Gram matrix would pass for signal.
inline constexpr double kCollinear = 2e-12;

// The columns that the earlier ones explain, but for a constant in each group of rows. Group g is the rows
// [bounds[g], bounds[g + 1]). A column with a positive `ridge` is never one of them; `ridge` may be empty.
//
// An information matrix can be singular to rounding only because one row swamps the rest, through an outlier
// or its offset. Here no row can, as the long ones are scaled down.
std::vector<Index> collinear_columns(const Covariates& x, std::span<const Index> bounds,
                                     const Eigen::Ref<const Vector>& ridge, Team& team);

}  // namespace raphson
