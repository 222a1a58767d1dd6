// The absolute risk of a cause, from a proportional hazards model of each: F(t) = sum of S(s-) dH_cause(s),
// with S the product of 1 - dH over all causes. Hazards that add up past one at a time share what is left of
// S, so the risks never sum past one. A Pack of new rows goes through the times together.
#pragma once

#include <span>

#include "linalg/rows.hpp"

namespace raphson::competing {

// A term is an event time of one cause. They are in order of their indices, the times of any cause.
struct Terms {
  std::span<const std::int64_t> starts;  // each index's first term, and then their number
  std::span<const std::int32_t> causes;
  std::span<const double> hazards;  // of a row whose relative risk is one
  // Whether each index has several events. The slopes take S as the product there. At a lone event they take
  // it as exp(-H), as in continuous time, which differs only in the second order.
  std::span<const bool> tied;
};

// The influences of the fit's units on the terms' hazards and on the coefficients of all causes.
struct TermInfluences {
  // For each term:
  std::span<const double> rates;  // by which a unit's influence falls, times its risk
  RowBlock products;              // the sums over units of their risk of its cause times that of each
  RowBlock slopes;                // of -hazard in its own cause's coefficients
  RowBlock covariances;           // of the hazard with all coefficients
  // A move is a change in a unit's risks, just after an index.
  std::span<const std::int64_t> starts, units;
  std::span<const std::int32_t> causes;  // whose term jumps, if any does
  std::span<const double> jumps;
  RowBlock before, after;

  Index parts() const { return 2 + products.cols + 2 * covariances.cols; }
};

// New rows of one stratum.
struct NewRows {
  RowBlock risks;                       // relative, for each cause
  Index cause, first;                   // the stratum's first index
  std::span<const std::int64_t> stops;  // the indices that are wanted, in order
  RowBlock windows;                     // each row is at risk after one index, and up to another
};

// Writes F at the stops, in a row for each new row.
void absolute_risks(const Terms& terms, const NewRows& rows, double* values, Team& team);

// Writes, as (rows, stops, parts), all that the jackknife's variance needs but the rows' x: F; its variance
// at fixed coefficients; its slopes in each cause's predictor; minus those in the coefficients through the
// baselines; and its covariances with the coefficients. The stratum's units are in [units.begin, units.end).
void absolute_risks(const Terms& terms, const TermInfluences& influences, Range units, const NewRows& rows,
                    double* parts, Team& team);

// For the mean of F at each stop, with a share for each row. If there are `horizons`, one for each stop, it
// is for the area under F up to them, and `times` has that of each index.
struct Averaging {
  std::span<const double> shares, times, horizons;
  double* values;        // of each row, at each stop
  double* by_term;       // gets the mean's slope in each term's hazard, for each stop, added to it
  double* by_predictor;  // each row's slope in each cause's linear predictor: (rows, stops, causes)
};
void average_risks(const Terms& terms, const NewRows& rows, const Averaging& averaging, Team& team);

}  // namespace raphson::competing
