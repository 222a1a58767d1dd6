// Cox's partial likelihood, where row i has the covariates z = (x, x g(t) for each term) at time t.
//
// With r = w exp(eta), S the total risk at an event time and m the mean of z, each event adds w (eta - log S)
// to the log-likelihood and w (z - m) to the score. With dH = w / S, the information is
//
//     sum over rows and their times of r dH z z'  -  sum over events of w m m'
//
// The first part needs, for each row, just the sums of r dH g g' over its times. Efron's term k of d tied
// events has their mean weight, and leaves k / d of their risk out of S and m.
#pragma once

#include "regression/estimator.hpp"
#include "regression/sandwich.hpp"
#include "survival/varying/data.hpp"

namespace raphson::varying {

// At each index.
struct Jumps {
  Vector logs;       // of dH at the centre of the columns and offsets
  Vector variances;  // of dH at fixed parameters, over its square
  Vector own;        // the share of dH to which the events are exposed
  Vector spared;     // the part of `variances` that their risk does not lessen
  // Means of x: over the terms of dH, over those of the events' share, and over the events.
  RowMatrix means, own_means, event_means;
};

class VaryingLikelihood final : public Likelihood {
 public:
  VaryingLikelihood(const Settings& settings, const Data& data, Team& team)
      : settings_(settings), data_(data), team_(team) {}

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  void start(Vector& x) override { x.setZero(coefficients()); }
  Index coefficients() const override { return data_.x.cols() + std::ssize(settings_.terms); }
  double reach(Index coefficient) const override { return data_.x.reach(column(coefficient)); }

  const Estimate& fit(const EstimationOptions& options);
  Scores scores(const Vector& parameters);
  const Jumps& jumps(const Vector& parameters);

 private:
  Predictors predictors(const Vector& parameters) const;
  void sweep(const Predictors& predictors, Point& point, Order order);
  void add_second_moments(const Predictors& predictors, Matrix& hessian);
  RowMatrix exposures(const Predictors& predictors, const RowMatrix& values, const RowMatrix& own_values);

  Index column(Index parameter) const;
  // From 1; zero stands for the constant.
  Index function(Index parameter) const;
  double factor(Index function, Index index) const {
    return function == 0 ? 1 : data_.functions(index, function - 1);
  }
  // z, at the time of an index.
  void expand(const double* x, Index index, double* z) const;

  const Settings& settings_;
  const Data& data_;
  Team& team_;
  Jumps jumps_;
  Vector log_factors_;  // log dH + common
  Estimator estimator_;
  Estimate own_;
  Buffer<double> scores_;
};

}  // namespace raphson::varying
