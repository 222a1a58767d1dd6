// Aalen's additive model, h(t | x) = b0(t) + x'b(t), by least squares in each risk set.
//
// With S the set's weight, m its mean and C its scatter matrix, an event of weight w adds w C^-1 (x - m) to
// the cumulative slopes, and w / S to the cumulative hazard at m.
#pragma once

#include "survival/cox/data.hpp"
#include "survival/event_times.hpp"

namespace raphson::additive {

// Rows for the events, from the earliest. The intercept comes first. A column that the earlier ones explain
// in an event's risk set is NaN.
struct Increments {
  Index events = 0, width = 0;
  double* jumps = nullptr;    // for a weight of one; the intercept is that of the centred columns
  Buffer<double> precisions;  // 1 / diag((X'WX)^-1), on the caller's columns
  std::vector<std::int32_t> steps;
};

// `jumps` has room for every event. A set of fewer than `least_rows` rows counts as having no rank at all.
Increments find_increments(const cox::Data& data, Index least_rows, double* jumps, Team& team);

// The estimates run from the first event time at which the design has its highest rank, until it loses it.
struct Span {
  Span(const Increments& increments, const EventTimes& times);

  Range events, places;
  std::vector<Index> aliased;  // left out throughout; the intercept is 0
  std::vector<Index> lost;     // explained at the next event time
};

// Each column's test of no effect: the sum of its jumps, weighted by their precisions.
struct Tests {
  Vector sums;
  Matrix cov;
  Vector exposures;  // the integrals of those weights over time
};

// Arrays with a row for each of a span's places.
struct Functions {
  double *cumulative, *errors;  // the regression functions, and their standard errors
  double* central;              // the cumulative hazard at the columns' centre
  std::int32_t* ends;           // the number of the span's events so far
};

// Writes the functions, and multiplies the jumps by the roots of their weights in the variance: w, or if
// `robust` w^2. `origin` is when the span starts.
Tests accumulate(const cox::Data& data, const EventTimes& times, const Span& span, double origin, bool robust,
                 Increments& increments, const Functions& out, Team& team);

}  // namespace raphson::additive
