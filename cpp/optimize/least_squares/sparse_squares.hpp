#pragma once

#include "optimize/least_squares/grouped_differences.hpp"
#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// A sum of squares with a sparse Jacobian, solved by its normal equations.
class SparseSquares final : public SumOfSquares {
 public:
  // Without a `jacobian`, differences fill in `pattern`.
  SparseSquares(Function& function, SparseFunction* jacobian, SparseRows pattern, const Box& box, Index rows);

  void probe(Point& point, Order order) override;
  void complete(Point& point, Order order) override;

  bool factor(const Point& point, const std::vector<Index>& held, const Vector& shift) override;
  void step(const Point& point, Vector& step) override;
  void solve(Vector& b) override { cholesky_.solve(b); }
  double curvature(const Point& point, const Vector& step) override;
  bool project_change(const Point& point, const Vector& x, Vector& projection) override;
  Index null_count() const override { return std::ssize(dropped_); }
  void null_direction(Index k, Vector& direction) override;
  void find_unidentified(std::vector<Index>& unidentified) override;
  Index rows() const override { return values_.size(); }
  bool differenced() const override { return given_ == nullptr; }

  // The function's values and A at the centre.
  const Vector& values() const { return centre_values_; }
  const SparseRows& jacobian() const { return jacobian_; }

  // The diagonal of a generalised inverse of A' A, which is zero for fixed and dropped parameters.
  Vector inverse_diagonal(const Point& centre);

 private:
  static constexpr double kPivot = 1e-13;  // a smaller one, relative to its diagonal, is mostly rounding

  Vector least_pivots() const;
  void compensate(Vector& direction);
  double find_precision(const Vector& x) override;
  void measure_columns(const Point& point) override;
  RowSums weigh_values(double caution);
  bool lengthen_hidden();

  Function& function_;
  SparseFunction* given_;
  GroupedDifferences differences_;
  const Box& box_;
  Vector values_, centre_values_, centre_roots_, work_;
  std::vector<Index> dropped_;
  Buffer<double> residuals_, roots_;
  SparseRows jacobian_, next_;
  SparseGram gram_;
  const SparseRows* normal_ = nullptr;
  SparseCholesky cholesky_;
};

}  // namespace raphson
