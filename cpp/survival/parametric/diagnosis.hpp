// The ways in which these likelihoods lack a maximum that the solver cannot recognise.
#pragma once

#include "regression/estimate.hpp"
#include "survival/parametric/view.hpp"

namespace raphson::parametric {

// A shape that has passed this while the likelihood still rises is taken to be infinite.
inline constexpr double kRunawayShape = 30;

// Of two ends of one search, the likelier. Rounding alone does not displace a verified maximum.
bool is_better(const Estimate& challenger, const Estimate& holder);

// All that a diagnosis needs of a model's rows.
struct Census {
  Index coefficients() const { return 1 + cols; }
  Index scales() const { return family->traits.has_scale ? strata : 0; }
  Index size() const { return family->parameters(cols, strata); }

  const Family* family;
  Index cols, strata, rows, events, exact;
  double weight, centre;  // the rows' total, and that of the log times
};

// Corrects the estimate's outcome. `spread` is the standard deviation of the log times.
void diagnose(const Census& model, double spread, bool penalised, Estimate& estimate);
void diagnose(const View& model, double spread, bool penalised, Estimate& estimate);

}  // namespace raphson::parametric
