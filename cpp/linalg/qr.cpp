#include "linalg/qr.hpp"

#include "linalg/decompose.hpp"

namespace raphson {
namespace {

// One-sided Jacobi: rotates pairs of columns until all are orthogonal, and the entries of b with them.
// A column far shorter than one is left alone. Eigen's fast SVD is very slow to compile.
void orthogonalise(Matrix& columns, Vector& b) {
  constexpr int kMostSweeps = 60;  // it converges quadratically, in about six
  const Index n = columns.cols();
  const double tolerance = n * kEpsilon * kEpsilon;  // of a squared cosine
  Vector squares(n);
  bool rotated = true;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(rotated, false); ++sweep) {
    for (Index j = 0; j < n; ++j) squares[j] = columns.col(j).dot(columns.col(j));
    for (Index i = 0; i < n; ++i) {
      poll_interrupt(n * (n - i));
      for (Index j = i + 1; j < n; ++j) {
        if (std::min(squares[i], squares[j]) < kEpsilon) continue;
        const double product = columns.col(i).dot(columns.col(j));
        if (product * product <= tolerance * squares[i] * squares[j]) continue;
        const double cotangent = (squares[j] - squares[i]) / (2 * product);  // of twice the angle
        const double tangent =
            1 / (cotangent + std::copysign(std::sqrt(1 + cotangent * cotangent), cotangent));
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        const Eigen::JacobiRotation<double> rotation(cosine, cosine * tangent);
        columns.applyOnTheRight(i, j, rotation);
        b.applyOnTheLeft(i, j, rotation.transpose());
        squares[i] -= tangent * product;
        squares[j] += tangent * product;
        rotated = true;
      }
    }
  }
}

}  // namespace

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

// With A = Q R, the rotations turn R' into V S, and Q' b into U' b (Drmac and Veselic, 2008).
void Svd::factor(const Matrix& system) {
  const Index n = system.cols() - 1;
  decompose(qr_, system.leftCols(n));
  projection_ = system.col(n);
  projection_.applyOnTheLeft(qr_.householderQ().adjoint());
  right_.setZero(n, n);
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i <= j; ++i) right_(qr_.colsPermutation().indices()[j], i) = qr_.matrixQR()(i, j);
  }
  if (!right_.allFinite()) right_.setZero();  // nothing is determined
  orthogonalise(right_, projection_);

  values_.resize(n);
  rank_ = 0;
  for (Index j = 0; j < n; ++j) {
    values_[rank_] = std::sqrt(right_.col(j).dot(right_.col(j)));
    if (values_[rank_] <= 1) continue;
    right_.col(rank_) = right_.col(j) / values_[rank_];
    projection_[rank_++] = projection_[j];
  }
  if (rank_ > 0 && rank_ < n) decompose(qr_, std::as_const(right_).leftCols(rank_));
}

void Svd::null_direction(Index k, Vector& direction) {
  direction.setUnit(right_.rows(), rank_ + k);
  if (rank_ > 0) direction.applyOnTheLeft(qr_.householderQ());
}

void Svd::fit(Vector& x) {
  x.setZero(right_.rows());
  for (Index j = 0; j < rank_; ++j) x += projection_[j] / values_[j] * right_.col(j);
}

void Svd::solve(Vector& v) {
  poll_interrupt(right_.size());
  const Vector given = v;
  v.setZero();
  for (Index j = 0; j < rank_; ++j) v += right_.col(j).dot(given) / (values_[j] * values_[j]) * right_.col(j);
}

}  // namespace raphson
