// How many clusters a robust error rests on, judged from the design alone, as for weighted least squares.
#pragma once

#include "regression/sample.hpp"

namespace raphson {

// For each column. The count is NaN for one that is constant, collinear or left out.
struct EffectiveClusters {
  // (sum v)^2 / sum v^2, where v is a cluster's part in the coefficient's variance. That is their number if
  // all have an equal part, and about k for a level that k of them have.
  Vector count;
  // The clusters that the fit uses up. A comparison between clusters loses one for each column that is such a
  // comparison, and one within them loses none.
  Vector spent;
};

// `sample` is a Subset's. Without clusters, each row is one. If `stratified`, columns are compared within
// strata.
EffectiveClusters effective_clusters(const Sample& sample, std::span<const bool> estimated, bool stratified,
                                     Team& team);

}  // namespace raphson
