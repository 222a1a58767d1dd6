// The baseline that is best for given coefficients and theta is Breslow's, with the frailties at their
// posterior means. That is EM's fixed point. It is also where their logarithms w maximise the concave
// function
//
//     sum of D w - sum of d log S - sum of (exp(w) - 1 - w) / theta,
//
// which Newton's method finds in a few steps, where EM takes hundreds.
#pragma once

#include "optimize/line_search.hpp"
#include "survival/frailty/coupling.hpp"

namespace raphson::frailty {

class Posterior final : private Objective, private Direction {
 public:
  Posterior(RiskSums& sums, const Vector& events, Team& team);

  // Finds the frailties for the predictors that the sums hold, starting from the last ones. Returns whether
  // it did; the sums then hold them too.
  bool find(double theta);

  const Vector& logs() const { return point_.x; }
  const Vector& means() const { return means_; }
  const Vector& exposures() const { return exposures_; }

 private:
  void evaluate(Point& point, Order order) override;
  Order order() const override { return Order::gradient; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;

  RiskSums& sums_;
  const Vector& events_;
  Team& team_;
  double theta_ = 0;
  Point point_;
  Vector means_, exposures_, deviations_;
  Scale scale_;
  Descent descent_;
  Coupling<double> coupling_;
};

}  // namespace raphson::frailty
