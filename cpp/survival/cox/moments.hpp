// The Cox partial likelihood from the cumulants of each risk set, which the Sweep never forms. It is slower,
// but gives two things that the Sweep cannot.
//
// Exact ties. With d events at one time, the term compares them with every subset of d rows at risk, weighted
// by the product of its risks. A new row is either in such a subset or not, so the subsets of size k become a
// mixture of the old ones of size k, and of those of size k - 1 with the row added. Other methods need only k
// = 1.
//
// Firth's penalty, log |I| / 2. Its gradient is half the sum, over the terms, of the third cumulant of x
// contracted with V = I^-1: the vector E[(x - m) (x - m)' V (x - m)].
#pragma once

#include "optimize/objective.hpp"
#include "survival/cox/data.hpp"

namespace raphson::cox {

// Throws std::invalid_argument if exact ties or Firth's penalty would take more than about a minute for each
// evaluation on these data.
void check_moments_size(const Data& data, bool firth);

// Evaluates the negative log-likelihood and both derivatives.
void evaluate_from_moments(const Data& data, Point& point, Team& team);

// The gradient of log |I| at `beta`, where `inverse` is I^-1.
Vector log_information_gradient(const Data& data, const Vector& beta, const Matrix& inverse, Team& team);

}  // namespace raphson::cox
