// Aalen's additive model, h(t | x) = b0(t) + x'b(t): the cumulative regression functions and their tests.
#pragma once

#include "survival/additive/increments.hpp"
#include "survival/event_times.hpp"

namespace raphson::additive {

// The longest run of event times whose risk sets are large enough. One that lacks some of the design's rank
// is, if it has more rows than rank: then a level has run out, and not the rows.
struct Span {
  Span(const Increments& increments, const EventTimes& all);

  Range events, times;
  // Each time at which the columns left out change, counted from the span's first; and those columns.
  std::vector<std::pair<Index, std::vector<Index>>> stages;
  bool below_least = false;  // whether it ends at a set that is smaller than `least_size`
};

// Each column's test of no effect: the sum of its jumps, weighted by their precisions.
struct Tests {
  Vector sums;
  Matrix cov;
  Vector exposures;  // the integrals of those weights over time
};

// Arrays with a row for each of a span's times.
struct Functions {
  double *cumulative, *errors;  // the regression functions, and their standard errors
  double* central;              // the cumulative hazard at the columns' centre
  std::int32_t* ends;           // the number of the span's events so far
};

// Writes the functions, and multiplies the jumps by the roots of their weights. A column that is left out
// does not jump. The span starts at `origin`, and each column is tested over its own range of its times.
Tests accumulate(const cox::Data& data, const EventTimes& times, const Span& span, double origin,
                 std::span<const Range> tested, Increments& increments, const Functions& out, Team& team);

}  // namespace raphson::additive
