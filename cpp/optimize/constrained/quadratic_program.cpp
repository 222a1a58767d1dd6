#include "optimize/constrained/quadratic_program.hpp"

#include <algorithm>
#include <cmath>

#include "parallel/interrupt.hpp"

namespace raphson::constrained {

bool QuadraticProgram::factor() {
  if (!cholesky_.factor(hessian, 1e-14)) return false;
  const Index n = hessian.rows();
  const Matrix root = cholesky_.lower();
  inverse_root_.setIdentity(n, n);
  for (Index j = 0; j < n; ++j) {
    poll_interrupt(n * n);
    inverse_root_.col(j).head(j).noalias() =
        -inverse_root_.topLeftCorner(j, j) * root.row(j).head(j).transpose();
    inverse_root_.col(j).head(j + 1) /= root(j, j);
  }
  return true;
}

bool QuadraticProgram::solve() {
  const Index n = gradient.size(), count = lower.size();
  j_ = inverse_root_;
  r_.resize(n, n);
  for (Vector* vector : {&sides_, &duals_, &rotated_, &primal_, &dual_}) vector->resize(n);
  active.clear();
  settled_.assign(count, 0);
  minimise_on_active();
  for (Index k = count - 1; k >= 0; --k) {
    if (lower[k] == upper[k] && !enforce(k)) return false;
  }
  for (Index steps = 0;; ++steps) {
    const Index k = most_violated();
    if (k < 0) break;
    if (steps > 10 * count || !enforce(k)) return false;
  }
  multipliers.setZero(count);
  for (Index a = 0; a < std::ssize(active); ++a) multipliers[active[a]] = sides_[a] * duals_[a];
  return step.allFinite() && multipliers.allFinite();
}

double QuadraticProgram::value(Index k) const {
  return k < normals.cols() ? normals.col(k).dot(step) : step[k - normals.cols()];
}

Index QuadraticProgram::most_violated() {
  values_.resize(lower.size());
  values_.head(normals.cols()).noalias() = normals.transpose() * step;
  values_.tail(step.size()) = step;
  Index worst = -1;
  double most = 1e-14 + 1e-12 * step.cwiseAbs().maxCoeff();
  for (Index k = 0; k < values_.size(); ++k) {
    const double violation = std::max(lower[k] - values_[k], values_[k] - upper[k]);
    if (violation <= most || settled_[k] != 0) continue;
    most = violation;
    worst = k;
  }
  return worst;
}

// Moves until constraint k holds with equality. Returns false if it cannot.
bool QuadraticProgram::enforce(Index k) {
  const Index n = step.size(), rows = normals.cols();
  const double side = value(k) <= lower[k] ? 1 : -1;
  for (double multiplier = 0;;) {
    poll_interrupt(4 * n * n);
    const Index q = std::ssize(active);
    if (k < rows) {
      rotated_.noalias() = side * j_.transpose() * normals.col(k);
    } else {
      rotated_ = side * j_.row(k - rows).transpose();
    }
    primal_.noalias() = j_.rightCols(n - q) * rotated_.tail(n - q);
    dual_.head(q) = rotated_.head(q);
    r_.topLeftCorner(q, q).triangularView<Eigen::Upper>().solveInPlace(dual_.head(q));

    const double gap = side * (limit(k, side) - value(k)), rate = rotated_.tail(n - q).squaredNorm();
    const bool dependent = rate <= doubt * primal_.norm();
    if (dependent && multiplier == 0 && gap <= 1e-12 + doubt * step.norm()) {
      settled_[k] = 1;
      return true;
    }
    const double full = dependent ? kInfinity : gap / rate;
    const double least_rate = q > 0 && dependent ? doubt * dual_.head(q).cwiseAbs().maxCoeff() : 0;
    double length = full;
    Index leaving = -1;
    for (Index a = 0; a < q; ++a) {
      if (lower[active[a]] == upper[active[a]] || dual_[a] <= least_rate) continue;
      if (duals_[a] >= length * dual_[a]) continue;
      length = std::max(duals_[a], 0.0) / dual_[a];
      leaving = a;
    }
    if (!std::isfinite(length)) return false;
    duals_.head(q) -= length * dual_.head(q);
    multiplier += length;
    if (leaving < 0) {
      add(k, side, multiplier);
      return true;
    }
    if (!dependent) step += length * primal_;
    drop(leaving);
  }
}

// One reflection of J's free columns puts the new normal in the first of them.
void QuadraticProgram::add(Index k, double side, double multiplier) {
  const Index q = std::ssize(active), rest = step.size() - q;
  const double diagonal = -std::copysign(rotated_.tail(rest).norm(), rotated_[q]);
  r_.col(q).head(q) = rotated_.head(q);
  r_(q, q) = diagonal;
  rotated_[q] -= diagonal;
  primal_ = (primal_ - diagonal * j_.col(q)) / (diagonal * rotated_[q]);
  for (Index c = q; c < q + rest; ++c) j_.col(c) += rotated_[c] * primal_;
  active.push_back(k);
  settled_[k] = 1;
  sides_[q] = side;
  duals_[q] = multiplier;
  minimise_on_active();
}

// Rotations make R triangular again.
void QuadraticProgram::drop(Index place) {
  active.erase(active.begin() + place);
  std::ranges::fill(settled_, 0);
  for (const Index k : active) settled_[k] = 1;
  const Index q = std::ssize(active);
  for (Index a = place; a < q; ++a) {
    r_.col(a).head(a + 2) = r_.col(a + 1).head(a + 2);
    sides_[a] = sides_[a + 1];
    duals_[a] = duals_[a + 1];
  }
  for (Index a = place; a < q; ++a) {
    const double length = std::hypot(r_(a, a), r_(a + 1, a));
    const double cosine = r_(a, a) / length, sine = r_(a + 1, a) / length;
    const auto rotate = [&](double& first, double& second) {
      const double turned = cosine * first + sine * second;
      second = cosine * second - sine * first;
      first = turned;
    };
    for (Index c = a; c < q; ++c) rotate(r_(a, c), r_(a + 1, c));
    for (Index i = 0; i < j_.rows(); ++i) rotate(j_(i, a), j_(i, a + 1));
  }
}

// Afresh, since the unconstrained minimum may be so far away that the moves from it cancel.
void QuadraticProgram::minimise_on_active() {
  const Index q = std::ssize(active), rest = gradient.size() - q;
  rotated_.tail(rest).noalias() = j_.rightCols(rest).transpose() * gradient;
  step.noalias() = -j_.rightCols(rest) * rotated_.tail(rest);
  for (Index a = 0; a < q; ++a) {
    const double gap = sides_[a] * (limit(active[a], sides_[a]) - value(active[a]));
    rotated_[a] = (gap - r_.col(a).head(a).dot(rotated_.head(a))) / r_(a, a);
  }
  step.noalias() += j_.leftCols(q) * rotated_.head(q);
}

}  // namespace raphson::constrained
