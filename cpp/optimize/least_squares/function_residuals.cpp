#include "optimize/least_squares/function_residuals.hpp"

#include <utility>

namespace raphson {
namespace {

// With the width known, and the rows in eights, the compiler moves whole vectors.
template <Index kCols>
void transpose(const double* __restrict from, Index count, double* __restrict to) {
  const auto move_row = [&](Index i) {
#pragma GCC unroll 4
    for (Index j = 0; j < kCols; ++j) to[j * ColumnBlock::kStride + i] = from[i * kCols + j];
  };
  const Index whole = count / 8 * 8;
  for (Index i = 0; i < whole; ++i) move_row(i);
  for (Index i = whole; i < count; ++i) move_row(i);
}

void read_rows(const MatrixView& matrix, Range rows, Index cols, ColumnBlock& out) {
  const Index count = rows.size(), stride = matrix.row_stride;
  const double* first = matrix.data + rows.begin * stride;
  if (matrix.col_stride == 1 && stride == cols && cols >= 2 && cols <= 4) {
    return (cols == 2 ? transpose<2> : cols == 3 ? transpose<3> : transpose<4>)(first, count, out.column(0));
  }
  for (Index j = 0; j < cols; ++j) {
    const double* from = first + j * matrix.col_stride;
    double* to = out.column(j);
    if (stride == 1) {
      std::copy_n(from, count, to);
    } else {
#pragma GCC unroll 8
      for (Index i = 0; i < count; ++i) to[i] = from[i * stride];
    }
  }
}

}  // namespace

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
  const Index cols = out.cols() - 1, count = rows.size();
  read_rows(view_, rows, cols, out);
  std::copy_n((root_ != nullptr ? white_base_ : base_).data() + rows.begin, count, out.column(cols));
}

double FunctionResiduals::precision(const Vector& x) {
  differences_.reuse_bends();
  return is_single_precision(function_, box_, x, latest()) ? kSingleEpsilon : kEpsilon;
}

}  // namespace raphson
