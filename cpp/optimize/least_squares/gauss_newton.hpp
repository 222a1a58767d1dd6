#pragma once

#include "linalg/cholesky.hpp"
#include "optimize/descent.hpp"
#include "optimize/least_squares/options.hpp"
#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// The part of the Hessian that A' A leaves out, the residuals times their own curvature, as learnt from the
// last steps. Without it the approach to a minimum with large residuals is only linear.
class Secant {
 public:
  void forget() { remembered_ = learnt_ = false; }

  // Sees each new iterate. `near` says that the step to it was short enough to learn from.
  void observe(const Point& point, const Vector& norms, bool near);

  // Passes over an iterate, and keeps what was learnt.
  void skip() { remembered_ = false; }

  // Replaces `step` by that of the corrected model, if there is one.
  bool correct(const Point& point, const std::vector<Index>& held, Vector& step);

  // step' S step, for the correction S.
  double curvature(const Vector& step) const;

 private:
  bool remembered_ = false, learnt_ = false;
  Point last_, corrected_;
  Matrix correction_;
  Vector move_, miss_;
  Cholesky cholesky_;
};

// The undamped step, and the judgement of whether taking it ends the solve. When it does, the proposal is
// zero, so that the stopping rule agrees, and the step is left in `step()`.
class GaussNewton final : public Direction {
 public:
  // `scale` is the task's, which is brought up to date at each iterate.
  void reset(SumOfSquares& squares, Scale& scale, const LeastSquaresOptions& options, const Vector& start);

  Order order() const override { return Order::hessian; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  void restart(const Matrix& /*inverse_hessian*/) override;

  const Vector& step() const { return step_; }
  const Face& face() const { return face_; }
  bool settled() const { return settled_; }
  bool definite() const { return definite_; }
  // Whether the step has the secant's correction.
  bool corrected() const { return corrected_; }
  // Whether the step rests on forward differences.
  bool rough() const { return was_rough_; }
  // Whether the caller's test on the gradient is met.
  bool satisfied(const Point& point) const;
  // Brings the scale's bound on rounding up to date.
  void update_rounding(const Point& point);
  // The fall in the cost that the step promises.
  double gain() const { return gain_; }
  // The last step that gained far more than the given derivatives said it could; or empty.
  const Vector& surprise() const { return surprise_; }
  // What the step's model adds to the curvature along `step`.
  double extra_curvature(const Vector& step) const { return corrected_ ? secant_.curvature(step) : 0; }

 private:
  void update_scale(const Point& point);
  bool judge(const Point& point);
  double find_blur(const Point& point);

  SumOfSquares* squares_ = nullptr;
  Scale* scale_ = nullptr;
  const LeastSquaresOptions* options_ = nullptr;
  Face face_;
  Secant secant_;
  Vector floor_, step_, expected_, work_, surprise_;
  double size_ = kInfinity, gain_ = kInfinity, last_cost_ = kInfinity, blur_ = 0;
  double contraction_ = 1;  // the ratio of this step to the last, which estimates the error that it leaves
  bool settled_ = false, definite_ = false, corrected_ = false, was_rough_ = false;
};

}  // namespace raphson
