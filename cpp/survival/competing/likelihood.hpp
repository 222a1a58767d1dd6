// Fine and Gray's weighted partial likelihood, with Breslow's ties. With S the total of r = w exp(eta) in a
// risk set, m its mean of x, d its events, and e a row's expected events,
//
//     log-likelihood = sum over events of w (eta - log S)
//     score          = X' (events - e)
//     information    = X' diag(e) X - sum over times of d m m'
#pragma once

#include "linalg/gram.hpp"
#include "regression/estimator.hpp"
#include "survival/competing/influences.hpp"

namespace raphson::competing {

// A workspace: the data may be assigned anew between fits.
class SubdistributionLikelihood final : public Likelihood {
 public:
  SubdistributionLikelihood(const Data& data, Team& team) : data_(data), team_(team) {}

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  void start(Vector& x) override { x.setZero(coefficients()); }
  Index coefficients() const override { return data_.x.cols(); }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override;
  double reach(Index j) const override { return data_.x.reach(j); }

  // Fits the model, or says why there is nothing to fit. The result is valid until the next fit.
  const Estimate& fit(const EstimationOptions& options);

  // Counts each event time this many times from now on, as a test for a trend in time does.
  void weigh_times(const double* factors) { factors_ = factors; }
  // These are valid until the next call. `means` are those at the last `risks`.
  const Risks& risks(const Vector& beta);
  RowBlock means();
  Scores scores(const Vector& beta, bool counted);

 private:
  RowBlock rows() const { return data_.x.block({0, data_.active}); }
  RowBlock found_means() const {
    return {means_.data(), data_.size(), coefficients(), padded(coefficients())};
  }
  void find_information(Matrix& information);
  std::vector<Index> runaways(const EstimationOptions& options) const;
  void hold_runaways(EstimationOptions options);

  const Data& data_;
  Team& team_;
  const double* factors_ = nullptr;
  double loglik_ = kNaN;
  bool has_means_ = false;
  bool at_estimate_ = false;  // the risks and means are still those behind the last fit's covariance
  Vector beta_;
  Buffer<double> eta_, means_;
  Risks risks_;
  std::vector<Gram> grams_;
  std::vector<Vector> gradients_;
  Influences influences_{data_, risks_};
  Estimator estimator_;
  Estimate own_;  // a result that is not the estimator's as it stands
};

}  // namespace raphson::competing
