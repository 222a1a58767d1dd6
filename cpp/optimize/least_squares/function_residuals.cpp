#include "optimize/least_squares/function_residuals.hpp"

#include <utility>

namespace raphson {

void whiten(const double* root, Index rows, double* columns, Index cols) {
  using Part = Eigen::Map<const Vector>;
  for (Index i = 0; i < rows; ++i, root += rows) {
    for (double* column = columns; column < columns + rows * cols; column += rows) {
      column[i] = (column[i] - Part(root, i).dot(Part(column, i))) / root[i];
    }
  }
}

FunctionResiduals::FunctionResiduals(Function& function, JacobianFunction* jacobian, const Box& box,
                                     Index rows, const double* root)
    : function_(function), jacobian_(jacobian), box_(box), trial_(rows), base_(rows), root_(root) {}

void FunctionResiduals::move_to(const Vector& x) {
  function_.call(x.data(), nullptr, trial_.data());
  moved_ = true;
  if (root_ == nullptr) return;
  white_trial_ = trial_;
  whiten(root_, rows(), white_trial_.data(), 1);
}

void FunctionResiduals::values(Range rows, double* out) {
  std::copy_n((root_ != nullptr ? white_trial_ : latest()).data() + rows.begin, rows.size(), out);
}

void FunctionResiduals::linearise(const Vector& x, Differencing& how) {
  if (std::exchange(moved_, false)) base_.swap(trial_);
  cols_ = x.size();
  if (jacobian_ != nullptr) {
    view_ = jacobian_->call(x.data());
  } else {
    take_differences(x, how);
  }
  if (root_ != nullptr) whiten_jacobian();
}

void FunctionResiduals::take_differences(const Vector& x, Differencing& how) {
  differences_.reset(how.lengths, how.precision, std::max(how.magnitude, 1e-300));
  differences_.fix_steps(0, how.relative_step);

  for (Index j = 0; j < x.size(); ++j) differences_.set_length(j, how.lengths[j]);
  differences_.jacobian(function_, box_, x, base_, how.central, stored_);
  for (Index j = 0; j < x.size(); ++j) how.lengths[j] = differences_.length(j, x[j]);
  view_ = {stored_.data(), 1, stored_.rows()};
}

void FunctionResiduals::keep() {
  if (view_.data == stored_.data()) return;
  stored_.resize(rows(), cols_);
  for (Index j = 0; j < cols_; ++j) {
    for (Index i = 0; i < rows(); ++i)
      stored_(i, j) = view_.data[i * view_.row_stride + j * view_.col_stride];
  }
  view_ = {stored_.data(), 1, rows()};
}

void FunctionResiduals::whiten_jacobian() {
  keep();
  whiten(root_, rows(), stored_.data(), cols_);
  white_base_ = white_trial_;
}

void FunctionResiduals::derivatives(Range rows, ColumnBlock& out) {
  const Index cols = out.cols() - 1, count = rows.size(), stride = view_.row_stride;
  for (Index j = 0; j < cols; ++j) {
    const double* from = view_.data + rows.begin * stride + j * view_.col_stride;
    double* to = out.column(j);
    if (stride == 1) {
      std::copy_n(from, count, to);
    } else {
#pragma GCC unroll 8
      for (Index i = 0; i < count; ++i) to[i] = from[i * stride];
    }
  }
  std::copy_n((root_ != nullptr ? white_base_ : base_).data() + rows.begin, count, out.column(cols));
}

double FunctionResiduals::precision(const Vector& x) {
  return is_single_precision(function_, box_, x, latest()) ? kSingleEpsilon : kEpsilon;
}

}  // namespace raphson
