#pragma once

#include "regression/estimator.hpp"
#include "survival/parametric/likelihood.hpp"

namespace raphson::parametric {

// For a fit that only serves as a start, on one row in `thinning`.
EstimationOptions pilot_options(const EstimationOptions& options, Index thinning);

// Finds a start, runs the solver and says why it failed. It holds its storage, so that repeated fits do not
// allocate. Parameters are the model's own, centred ones; log-likelihoods are those of the times.
class Search final : private Likelihood {
 public:
  // Fits the model without its covariates, for loglik_start, and then with them. A NaN in options.init is
  // chosen for the caller. The result is valid until the next fit.
  const Estimate& fit(const View& model, const EstimationOptions& options, Team& team);
  // The search alone, for the start of another model. Its log-likelihood is that of the log times.
  const Estimate& pilot(const View& model, const EstimationOptions& options, Team& team);

 private:
  void search(const View& model, const EstimationOptions& options);
  bool search_from_sample(const View& model, const EstimationOptions& options);
  void search_from_special_cases(const View& model, const EstimationOptions& options);
  void follow_shape(const View& model, const EstimationOptions& options);
  void search_from_least_squares(const View& model, const EstimationOptions& options);
  void set_least_squares_start(const View& model, const Vector& ridge);
  void solve(const View& model, const EstimationOptions& options);

  // What the solver sees of model_.
  void evaluate(Point& point, Order order) override { objective_.evaluate(model_, point, order, *team_); }
  void describe(Scale& scale) const override;
  void start(Vector& x) override { x = start_; }
  Index coefficients() const override { return model_.coefficients(); }
  const Matrix* design() const override { return &design_; }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override;
  double reach(Index j) const override { return j == 0 ? 1 : model_.covariates->reach(j - 1); }
  double hessian_cost() const override;

  View model_;
  Team* team_ = nullptr;
  NegativeLogLikelihood objective_;
  Estimator estimator_;
  Estimate estimate_, null_;
  const Family* null_family_ = nullptr;  // set once null_ has converged
  Vector start_;
  Matrix design_;
  double spread_ = 1;  // the standard deviation of the log times
  Point moments_;
  Cholesky cholesky_;
  Vector shift_, slopes_;
};

}  // namespace raphson::parametric
