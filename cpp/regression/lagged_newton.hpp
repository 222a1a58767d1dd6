// Newton's method for many rows, where each pass over them counts.
//
// Near a maximum a step of size s leaves an error of about C s^2, and successive steps show C (Deuflhard).
// That tells whether BFGS's steps from the last information would arrive for less than Newton's. Successive
// informations show how short a step leaves the standard errors as they are, and so needs no further pass.
#pragma once

#include "optimize/newton.hpp"
#include "optimize/quasi_newton.hpp"

namespace raphson {

class LaggedNewton final : public Direction {
 public:
  explicit LaggedNewton(NewtonDirection& newton) : newton_(newton) {}

  // The first point has its Hessian, which takes as long to evaluate as `cost` gradients.
  void begin(double cost, const Limits& limits);
  // Whether the last point has its Hessian.
  bool is_fresh() const { return fresh_; }

  Order order() const override { return order_; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  void learn(const Point& from, const Point& to) override;

 private:
  void note_information(const Scale& scale, const Point& point);
  double last_step() const;
  bool lag_pays(double error, double rate) const;

  NewtonDirection& newton_;
  QuasiNewton bfgs_;
  Matrix inverse_;
  Vector anchor_, diagonal_;  // the last point with a Hessian, and that one's diagonal
  double cost_ = 1, tolerance_ = 0;
  double nonlinearity_ = 0;  // C
  double drift_ = kNaN;      // the relative change in a standard error, for a step of unit size
  double size_ = 0;          // of the last step
  int spare_ = 0;            // the iterations left in which to lag; the others are kept for Newton
  bool by_newton_ = false;   // the last step was from a Hessian
  bool fresh_ = true;
  Order order_ = Order::hessian;
};

}  // namespace raphson
