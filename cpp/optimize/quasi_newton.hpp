// Directions that learn the curvature from successive gradients.
#pragma once

#include "linalg/cholesky.hpp"
#include "optimize/descent.hpp"

namespace raphson {

// The multiple of the scaled steepest descent, -metric^2 g, to try when nothing is known of the curvature.
// `metric` holds the parameters' typical sizes.
double first_length(const Vector& metric, const Vector& gradient);

// The start suggests each parameter's size, but may be arbitrary. Whether the change `y` in the gradient over
// a step `s` shows the objective to be rounder in the caller's own units. A zero metric holds a parameter.
bool rounder_unscaled(const Vector& metric, const Vector& s, const Vector& y);

// Keeps a dense estimate of the inverse Hessian.
class QuasiNewton final : public Direction {
 public:
  enum class Update { bfgs, dfp };

  explicit QuasiNewton(Update update = Update::bfgs, Vector metric = {})
      : update_(update), metric_(std::move(metric)) {}

  Order order() const override { return Order::gradient; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  void learn(const Point& from, const Point& to) override;
  void restart(const Matrix& inverse_hessian) override;

  const Matrix& inverse_hessian() const { return inverse_; }

 private:
  void hold(Vector& step);

  Update update_;
  Vector metric_;
  Matrix inverse_, block_;
  bool informed_ = false;  // `inverse_` is more than a guess
  Face face_;
  Cholesky cholesky_;
  Vector s_, y_, hy_, work_;
};

// Nonlinear conjugate gradients, or steepest descent. It takes no bounds.
class GradientDirection final : public Direction {
 public:
  GradientDirection(bool conjugate, Vector metric) : conjugate_(conjugate), metric_(std::move(metric)) {}

  Order order() const override { return Order::gradient; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  void learn(const Point& from, const Point& to) override;
  void restart(const Matrix& inverse_hessian) override;

 private:
  bool conjugate_;
  Vector metric_, direction_, y_;
  double beta_ = 0;       // the weight of the last direction in the next
  double curvature_ = 0;  // along the last step, in the metric
};

}  // namespace raphson
