#pragma once

#include "optimize/least_squares/gauss_newton.hpp"
#include "optimize/trust_region.hpp"

namespace raphson {

// The step -(A' A + lambda D^2)^-1 g. By default lambda is whatever makes |D step| equal a trust radius.
class LevenbergMarquardt final : public StepStrategy {
 public:
  void reset(SumOfSquares& squares, GaussNewton& undamped, const LeastSquaresOptions& options);

  Order order() const override { return Order::hessian; }
  void build(const Task& task, const Point& point, Proposal& proposal) override;
  void step(const Task& task, const Point& point, Vector& step) override;
  double predict(const Point& point, const Vector& step) override;
  void adapt(double ratio, const Vector& step) override;
  void restart() override { fresh_ = true; }

  // The loop stalls when a step of this relative size fails. A smooth model's would have gained, so the
  // certifier is to look for noise or a kink.
  double handover = 0;

 private:
  double length(const Vector& step) const { return step.cwiseProduct(metric_).norm(); }
  void update_metric();
  bool is_exact(const Task& task, const Point& point, const Vector& step);
  bool worth_bending(const Point& point) const;
  void keep_signs(const Task& task, const Point& point, Vector& step);
  void solve_damped(const Task& task, const Point& point, Vector& step);
  void reach_radius(const Task& task, const Point& point, Vector& step);
  void accelerate(const Task& task, const Point& point, Vector& step);

  SumOfSquares* squares_ = nullptr;
  GaussNewton* undamped_ = nullptr;
  const LeastSquaresOptions* options_ = nullptr;
  bool fresh_ = true;
  int damped_steps_ = 0;                       // that have been tried in this solve
  bool damped_ = false, accelerated_ = false;  // the last step
  bool tried_ = false;      // a step from this iterate, which is still in the loop's storage
  bool finishing_ = false;  // the classic rule gives way to the undamped step
  double radius_ = 0, lambda_ = 0;
  double critical_ = 0;  // the lambda that about halves the undamped step
  Face face_;
  Point trial_;
  Vector crossings_;  // for each parameter, the iterates from which a step would have changed its sign
  Vector metric_, shift_, velocity_, work_, nearby_;
};

}  // namespace raphson
