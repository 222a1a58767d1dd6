#pragma once

#include "optimize/stopping_rule.hpp"

namespace raphson {

// The diagonal D in Levenberg and Marquardt's step, -(A' A + lambda D^2)^-1 g.
enum class Metric {
  adaptive,  // the longest that each column of A has been: Moré's
  diagonal,  // their present lengths: Marquardt's
  identity,  // ones, or the caller's own: Levenberg's
};

struct LeastSquaresOptions {
  bool gauss_newton = false;  // cuts the undamped step short, in place of damping it
  int max_iterations = 5000;
  Index max_evaluations = -1;  // of trial points, so without differences; negative for no limit

  // The wanted error in each parameter, relative to its size.
  double tolerance = 1e-10;
  // The caller's own tests, which end the solve with no certificate. The last is on the largest cosine
  // between the residuals and a column of the Jacobian.
  Tolerances tolerances;
  double cosine_tolerance = kNaN;

  bool central = false;      // differences, from the start and not only where they gain digits
  double relative_step = 0;  // for differences; zero for adaptive steps

  Metric metric = Metric::adaptive;
  Vector fixed_metric;  // for Metric::identity; empty for ones
  // The classic rule sets lambda itself, and not a radius: it begins at `lambda`, and is multiplied by `up`
  // after a failed step and divided by `down` after a good one.
  bool classic = false;
  double lambda = 1e-3, up = 10, down = 10;
  bool cutoff = false;  // Fletcher's: a lambda that is too small to matter becomes zero
  // Damped steps are accelerated after this many of them, which is the sign of a curved valley.
  int geodesic_after = 20;
};

}  // namespace raphson
