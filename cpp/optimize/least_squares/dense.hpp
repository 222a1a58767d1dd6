#pragma once

#include "linalg/cholesky.hpp"
#include "linalg/lu.hpp"
#include "linalg/qr.hpp"
#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// `automatic` is Cholesky's factorisation of A' A where that keeps half the digits, and otherwise QR.
enum class LinearSolver { automatic, cholesky, lu, qr, svd };

// What the data say of the parameters.
struct Uncertainty {
  // A generalised inverse of A' A: the covariance of what is identified, if the weights are 1 / sigma. It is
  // zero for a fixed parameter.
  Matrix inverse;
  std::vector<Index> unidentified;
  Index rank = 0;

  // `inverse` times `variance`, with an infinite variance and NaN covariances for the unidentified.
  void covariance(double variance, Matrix& out) const;
};

// A sum of squares with a dense Jacobian, of which it holds one block at a time. It may be used for one
// solve after another, and allocates only while the problems grow or change shape.
class DenseSquares final : public SumOfSquares {
 public:
  void reset(Residuals& residuals, Index parameters, LinearSolver solver = LinearSolver::automatic);

  void probe(Point& point, Order order) override;
  void complete(Point& point, Order order) override;

  bool factor(const Point& point, const std::vector<Index>& held, const Vector& shift) override;
  void step(const Point& point, Vector& step) override;
  void solve(Vector& b) override;
  double curvature(const Point& point, const Vector& step) override;
  bool project_change(const Point& point, const Vector& x, Vector& projection) override;
  Index null_count() const override;
  void null_direction(Index k, Vector& direction) override;
  Index rows() const override { return residuals_->rows(); }
  bool differenced() const override { return residuals_->differenced(); }

  // At the centre of the model. Only equal bounds count: a parameter that rests on a bound is still
  // uncertain.
  void find_uncertainty(Point& centre, const Box& box, Uncertainty& out);

  // Writes A at the centre, by rows.
  void write_jacobian(const Point& centre, double* out);

 private:
  double find_precision(const Vector& x) override { return residuals_->precision(x); }
  void measure_columns(const Point& point) override;

  void tabulate_loss(bool cost_alone);
  void linearise(const Vector& x);
  void return_to(const Point& centre);
  RowSums load(Range rows);
  RowSums weigh_block(Range rows);
  void accumulate(Point& point);
  void sum_products(Point& point);
  void find_triangle(const Point& centre);
  bool factor_normal(const Point& point, const Vector& shift);
  void factor_orthogonal(const Point& point, const Vector& shift);
  RankRevealing& orthogonal() {
    return solver_ == LinearSolver::svd ? static_cast<RankRevealing&>(svd_) : qr_;
  }

  Residuals* residuals_ = nullptr;
  LinearSolver solver_ = LinearSolver::automatic;
  ColumnBlock block_;  // [A e]
  alignas(64) double roots_[ColumnBlock::kRows] = {};
  ColumnGram gram_;
  Vector linearised_at_;
  bool exposed_ = false;  // the trial point has moved since, and the linearisation was not kept
  bool kept_ = false;
  double caution_ = 1;

  std::vector<Index> held_, fixed_;
  bool by_normal_ = true;      // the last factorisation
  bool has_triangle_ = false;  // for this centre
  Cholesky cholesky_;
  Lu lu_;
  PivotedQr qr_;
  Svd svd_;
  Matrix triangle_, system_, normal_;
  Vector scaling_, work_;
};

}  // namespace raphson
