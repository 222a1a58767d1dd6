#pragma once

#include "regression/estimator.hpp"
#include "survival/cox/sweep.hpp"

namespace raphson::cox {

// The negative log partial likelihood of data with at least one event. It is a workspace: the data may be
// assigned anew between fits.
class PartialLikelihood final : public Likelihood {
 public:
  PartialLikelihood(const Data& data, Team& team) : data_(data), team_(team) {}

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  void start(Vector& x) override { x.setZero(coefficients()); }
  Index coefficients() const override { return data_.x.cols(); }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override;
  bool may_hide_aliased() const override { return data_.x.is_compact(); }
  double reach(Index j) const override { return data_.x.reach(j); }
  double hessian_cost() const override;

  // The weighted score residuals at `beta`. They are valid until the next evaluation.
  Scores scores(const Vector& beta);

  // Fits the model, or says why there is nothing to fit. With `firth`, the log-likelihoods include the
  // penalty. The result is valid until the next fit.
  const Estimate& fit(const EstimationOptions& options, bool firth = false);

 private:
  const Estimate& fit_plain(const EstimationOptions& options);
  const Estimate& fit_firth(const EstimationOptions& options);

  const Data& data_;
  Team& team_;
  Sweep sweep_;
  Estimator estimator_;
  Estimate own_;  // a result that is not the estimator's as it stands
};

}  // namespace raphson::cox
