// Shared frailty with Cox's baseline: the marginal likelihood, with the baseline's jumps profiled out.
//
// The profile's information is the Schur complement of the jumps in the full observed information. With the
// frailties u as offsets, let J be Cox's information and C = dA / dbeta; let c = du / dphi at fixed A, and F
// be the clusters' terms. By Woodbury's identity that complement is
//
//     | J     C'c           |
//     | c'C   -F'' - c'P c  |  -  B' K^-1 B,   where B = diag(s) [C, -P c].
//
// The likelihood is shifted by a constant, so that at theta = 0 it is Breslow's partial likelihood.
#pragma once

#include "survival/cox/likelihood.hpp"
#include "survival/frailty/marginal.hpp"
#include "survival/frailty/posterior.hpp"

namespace raphson::frailty {

class Semiparametric final : public MarginalLikelihood {
 public:
  Semiparametric(const Design& x, const SurvivalRows& rows, const Clusters& clusters, Team& team);

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  double reach(Index j) const override { return data_.x.reach(j); }

  // These two are for the last point, which was evaluated with its Hessian.

  // How each cluster's log frailty follows each parameter, with the baseline at its best.
  Matrix frailty_slopes() const;
  // What the frailties' uncertainty adds to the variance of a log cumulative hazard, at fixed parameters.
  // Each sums the event times whose indices are from `first` to `last`.
  Vector hazard_variances(const SurvivalRows& rows, std::span<const double> first,
                          std::span<const double> last);

 private:
  Estimate fit_independent(const EstimationOptions& options) override;
  bool set_predictors(const Vector& beta);
  bool subtract_coupling(Matrix& information);

  Team& team_;
  cox::Data data_;  // its offsets include the log frailties
  cox::PartialLikelihood partial_;
  Vector offsets_;  // the caller's, for each step
  Buffer<double> eta_, work_;
  RiskSums sums_;
  Posterior posterior_;
  Vector deviations_, mean_slopes_;  // s and c
  RowMatrix above_, below_;          // K^-1 B, plus and minus B
  std::vector<Coupling<Pack>> couplings_;
};

}  // namespace raphson::frailty
