#include "linalg/cholesky.hpp"

#include <cmath>

#include "parallel/interrupt.hpp"

namespace raphson {
namespace {

constexpr Index kPanel = 48;  // columns that are brought up to date by one matrix product

// Solves L L' x = b for the trailing part of x, from row `first` on, where b is zero above that row.
void substitute(const Matrix& lower, double* x, Index first) {
  const Index n = lower.rows();
  Eigen::Map<Vector> values(x, n);
  for (Index j = first; j < n; ++j) {
    x[j] /= lower(j, j);
    values.tail(n - j - 1) -= x[j] * lower.col(j).tail(n - j - 1);
  }
  for (Index j = n - 1; j >= first; --j) {
    x[j] = (x[j] - lower.col(j).tail(n - j - 1).dot(values.tail(n - j - 1))) / lower(j, j);
  }
}

}  // namespace

bool Cholesky::factor(const Matrix& matrix, double tolerance, const Vector& shift) {
  const Index n = matrix.rows();
  lower_ = matrix;
  if (shift.size() > 0) lower_.diagonal() += shift;
  floor_ = tolerance * lower_.diagonal().cwiseAbs();
  dropped_.clear();
  for (Index first = 0; first < n; first += kPanel) {
    const Index width = std::min(kPanel, n - first);
    if (first > 0) {
      poll_interrupt();
      lower_.block(first, first, n - first, width).noalias() -=
          lower_.bottomLeftCorner(n - first, first) * lower_.block(first, 0, width, first).transpose();
    }
    for (Index j = first; j < first + width; ++j) {
      auto column = lower_.col(j).tail(n - j);
      for (Index k = first; k < j; ++k) column -= lower_(j, k) * lower_.col(k).tail(n - j);
      if (column[0] > floor_[j]) {
        column *= 1 / std::sqrt(column[0]);
      } else {
        dropped_.push_back(j);
        lower_.row(j).head(j).setZero();
        column.setZero();
        column[0] = 1;
      }
    }
  }
  return dropped_.empty();
}

void Cholesky::solve(Vector& b) const {
  if (b.size() > kPanel) poll_interrupt(lower_.size());
  for (const Index j : dropped_) b[j] = 0;
  substitute(lower_, b.data(), 0);
}

void Cholesky::invert(Matrix& inverse) const {
  const Index n = lower_.rows();
  inverse.setIdentity(n, n);
  for (const Index j : dropped_) inverse(j, j) = 0;
  // The lower triangle alone, a panel at a time: its columns involve only the trailing part of L.
  for (Index first = 0; first < n; first += kPanel) {
    if (n - first <= kPanel) {
      for (Index j = first; j < n; ++j) substitute(lower_, &inverse(0, j), j);
    } else {
      poll_interrupt();
      const auto trailing = lower_.bottomRightCorner(n - first, n - first).triangularView<Eigen::Lower>();
      auto panel = inverse.block(first, first, n - first, kPanel);
      trailing.solveInPlace(panel);
      trailing.transpose().solveInPlace(panel);
    }
  }
  for (Index j = 1; j < n; ++j) inverse.col(j).head(j) = inverse.row(j).head(j).transpose();
}

}  // namespace raphson
