// The routes to a likelihood's maximum. Each ends in Newton's method, on the true information.
#pragma once

#include "optimize/damped_newton.hpp"
#include "optimize/lbfgs.hpp"
#include "optimize/line_search.hpp"
#include "optimize/quasi_newton.hpp"
#include "regression/estimate.hpp"
#include "regression/lagged_newton.hpp"

namespace raphson {

// Moves `point`, which is evaluated with its Hessian, and sets the estimate's outcome and iterations.
class Maximiser {
 public:
  Maximiser(const Scale& scale, Point& point, Estimate& estimate)
      : scale_(scale), point_(point), estimate_(estimate) {}
  Maximiser(const Maximiser&) = delete;
  Maximiser& operator=(const Maximiser&) = delete;

  // `objective` is the likelihood with its penalty.
  void run(const Likelihood& likelihood, Objective& objective, const EstimationOptions& options);
  // It has the iterations that the fit has not yet used.
  void run_newton(Objective& objective, const Limits& limits);

  // Newton's step from the last point, and the inverse of the information there.
  const Proposal& proposal() const { return descent_.proposal(); }
  void invert(Matrix& inverse) { newton_.factorisation().invert(inverse); }

 private:
  void run_lagged(Objective& objective, double cost, const Limits& limits);
  void run_standardised(Objective& objective, Index coefficients, Index log_scale, const Limits& limits);
  void run_then_verify(Objective& objective, const EstimationOptions& options);

  const Scale& scale_;
  Point& point_;
  Estimate& estimate_;
  Box unbounded_;
  Point start_;
  NewtonDirection newton_;
  LaggedNewton lagged_{newton_};
  Marquardt marquardt_;
  QuasiNewton bfgs_;
  Lbfgs lbfgs_;
  Wolfe wolfe_;
  Descent descent_;
  TrustRegion trust_region_;
};

}  // namespace raphson
