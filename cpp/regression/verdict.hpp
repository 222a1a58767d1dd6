// What the solver's last point means: a maximum, separation, or an outlier that looks like either.
#pragma once

#include "regression/maximiser.hpp"

namespace raphson {

// A maximisation that has ended, and may be resumed.
struct Maximisation {
  const Likelihood& likelihood;
  Objective& objective;
  const EstimationOptions& options;
  const Scale& scale;
  Maximiser& maximiser;
};

// Fills the maximiser's estimate from its point. The loglik still includes any penalty.
void judge(const Maximisation& ended, Point& point, Estimate& estimate);

}  // namespace raphson
