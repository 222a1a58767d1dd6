#pragma once

#include "optimize/certify/model.hpp"
#include "optimize/least_squares/gauss_newton.hpp"

namespace raphson {

// J'J as the certifier's model. It begins from what the last iteration of the solve has found.
class GaussNewtonModel final : public certify::QuadraticModel {
 public:
  void reset(SumOfSquares& squares, GaussNewton& undamped, const Vector& start);

  // Before each certificate. `point` was the last that `undamped` saw.
  void begin(const Task& task);
  // After it, makes `point` the centre of `squares` again. Returns false if its derivatives are not finite.
  bool recentre(Point& point);

  bool build(Point& point) override;
  void solve(Vector& b) override { squares_->solve(b); }
  certify::Doubts find_doubts(Point& point) override;
  bool refit(Point& point, const Box& box, double base, double enough) override;
  void explore(bool begin) override;
  void set_noise(Point& point, double deviation) override;
  void evaluate_sharply(Point& point) override;
  bool build_beside(const Point& beside, Matrix& hessian) override;

  // Whether the solve's own last step still stands.
  bool undisturbed() const { return squares_->jacobians() == jacobians_; }

 private:
  bool is_exact(const Point& point);
  bool feigns_rank(const Point& point, Vector& weakest);
  bool terms_cancel(const Point& point, const Vector& terms, double fraction);
  bool restore_residuals(Point& point, const Box& box, double base, double enough);
  bool descend(Point& point, const Box& box);

  SumOfSquares* squares_ = nullptr;
  GaussNewton* undamped_ = nullptr;
  const Vector* start_ = nullptr;
  const Task* task_ = nullptr;
  Index jacobians_ = 0;        // when `undamped` last saw the point
  Differencing differencing_;  // at the centre, during an exploration
  Vector centre_, refit_step_;
  Face face_;
  Point trial_;
};

}  // namespace raphson
