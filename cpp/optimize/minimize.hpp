// Minimises a function of the caller's: runs the chosen method, certifies where it ends, and resumes it if
// that is no minimum.
#pragma once

#include "optimize/newton.hpp"
#include "optimize/problem.hpp"

namespace raphson {

enum class Method {
  newton,
  marquardt,
  trust_exact,
  newton_cg,
  bfgs,
  dfp,
  lbfgs,
  cg,
  steepest,
  nelder_mead,
  coordinate
};

enum class Damping { none, halving, armijo, wolfe };

// NaN stands for a default that depends on the method or the start.
struct MinimizeOptions {
  Method method = Method::bfgs;
  int max_iterations = 1000;
  double tolerance = 1e-8;      // on Newton's step at the result, relative to the parameters
  bool return_hessian = false;  // the certifier forms it, whatever the size, and the result has it
  Tolerances tolerances;
  ProblemOptions problem;

  Damping damping = Damping::wolfe;
  double sufficient = 1e-4, flatness = kNaN;
  int max_trials = 40;
  Mending mending = Mending::gill_murray_wright;
  bool lu = false;
  double gamma = 1e-3;
  bool adaptive = true;  // Marquardt's gamma, or the simplex's coefficients
  double radius = kNaN, max_radius = kInfinity, acceptance = 1e-4;
  Index memory = 0;                 // of lbfgs, or zero for the default
  Matrix inverse_hessian, simplex;  // to begin from, or empty
};

struct Minimum {
  Outcome outcome = Outcome::converged;
  bool verified = false;            // by the certifier, and not only by a test of the caller's
  bool interrupted = false;         // by the observer
  bool kink = false;                // the minimum lies on one
  double noise = 0;                 // the values' standard deviation, if it is well above their rounding
  std::vector<Index> unidentified;  // the parameters that differ between equal minima, or that run away
  Point point;
  int iterations = 0;
  Index values = 0, gradients = 0, hessians = 0;

  Matrix inverse_hessian;  // from bfgs and dfp
  // From lbfgs: its memory, in coordinates x_j / metric_j, where the pairs update the Hessian theta I.
  std::vector<Vector> steps, changes;
  Vector metric;
  double theta = 1;
  Matrix simplex;  // from nelder_mead
  Vector simplex_values;
};

// `start` must lie in the box. The observer, which may be null, sees it as well as each iterate. If the
// objective is not finite there, the result's value is not.
Minimum minimize(const Functions& functions, const Box& box, const Vector& start,
                 const MinimizeOptions& options, Observer* observer);

}  // namespace raphson
