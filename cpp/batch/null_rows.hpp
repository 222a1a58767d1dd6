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

struct NullRows {
  // A row of `table`. The tally counts 1 for a row of positive weight, and kEvent more for an event.
  enum Column : std::uint8_t { kSlope, kTally, kWeight, kInformation, kCross };
  static constexpr double kEvent = 2 * 2048;
  static constexpr Index kStrip = 16;  // the table's width is a multiple

  // The result is `usable` if the sample's fit has a supremum, the model has an expansion, and rounding
  // spares it.
  NullRows(const Specification& specification, const Sample& sample, Team& team);

  const double* row(Index i) const { return &table[i * width]; }
  // c, from a sum of rows of the table. With a free baseline its first element is not read.
  Eigen::Map<const Vector> cross(const double* sum) const { return {sum + kInformation, 1 + x.cols()}; }

  bool usable = false;
  Outcome outcome = Outcome::converged;
  Expansion expansion;
  Covariates x;  // in the sample's order
  Buffer<double> table;
  Index width = 0, rows = 0, events = 0;
  double total_weight = 0, loglik = kNaN;
  std::vector<std::int32_t> probes;  // a few rows of positive weight, evenly spread
  Vector step;                       // I^-1 Z'u, which is rounding
  Cholesky information;              // I
  Matrix independent;                // Z'WZ for the diagonal W of H, with zeros for aliased columns

 private:
  void tabulate(const Model& model, const Sample& sample);
  void couple();
};

}  // namespace raphson::batch
