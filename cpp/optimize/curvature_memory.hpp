#pragma once

#include <vector>

#include "linalg/types.hpp"

namespace raphson {

// The last few steps s and changes of gradient y, which define the limited-memory BFGS matrix B.
class CurvatureMemory {
 public:
  struct Pair {
    Vector s, y;
    double sy = 0;
    double weight = 0;  // scratch for `solve`
  };

  explicit CurvatureMemory(Index capacity) : capacity_(capacity) {}

  Index size() const { return size_; }
  const Pair& operator[](Index age) const { return pairs_[age]; }  // the oldest first
  Pair& operator[](Index age) { return pairs_[age]; }

  // B is theta I before the updates.
  double theta = 1;

  // Storage for the next pair. `remember` keeps it, if its curvature is positive.
  Pair& spare();
  void remember();
  void clear() { size_ = fresh_ = 0; }

  // Overwrites v with B^-1 v, by the two-loop recursion.
  void solve(Vector& v);

  // In the compact form B = theta I - W K^-1 W', with W = [Y, theta S], sets `middle` to K.
  void compact(Matrix& middle);

 private:
  Index capacity_;
  Index size_ = 0;
  Index fresh_ = 0;  // pairs since `sy_` and `ss_` were brought up to date
  std::vector<Pair> pairs_;
  Matrix sy_, ss_;  // the lower triangles of S'Y and S'S
};

}  // namespace raphson
