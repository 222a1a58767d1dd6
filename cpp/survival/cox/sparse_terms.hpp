// The partial likelihood's derivatives in the columns that are mostly zero, at a cost that grows with their
// cells. With s = S m the sum of r x over a risk set, and q = w / S^2 for each of its terms,
//
//     score       = sum over steps of x (w if it is an event, less r H)
//     information = sum over steps of r H x x'  -  sum over terms of q s s'
//
// The last sum is dense. But it is also the sum over pairs of steps of r_i r_j Q x_i x_j', where Q is the sum
// of q over the terms whose sets hold both. So each step adds only its own cells times the running s.
#pragma once

#include "optimize/objective.hpp"
#include "survival/cox/running_sums.hpp"

namespace raphson::cox {

// The data are compact, and `sums` were found for them. The entries of dense columns are left to the caller.
Vector sparse_score(const Data& data, const RunningSums& sums, Team& team);

// Sets the point's Hessian, with each event time counted factors[step] times, or once if they are null.
// Returns false if the subtraction left too few digits for a coefficient that has moved, as when a level
// makes up nearly all the risk wherever it occurs.
bool sparse_information(const Data& data, const RunningSums& sums, const double* factors, Point& point,
                        Team& team);

// The gradient of log |I| in all the columns, where `inverse` is I^-1. It is not finite if the risks' squares
// are out of range.
Vector sparse_log_information_gradient(const Data& data, const RunningSums& sums, const Matrix& inverse,
                                       Team& team);

}  // namespace raphson::cox
