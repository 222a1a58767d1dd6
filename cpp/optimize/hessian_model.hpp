#pragma once

#include "optimize/certify/model.hpp"
#include "optimize/newton.hpp"
#include "optimize/problem.hpp"

namespace raphson {

// The true curvature of the caller's objective, for the certifier: the Hessian, or products with it.
class HessianModel final : public certify::QuadraticModel {
 public:
  // A Hessian that was not given costs n gradients, so above this size products with it come first.
  static constexpr Index kAlwaysDense = 20;

  HessianModel(Problem& problem, const Task& task, const Vector& start, bool dense);

  bool build(Point& point) override;
  void solve(Vector& b) override;
  bool amend(Point& point) override;
  certify::Doubts find_doubts(Point& point) override;
  bool refit(Point& point, const Box& box, double base, double enough) override;
  void explore(bool begin) override;
  void set_noise(Point& point, double deviation) override { problem_.set_noise(point, deviation); }
  void evaluate_sharply(Point& point) override { problem_.evaluate_sharply(point, Order::gradient); }
  bool build_beside(const Point& beside, Matrix& hessian) override;

  // From now on, it forms the matrix if that is within reach.
  void prefer_matrix();

  // The size of Newton's step when the model was built.
  double distance() const { return distance_; }
  // Where the last matrix was formed.
  const Point& centre() const { return centre_; }
  // Its inverse, made positive definite; empty if there is none.
  void invert(Matrix& inverse) const;

 private:
  // An eigenvalue of the scaled Hessian that is smaller than this could be error, of either sign.
  double doubt() const { return 10 * problem_.hessian_error(); }
  void factor();
  void decompose();
  bool is_firm();
  void doubt_matrix(const Point& point, certify::Doubts& doubts);
  void doubt_noise(const Point& point, certify::Doubts& doubts);
  void doubt_products(const Point& point, certify::Doubts& doubts);
  Index most_products(Index usual, Index least) const;

  Problem& problem_;
  const Task& task_;
  const Vector& start_;
  bool wants_matrix_;
  bool dense_ = false, definite_ = false, decomposed_ = false, set_aside_ = false, beside_kink_ = false;
  double distance_ = 0;
  Point centre_;
  Face face_;
  Cholesky cholesky_;
  Spectrum spectrum_;
  Vector eigenvalues_;  // as they were before `spectrum_` made them positive
  TruncatedNewton truncated_;
  Vector metric_;
  std::optional<Problem::Exploration> exploration_;
};

}  // namespace raphson
