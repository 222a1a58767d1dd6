#pragma once

#include "optimize/least_squares/normal_squares.hpp"

namespace raphson {

// A sum of squares with a Jacobian of any sparse pattern.
class SparseSquares final : public NormalSquares {
 public:
  // Without a `jacobian`, differences fill in `pattern`.
  SparseSquares(Function& function, SparseFunction* jacobian, SparseRows pattern, const Box& box, Index rows);

  bool factor(const Point& point, const std::vector<Index>& held, const Vector& shift) override;
  void solve(Vector& b) override { cholesky_.solve(b); }
  bool differenced() const override { return given_ == nullptr; }

  // A at the centre.
  const SparseRows& jacobian() const { return jacobian_; }

  // The diagonal of a generalised inverse of A' A, which is zero for fixed and dropped parameters.
  Vector inverse_diagonal(const Point& centre);

 private:
  bool linearise(const Vector& x, const double* roots, const double* residuals, Vector& gradient) override;
  void multiply(const Vector& v, Vector& product) const override { jacobian_.multiply(v, product); }
  void multiply_transposed(const double* v, Vector& product) const override {
    jacobian_.multiply_transposed(v, product);
  }
  void measure_columns(const Point& point) override;
  Vector least_pivots() const;

  SparseFunction* given_;
  GroupedDifferences differences_;
  SparseRows jacobian_, next_;
  SparseGram gram_;
  const SparseRows* normal_ = nullptr;
  SparseCholesky cholesky_;
};

}  // namespace raphson
