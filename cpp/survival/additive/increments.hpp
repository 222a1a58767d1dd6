// The increments of Aalen's cumulative regression functions, by least squares in each risk set.
//
// With S the set's weight, m its mean and C its scatter matrix, an event of weight w adds w C^-1 (x - m) to
// the cumulative slopes, and w / S to the cumulative hazard at m.
#pragma once

#include "survival/cox/data.hpp"

namespace raphson::additive {

// Rows for the events, from the earliest. The intercept comes first. A column that the earlier ones explain
// in an event's risk set is NaN.
struct Increments {
  Index events = 0, width = 0;
  double* jumps = nullptr;    // for a weight of one; the intercept is that of the centred columns
  Buffer<double> precisions;  // 1 / diag((X'WX)^-1), on the caller's columns
  std::vector<std::int32_t> steps;
  std::vector<double> sizes;  // of the risk sets
};

// `jumps` has room for every event. A set's size is its weight if the weights are `counts`, or else its
// number of rows. One that is smaller than `least_size` counts as having no rank at all.
Increments find_increments(const cox::Data& data, double least_size, bool counts, double* jumps, Team& team);

}  // namespace raphson::additive
