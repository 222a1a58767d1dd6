#pragma once

#include "regression/estimator.hpp"
#include "survival/frailty/gamma.hpp"
#include "survival/rows.hpp"

namespace raphson::frailty {

struct Clusters {
  std::span<const std::int32_t> codes;
  Index count;
};

struct Fit {
  Estimate estimate;  // its last parameter is theta; loglik_start is without covariates or frailty
  double loglik_independent = kNaN;  // the highest at theta = 0
  Vector frailties;                  // the posterior means
  Vector origin;                     // of a parametric baseline
};

// The negative marginal log-likelihood of a shared frailty model. Its last parameter is phi.
class MarginalLikelihood : public Likelihood {
 public:
  // The last parameter of `options` is theta. A NaN in options.init is chosen for the caller, and the held
  // parameters keep their values in it.
  Fit fit(EstimationOptions options);

  void start(Vector& x) override { x = start_; }
  Index coefficients() const override { return design_.rows(); }
  const Matrix* design() const override { return &design_; }

 protected:
  MarginalLikelihood(const SurvivalRows& rows, const Clusters& clusters);

  // The fit at phi = 0, from start_. It sets design_.
  virtual Estimate fit_independent(const EstimationOptions& options) = 0;

  // Runs the solver from `from`, with these parameters staying there.
  Estimate solve(EstimationOptions options, const Vector& from, const std::vector<Index>& held);

  // Whether the likelihood of any data is unbounded, as sigma shrinks onto the first event at a huge theta.
  // The estimate is then the highest proper maximum.
  bool has_spike_ = false;
  Index event_rows_ = 0, later_events_ = 0;
  Vector events_;  // D, for each cluster
  EventTerms event_terms_;
  Vector frailties_;  // at the last point
  Vector start_;
  Matrix design_;

 private:
  Estimate fit_dependent(const EstimationOptions& options, const Estimate& independent, Vector from);
  Estimate look_further(const EstimationOptions& options, const Estimate& best, Vector from);

  Estimator estimator_;
};

}  // namespace raphson::frailty
