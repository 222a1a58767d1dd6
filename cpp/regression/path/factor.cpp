#include "regression/path/factor.hpp"

#include "linalg/cholesky.hpp"
#include "parallel/interrupt.hpp"

namespace raphson::path {
namespace {

constexpr Index kStrip = 8;  // columns that one product takes

}  // namespace

void UpdatedCholesky::forward(double* b) const {
  auto x = Vector::Map(b, size_);
  for (Index first = 0; first < size_; first += kStrip) {
    const Index width = std::min(kStrip, size_ - first), end = first + width;
    for (Index j = first; j < end; ++j) {
      x[j] /= lower_(j, j);
      for (Index i = j + 1; i < end; ++i) x[i] -= x[j] * lower_(i, j);
    }
    x.tail(size_ - end).noalias() -= lower_.block(end, first, size_ - end, width) * x.segment(first, width);
  }
  poll_interrupt(size_ * size_);
}

void UpdatedCholesky::solve(Vector& b) const {
  forward(b.data());
  for (Index end = size_; end > 0; end -= kStrip) {
    const Index width = std::min(kStrip, end), first = end - width;
    b.segment(first, width).noalias() -=
        lower_.block(end, first, size_ - end, width).transpose() * b.tail(size_ - end);
    for (Index j = end - 1; j >= first; --j) {
      for (Index i = j + 1; i < end; ++i) b[j] -= b[i] * lower_(i, j);
      b[j] /= lower_(j, j);
    }
  }
}

void UpdatedCholesky::append(Matrix columns) {
  const Index added = columns.cols(), size = size_ + added;
  if (size > lower_.rows()) lower_.conservativeResize(size + size / 8 + 8, size + size / 8 + 8);
  for (Index k = 0; k < added; ++k) forward(&columns(0, k));
  lower_.block(size_, 0, added, size_) = columns.topRows(size_).transpose();
  if (size_ > 0) {
    const Matrix explained = columns.topRows(size_).transpose() * columns.topRows(size_);
    columns = (columns.bottomRows(added) - explained).eval();
  }
  Cholesky rest;
  rest.factor(columns, 0);
  lower_.block(size_, size_, added, added) = rest.lower();
  size_ = size;
}

// The columns after it absorb the removed one by plane rotations, as they move up and to the left.
void UpdatedCholesky::remove(Index position) {
  Vector removed = lower_.col(position).head(size_);
  for (Index j = 0; j < position; ++j)
    std::copy(&lower_(position, j) + 1, &lower_(0, j) + size_, &lower_(position, j));
  for (Index j = position + 1; j < size_; ++j) {
    const double length = std::sqrt(lower_(j, j) * lower_(j, j) + removed[j] * removed[j]);
    const double c = lower_(j, j) / length, s = removed[j] / length;
    const auto column = lower_.col(j).segment(j, size_ - j);
    auto rest = removed.tail(size_ - j);
    lower_.col(j - 1).segment(j - 1, size_ - j) = c * column + s * rest;
    rest = c * rest - s * column;
  }
  --size_;
}

}  // namespace raphson::path
