// What each row adds to the score test of any feature g, worked out once from the fit without a feature.
//
// With u the rows' slopes, H their information and Z the covariates after a column of ones,
//
//     U = g'u - c' I^-1 Z'u        V = g'H g - c' I^-1 c        where c = g'(H Z) and I = Z'H Z
//
// Neither changes if a constant is taken from g, so only the rows that depart from its usual value count.
#pragma once

#include "batch/regression.hpp"
#include "regression/expansion.hpp"

namespace raphson::batch {

// Its rows are the features', so that no feature is ever reordered. One that the sample lacks is zeros.
struct NullRows {
  // A row of `table`. The tally counts 1 for a row of positive weight, and kEvent more for an event.
  enum Column : std::uint8_t { kSlope, kTally, kWeight, kInformation, kCross };
  static constexpr double kEvent = 1 << 26;
  static constexpr Index kStrip = 8;  // the table's width is a multiple

  // `null` is the sample's fit. `places` has the features' row for each of the sample's, all different, or is
  // empty if they are the same. The result is `usable` if that fit has a supremum, the model has an
  // expansion, and rounding spares it.
  NullRows(const Specification& specification, const Sample& sample, const Estimate& null, Positions places,
           Index height, Team& team);

  const double* row(Index i) const { return &table[i * width]; }
  // c, from a sum of rows of the table. With a free baseline its first element is that of the diagonal of H.
  Eigen::Map<const Vector> cross(const double* sum) const { return {sum + kInformation, 1 + covariates}; }

  bool usable = false;
  Outcome outcome;
  Expansion expansion;
  Buffer<double> table;
  Index height, width, covariates;
  Index rows = 0, events = 0;  // of positive weight
  double total_weight = 0, loglik;
  Vector step;           // I^-1 Z'u, which is rounding
  Cholesky information;  // I
  Matrix independent;    // I with zeros for aliased columns, and an intercept in place of any free baseline

 private:
  void tabulate(const Model& model, const Sample& sample, Positions origins, const Covariates& x, Team& team);
};

}  // namespace raphson::batch
