#include "linalg/qr.hpp"

#include <Eigen/SVD>

#include "linalg/decompose.hpp"

namespace raphson {

void append_rows(Matrix& triangle, double* rows, Index count, Index stride) {
  const Index n = triangle.cols();
  const auto column = [&](Index j) { return Eigen::Map<Vector>(rows + j * stride, count); };
  for (Index j = 0; j < n; ++j) {
    poll_interrupt(count * (n - j));
    // The Householder reflection that folds column j of B into R's diagonal.
    auto axis = column(j);
    const double below = axis.dot(axis), head = triangle(j, j);
    if (below == 0) continue;
    const double length = -std::copysign(std::sqrt(head * head + below), head);
    axis *= 1 / (head - length);
    const double strength = (length - head) / length;
    triangle(j, j) = length;
    for (Index k = j + 1; k < n; ++k) {
      const double part = strength * (triangle(j, k) + axis.dot(column(k)));
      triangle(j, k) -= part;
      column(k) -= part * axis;
    }
  }
}

void PivotedQr::factor(const Matrix& system) {
  const Index n = system.cols() - 1;
  decompose(qr_, system.leftCols(n));
  rank_ = 0;
  while (rank_ < n && std::abs(qr_.matrixQR()(rank_, rank_)) > 1) ++rank_;
  projection_ = system.col(n);
  projection_.applyOnTheLeft(qr_.householderQ().adjoint());
}

void PivotedQr::substitute(Vector& x) {
  poll_interrupt(rank_ * rank_);
  qr_.matrixQR().topLeftCorner(rank_, rank_).triangularView<Eigen::Upper>().solveInPlace(work_);
  x.setZero(qr_.cols());
  x(qr_.colsPermutation().indices().head(rank_)) = work_;
}

void PivotedQr::fit(Vector& x) {
  work_ = projection_.head(rank_);
  substitute(x);
}

void PivotedQr::solve(Vector& v) {
  work_ = v(qr_.colsPermutation().indices().head(rank_));
  qr_.matrixQR().topLeftCorner(rank_, rank_).triangularView<Eigen::Upper>().transpose().solveInPlace(work_);
  substitute(v);
}

void PivotedQr::null_direction(Index k, Vector& direction) {
  work_ = qr_.matrixQR().col(rank_ + k).head(rank_);
  substitute(direction);
  direction[qr_.colsPermutation().indices()[rank_ + k]] = -1;
}

void Svd::factor(const Matrix& system) {
  const Index n = system.cols() - 1;
  Eigen::BDCSVD<Matrix, Eigen::ComputeThinU | Eigen::ComputeThinV> svd;
  decompose(svd, Matrix(system.leftCols(n)));
  if (svd.info() != Eigen::Success) {  // A is not finite, so nothing is determined
    right_.setIdentity(n, n);
    values_.resize(0);
    projection_.resize(0);
    return;
  }
  right_ = svd.matrixV();
  values_ = svd.singularValues().head((svd.singularValues().array() > 1).count());
  projection_.noalias() = svd.matrixU().leftCols(rank()).transpose() * system.col(n);
}

void Svd::fit(Vector& x) { x.noalias() = right_.leftCols(rank()) * projection_.cwiseQuotient(values_); }

void Svd::solve(Vector& v) {
  poll_interrupt(right_.size());
  const auto kept = right_.leftCols(rank());
  const Vector weights = (kept.transpose() * v).cwiseQuotient(values_.cwiseAbs2());
  v.noalias() = kept * weights;
}

}  // namespace raphson
