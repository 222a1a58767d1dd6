#include "optimize/curvature_memory.hpp"

#include <algorithm>

#include "linalg/pack.hpp"

namespace raphson {
namespace {

// v = factor (v + weight a), and returns v . b, in one pass through memory.
double update_and_dot(Vector& v, double factor, double weight, const Vector& a, const Vector& b) {
  const Index n = v.size();
  double* values = v.data();
  const double *added = a.data(), *other = b.data();
  double sum = 0;
  Index j = 0;
  if (n >= Pack::kSize) {
    Pack sums = 0.0;
    for (; j + Pack::kSize <= n; j += Pack::kSize) {
      const Pack updated = factor * fma(weight, Pack::load(added + j), Pack::load(values + j));
      updated.store(values + j);
      sums = fma(updated, Pack::load(other + j), sums);
    }
    sum = sums.sum();
  }
  for (; j < n; ++j) {
    values[j] = factor * (values[j] + weight * added[j]);
    sum += values[j] * other[j];
  }
  return sum;
}

}  // namespace

CurvatureMemory::Pair& CurvatureMemory::spare() {
  if (std::ssize(pairs_) == size_) pairs_.emplace_back();
  return pairs_[size_];
}

void CurvatureMemory::remember() {
  Pair& pair = pairs_[size_];
  pair.sy = pair.s.dot(pair.y);
  const double curvature = pair.y.dot(pair.y) / pair.sy;
  if (!std::isfinite(curvature) || curvature <= 0) return;
  theta = curvature;
  ++fresh_;
  if (size_ < capacity_) {
    ++size_;
  } else {
    std::rotate(pairs_.begin(), pairs_.begin() + 1, pairs_.end());
  }
}

void CurvatureMemory::solve(Vector& v) {
  if (size_ == 0) {
    v /= theta;
    return;
  }
  double product = v.dot(pairs_[size_ - 1].s);
  for (Index k = size_ - 1; k >= 0; --k) {
    Pair& pair = pairs_[k];
    pair.weight = product * (1 / pair.sy);
    product =
        update_and_dot(v, k > 0 ? 1 : 1 / theta, -pair.weight, pair.y, k > 0 ? pairs_[k - 1].s : pair.y);
  }
  for (Index k = 0; k < size_; ++k) {
    const Pair& pair = pairs_[k];
    product = update_and_dot(v, 1, pair.weight - product * (1 / pair.sy), pair.s,
                             k + 1 < size_ ? pairs_[k + 1].y : v);
  }
}

void CurvatureMemory::compact(Matrix& middle) {
  const Index m = size_;
  const Index kept = std::max<Index>(m - fresh_, 0);
  const Index dropped = sy_.rows() - kept;
  Matrix sy(m, m), ss(m, m);
  middle.setZero(2 * m, 2 * m);
  for (Index i = 0; i < m; ++i) {
    for (Index j = 0; j <= i; ++j) {
      sy(i, j) = i < kept ? sy_(i + dropped, j + dropped) : pairs_[i].s.dot(pairs_[j].y);
      ss(i, j) = i < kept ? ss_(i + dropped, j + dropped) : pairs_[i].s.dot(pairs_[j].s);
      middle(m + i, m + j) = middle(m + j, m + i) = theta * ss(i, j);
      if (j < i) middle(m + i, j) = middle(j, m + i) = sy(i, j);
    }
    middle(i, i) = -sy(i, i);
  }
  sy_.swap(sy);
  ss_.swap(ss);
  fresh_ = 0;
}

}  // namespace raphson
