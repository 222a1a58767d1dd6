// Maximum likelihood: what every statistical model needs around the solver.
#pragma once

#include "regression/maximiser.hpp"

namespace raphson {

// Adds the ridge, and holds aliased and given parameters still. It keeps its storage, so that repeated fits
// do not allocate. A result is valid until the next call.
class Estimator {
 public:
  const Estimate& fit(Likelihood& likelihood, const EstimationOptions& options);

  // The first part of a fit. It finds only `aliased`, `loglik_start` and `score_start`.
  const Estimate& examine_start(Likelihood& likelihood, const Vector& ridge);
  // The information there, with the identity's rows for aliased parameters.
  const Matrix& information() const { return point_.hessian; }

 private:
  void retry_in_short_steps(Likelihood& likelihood, Objective& objective, const EstimationOptions& options);
  void find_aliased(const Likelihood& likelihood, const Vector& ridge);

  Scale scale_;
  Point point_;
  Estimate estimate_;
  Maximiser maximiser_{scale_, point_, estimate_};
  Cholesky cholesky_;
  Vector score_step_;
};

}  // namespace raphson
