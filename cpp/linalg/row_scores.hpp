#pragma once

#include "linalg/sandwich.hpp"

namespace raphson {

// Maps the pages of a new array of zeros in order: threads that fault at random would clear each huge page
// twice.
void touch_pages(double* zeros, Index size, Team& team);

// Writes each row's score over a row-major array of zeros. It is divided by the row's entry of `divisors`,
// unless that is empty.
void write_scores(const Scores& scores, std::span<const double> divisors, double* out, Team& team);

}  // namespace raphson
