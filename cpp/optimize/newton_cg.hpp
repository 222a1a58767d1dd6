// Newton's step from products with the Hessian alone.
#pragma once

#include "optimize/descent.hpp"

namespace raphson {

class HessianProduct {
 public:
  virtual ~HessianProduct() = default;

  // product = H(point.x) v. The point's gradient is known.
  virtual void multiply(const Point& point, const Vector& v, Vector& product) = 0;
};

// Solves H step = -g by conjugate gradients, in coordinates x_j / metric_j unless the first product shows
// the caller's own to be better. The residual is always judged in the metric. A zero there holds a parameter.
class TruncatedNewton {
 public:
  // Stops when the residual has fallen by the factor `forcing`, after `max_products`, or on curvature that is
  // at most `flat` times the first; in that case it returns false. The step always leads downhill, unless g
  // is zero.
  bool solve(HessianProduct& hessian, const Point& point, const Vector& g, const Vector& metric,
             double forcing, Index max_products, Vector& step, double flat = 0);

  // Whether the residual fell as far as was asked.
  bool solved() const { return solved_; }
  // The last direction that it tried.
  const Vector& direction() const { return direction_; }
  // -H metric^2 g, if it took any product.
  const Vector& first_product() const { return first_product_; }

 private:
  Vector weights_, residual_, direction_, product_, first_product_;
  bool solved_ = false;
};

// The truncated Newton step, solved more tightly as the gradient falls. It takes no bounds.
class NewtonCg final : public Direction {
 public:
  // `order` is Order::hessian if the products use the point's Hessian.
  NewtonCg(HessianProduct& hessian, Order order, Vector metric)
      : hessian_(hessian), order_(order), metric_(std::move(metric)) {}

  Order order() const override { return order_; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  void restart(const Matrix& inverse_hessian) override;

 private:
  HessianProduct& hessian_;
  Order order_;
  Vector metric_;
  double steepest_ = 0;  // the largest norm of the gradient so far
  TruncatedNewton solver_;
};

}  // namespace raphson
