#pragma once

#include <span>

#include "linalg/design.hpp"

namespace raphson {

// out = (X - centre) b, without a copy of X. Unlike BLAS, it gives equal rows exactly equal results.
void linear_predictor(const Design& x, std::span<const double> centre, std::span<const double> b, double* out,
                      Team& team);

// Overwrites each row x of a row-major array with x M + shift, for a square, row-major M.
void transform_rows(double* rows, Index count, const double* matrix, std::span<const double> shift,
                    Team& team);

}  // namespace raphson
