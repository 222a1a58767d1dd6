// How much sampling weights and clusters inflate the variance of a feature's score, judged from all the rows.
//
// The sandwich judges it from the feature's own rows, and misses what might have happened to them: twenty
// carriers who are merely censored would be a discovery. Here row i's residual has a variance in proportion
// to s_i^2, and the residuals of a cluster have one correlation. Both constants are fitted to the residuals
// of the model without the feature. With h the information of a row of weight 1, s^2 is w^2 h if the weights
// are fixed beforehand, and h if they follow from the outcome, as in a case-cohort study. The larger effect
// is taken.
#pragma once

#include "batch/regression.hpp"

namespace raphson::batch {

class DesignEffect {
 public:
  // `null` are the estimates of the regression, which does not yet hold a feature.
  void fit(Regression& regression, const Vector& null);

  // For the feature `columns * combination`, from which the covariates have been projected out.
  double of(const Covariates& columns, const Vector& combination);

 private:
  using Both = Eigen::Array2d;  // for the two kinds of weights

  struct Row {
    std::int32_t position, stratum, cluster;  // its position is among the sorted rows
    double information;                       // w h
    Both deviation;                           // s
  };

  // The sum of the squares of value(row), and that of its products with the other rows of the cluster.
  template <class Value>
  std::pair<Both, Both> products(const Value& value);

  std::vector<Row> rows_;
  Vector stratum_information_, stratum_means_, padded_;
  Eigen::Array2Xd cluster_totals_;
  Buffer<double> feature_;
  Both variance_, covariance_;  // for each unit of s_i s_j
};

}  // namespace raphson::batch
