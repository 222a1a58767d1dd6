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
  std::vector<double> sizes;  // of the risk sets
};

// `jumps` has room for every event. A set's size is its weight if the weights are `counts`, or else its
// number of rows. One that is smaller than `least_size` counts as having no rank at all.
Increments find_increments(const cox::Data& data, double least_size, bool counts, double* jumps, Team& team);

// The longest run of event times whose risk sets are large enough. One that lacks some of the design's rank
// is, if it has more rows than rank: then a level has run out, and not the rows.
struct Span {
  Span(const Increments& increments, const EventTimes& times);

  Range events, places;
  // The places, counted from the span's first, at which other columns are left out than just before; and
  // those.
  std::vector<std::pair<Index, std::vector<Index>>> stages;
  bool below_least = false;  // whether it ends at a set that is smaller than `least_size`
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

// Writes the functions, and multiplies the jumps by the roots of their weights. A column that is left out
// does not jump. `origin` is when the span starts, and each column is tested over its own range of the span's
// places.
Tests accumulate(const cox::Data& data, const EventTimes& times, const Span& span, double origin,
                 std::span<const Range> tested, Increments& increments, const Functions& out, Team& team);

}  // namespace raphson::additive
