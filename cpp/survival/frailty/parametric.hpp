// Shared frailty with hazard u h0(t) exp(x'beta), where h0 is that of log T = mu + sigma W.
//
// The parameters are beta, each stratum's mu, each stratum's log sigma if the family has one, and phi. Under
// truncation a cluster's exposure runs from time zero, and its likelihood is divided by the probability that
// its rows survived to their entries: that of a cluster with no events.
#pragma once

#include "linalg/covariates.hpp"
#include "linalg/gram.hpp"
#include "survival/frailty/marginal.hpp"
#include "survival/parametric/family.hpp"

namespace raphson::frailty {

class Parametric final : public MarginalLikelihood {
 public:
  Parametric(const parametric::Family& family, const Design& x, const SurvivalRows& rows,
             const Clusters& clusters, bool truncated, Team& team);

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  double reach(Index j) const override { return j < cols_ ? centred_.reach(j) : 1; }

  // The covariates, and then the offset, of the row whose hazard is h0. It is zero unless the family is
  // closed under proportional hazards.
  const Vector& origin() const { return origin_; }

 private:
  class Chunk;

  void sort_rows(const SurvivalRows& rows, const Clusters& clusters);
  void set_covariates(const Design& x);
  void set_design(const Design& x);
  void set_start();
  Estimate fit_independent(const EstimationOptions& options) override;

  const parametric::Family& family_;
  Team& team_;
  bool truncated_;
  Index cols_, strata_;
  double spread_ = 0;  // the standard deviation of the log times
  Vector origin_, coefficient_scale_;
  std::vector<Index> bounds_;  // each cluster's first row, and then the number of rows

  // For the rows of positive weight, by cluster:
  std::vector<std::int32_t> order_, stratum_;
  std::vector<double> log_time_, log_entry_, weight_, event_weight_, offset_;
  Covariates centred_;
  Buffer<double> x_;  // the same, about the origin
};

}  // namespace raphson::frailty
