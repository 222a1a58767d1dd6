#include "linalg/qr.hpp"

#include <algorithm>
#include <numeric>

namespace raphson {
namespace {

using Column = Eigen::Map<Vector>;

double dot(const double* a, const double* b, Index count) {
  return Eigen::Map<const Vector>(a, count).dot(Eigen::Map<const Vector>(b, count));
}

// Columns, each split into one leading cell and `count` further cells.
struct Split {
  double* heads;
  Index head_stride;
  double* tails;
  Index tail_stride, count;
};

// Applies to `cols` columns the reflection that leaves the first with its leading cell alone.
void reflect(const Split& split, Index cols) {
  const double below = dot(split.tails, split.tails, split.count);
  if (below == 0) return;
  const double head = *split.heads;
  const double length = -std::copysign(std::sqrt(head * head + below), head);
  Column axis(split.tails, split.count);
  axis *= 1 / (head - length);
  const double strength = (length - head) / length;
  *split.heads = length;
  for (Index k = 1; k < cols; ++k) {
    double& other_head = split.heads[k * split.head_stride];
    double* tail = split.tails + k * split.tail_stride;
    const double part = strength * (other_head + dot(split.tails, tail, split.count));
    other_head -= part;
    Column(tail, split.count) -= part * axis;
  }
}

void rotate(Matrix& matrix, Index j, Index k, double cosine, double sine) {
  for (Index i = 0; i < matrix.rows(); ++i) {
    const double a = matrix(i, j), b = matrix(i, k);
    matrix(i, j) = cosine * a - sine * b;
    matrix(i, k) = sine * a + cosine * b;
  }
}

}  // namespace

void append_rows(Matrix& triangle, double* rows, Index count, Index stride) {
  const Index n = triangle.cols();
  for (Index j = 0; j < n; ++j) reflect({&triangle(j, j), n, rows + j * stride, stride, count}, n - j);
}

void PivotedQr::factor(const Matrix& system) {
  const Index rows = system.rows(), n = system.cols() - 1;
  factors_ = system;
  order_.resize(n);
  std::iota(order_.begin(), order_.end(), 0);
  work_.resize(n);
  for (rank_ = 0; rank_ < n; ++rank_) {
    const Index j = rank_;
    for (Index k = j; k < n; ++k) work_[k] = dot(&factors_(j, k), &factors_(j, k), rows - j);
    const Index pivot = std::max_element(work_.data() + j, work_.data() + n) - work_.data();
    if (!(work_[pivot] > 1)) break;
    if (pivot != j) std::swap_ranges(&factors_(0, j), &factors_(0, j) + rows, &factors_(0, pivot));
    std::swap(order_[j], order_[pivot]);
    reflect({&factors_(j, j), rows, &factors_(j, j) + 1, rows, rows - j - 1}, n + 1 - j);
  }
}

void PivotedQr::substitute(Vector& x) {
  x.setZero(work_.size());
  for (Index j = rank_ - 1; j >= 0; --j) {
    const double value = x[order_[j]] = work_[j] / factors_(j, j);
    for (Index i = 0; i < j; ++i) work_[i] -= value * factors_(i, j);
  }
}

void PivotedQr::fit(Vector& x) {
  std::copy_n(&factors_(0, work_.size()), rank_, work_.data());
  substitute(x);
}

void PivotedQr::solve(Vector& v) {
  for (Index j = 0; j < rank_; ++j) {
    work_[j] = (v[order_[j]] - dot(&factors_(0, j), work_.data(), j)) / factors_(j, j);
  }
  substitute(v);
}

void PivotedQr::null_direction(Index k, Vector& direction) {
  std::copy_n(&factors_(0, rank_ + k), rank_, work_.data());
  substitute(direction);
  direction[order_[rank_ + k]] = -1;
}

void Svd::factor(const Matrix& system) {
  constexpr int kMostSweeps = 60;
  const Index rows = system.rows(), n = system.cols() - 1;
  left_ = system;
  right_.setIdentity(n, n);
  const auto product = [&](Index j, Index k) { return dot(&left_(0, j), &left_(0, k), rows); };
  bool rotated = true;
  for (int sweep = 0; rotated && sweep < kMostSweeps; ++sweep) {
    rotated = false;
    for (Index k = 1; k < n; ++k) {
      for (Index j = 0; j < k; ++j) {
        const double first = product(j, j), second = product(k, k), cross = product(j, k);
        if (!(std::abs(cross) > 4 * kEpsilon * std::sqrt(first * second))) continue;
        const double gap = (second - first) / (2 * cross);
        const double tangent = std::copysign(1 / (std::abs(gap) + std::hypot(1.0, gap)), gap);
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        rotate(left_, j, k, cosine, cosine * tangent);
        rotate(right_, j, k, cosine, cosine * tangent);
        rotated = true;
      }
    }
  }
  squares_.resize(n);
  work_.resize(n);
  short_.clear();
  for (Index j = 0; j < n; ++j) {
    squares_[j] = product(j, j);
    if (!(squares_[j] > 1)) short_.push_back(j);
  }
}

void Svd::combine(Vector& x) {
  x.setZero(work_.size());
  for (Index j = 0; j < work_.size(); ++j) {
    if (squares_[j] > 1) x += work_[j] / squares_[j] * right_.col(j);
  }
}

void Svd::fit(Vector& x) {
  const Index n = work_.size();
  for (Index j = 0; j < n; ++j) work_[j] = dot(&left_(0, j), &left_(0, n), left_.rows());
  combine(x);
}

void Svd::solve(Vector& v) {
  for (Index j = 0; j < v.size(); ++j) work_[j] = dot(&right_(0, j), v.data(), v.size());
  combine(v);
}

}  // namespace raphson
