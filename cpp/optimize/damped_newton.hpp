// Step strategies on the true Hessian: -(H + lambda D)^-1 g, with lambda set directly or through a radius.
#pragma once

#include "optimize/newton.hpp"
#include "optimize/trust_region.hpp"

namespace raphson {

// Marquardt's step, with D = |diag H|. The last steps to a minimum are pure Newton steps.
class Marquardt final : public StepStrategy {
 public:
  // A gamma that is not adaptive is raised only for as long as its step fails.
  explicit Marquardt(double gamma = 1e-3, bool adaptive = true)
      : initial_(gamma), adaptive_(adaptive), gamma_(gamma) {}

  Order order() const override { return Order::hessian; }
  void build(const Task& task, const Point& point, Proposal& proposal) override;
  void step(const Task& task, const Point& point, Vector& step) override;
  double predict(const Point& point, const Vector& step) override { return quadratic_fall(point, step); }
  void adapt(double ratio, const Vector& step) override;
  void restart() override {
    gamma_ = initial_;
    raise_ = 2;
  }

 private:
  double initial_;
  bool adaptive_;
  double gamma_;
  double raise_ = 2;
  bool finishing_ = false;
  NewtonDirection newton_;
  Face face_;
  Cholesky cholesky_;
  Vector newton_step_, sizes_, shift_;
};

// The minimum of the quadratic model in the ellipsoid |step_j / metric_j| <= radius. It takes no bounds.
class ExactTrust final : public StepStrategy {
 public:
  ExactTrust(Vector metric, double radius, double max_radius)
      : metric_(std::move(metric)), initial_(radius), max_radius_(max_radius), radius_(radius) {}

  Order order() const override { return Order::hessian; }
  void build(const Task& task, const Point& point, Proposal& proposal) override;
  void step(const Task& task, const Point& point, Vector& step) override;
  double predict(const Point& point, const Vector& step) override { return quadratic_fall(point, step); }
  void adapt(double ratio, const Vector& step) override;
  double slack(const Vector& step) const override { return radius_ / length(step); }
  void restart() override { radius_ = std::max(radius_, initial_); }

 private:
  double length(const Vector& step) const { return step.cwiseQuotient(metric_).norm(); }
  bool step_by_cholesky(const Point& point, Vector& step);
  void step_by_spectrum(const Point& point, Vector& step);

  Vector metric_;
  double initial_, max_radius_, radius_;
  double lambda_ = 0;  // of the last step on the boundary
  bool definite_ = false, decomposed_ = false;
  double solved_radius_ = kNaN;  // the radius for which `solution_` is the step
  Cholesky cholesky_;
  Spectrum spectrum_;
  Vector solution_, newton_step_, shift_, work_;
};

}  // namespace raphson
