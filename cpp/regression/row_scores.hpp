#pragma once

#include "regression/sandwich.hpp"

namespace raphson {

// Writes each row's score over a row-major array of zeros. It is divided by the row's entry of `divisors`,
// unless that is empty.
void write_scores(const Scores& scores, std::span<const double> divisors, double* out, Team& team);

}  // namespace raphson
