// Goldfarb and Idnani's (1983) dual method for a strictly convex quadratic program,
//
//   minimise g'd + d'Bd / 2   subject to   lower <= (N'd, d) <= upper.
//
// It starts at the unconstrained minimum and adds one violated constraint at a time, dropping any whose
// multiplier would change sign. With B = L L' and L^-1 N_active = Q R, it keeps J = L^-T Q and R.
#pragma once

#include <vector>

#include "linalg/cholesky.hpp"

namespace raphson::constrained {

// The constraints are numbered with the columns of N first, and then the parameters.
class QuadraticProgram {
 public:
  // The problem. The normals should have about unit length, in parameters of about unit size.
  Matrix hessian, normals;
  Vector gradient, lower, upper;
  double doubt = 0;  // the normals' error, below which one of them depends on the others

  // Returns false if the Hessian is not positive definite.
  bool factor();
  // Returns false if the constraints contradict each other. The limits may change between calls.
  bool solve();

  // The solution: g + B step = (N, I) multipliers. The active constraints are independent.
  Vector step, multipliers;
  std::vector<Index> active;

 private:
  Index most_violated();
  bool enforce(Index k);
  void add(Index k, double side, double multiplier);
  void drop(Index place);
  void minimise_on_active();
  double value(Index k) const;
  double limit(Index k, double side) const { return side > 0 ? lower[k] : upper[k]; }

  Cholesky cholesky_;
  Matrix inverse_root_, j_, r_;
  Vector sides_, duals_;       // of the active constraints: 1 at a lower limit, and -1 at an upper
  std::vector<char> settled_;  // active, or implied by those that are
  Vector values_, rotated_, primal_, dual_;
};

}  // namespace raphson::constrained
