#pragma once

#include "optimize/differences.hpp"
#include "optimize/least_squares/residuals.hpp"

namespace raphson {

// A matrix in somebody else's memory. The strides count doubles.
struct MatrixView {
  const double* data = nullptr;
  Index row_stride = 0, col_stride = 0;
};

// The caller's Jacobian. A view lasts until the next call, so that a large one is not copied.
class JacobianFunction {
 public:
  virtual ~JacobianFunction() = default;
  virtual MatrixView call(const double* x) = 0;
};

// A Function that writes a Jacobian by rows.
class RowMajorJacobian final : public JacobianFunction {
 public:
  RowMajorJacobian(Function& function, Index rows, Index cols) : function_(function), cells_(cols, rows) {}

  MatrixView call(const double* x) override {
    function_.call(x, nullptr, cells_.data());
    return {cells_.data(), cells_.rows(), 1};
  }

 private:
  Function& function_;
  Matrix cells_;
};

// Solves root u = column in place, for the lower Cholesky factor of a covariance, which is stored by rows.
void whiten(const double* root, Index rows, double* columns, Index cols);

// A model whose functions give all rows at once.
class FunctionResiduals final : public Residuals {
 public:
  // Differences stand in for a null `jacobian`. The values are whitened by `root`, unless it is null.
  FunctionResiduals(Function& function, JacobianFunction* jacobian, const Box& box, Index rows,
                    const double* root = nullptr);

  Index rows() const override { return trial_.size(); }
  void move_to(const Vector& x) override;
  void values(Range rows, double* out) override;
  void linearise(const Vector& x, Differencing& how) override;
  void derivatives(Range rows, ColumnBlock& out) override;
  void keep() override;
  bool differenced() const override { return jacobian_ == nullptr; }
  double precision(const Vector& x) override;

  // The function's values where it was last linearised.
  void centre_values(double* out) const { std::copy_n(base_.data(), base_.size(), out); }

 private:
  const Vector& latest() const { return moved_ ? trial_ : base_; }
  void take_differences(const Vector& x, Differencing& how);
  void whiten_jacobian();

  Function& function_;
  JacobianFunction* jacobian_;
  const Box& box_;
  Vector trial_, base_;  // the function's values at the two points
  bool moved_ = false;   // since it was linearised
  MatrixView view_;
  Index cols_ = 0;
  Differences differences_;
  Matrix stored_;
  const double* root_;
  Vector white_trial_, white_base_;
};

}  // namespace raphson
