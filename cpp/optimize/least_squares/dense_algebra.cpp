// The factorisations of a dense problem, and its covariance.
#include <algorithm>

#include "optimize/least_squares/dense.hpp"

namespace raphson {

bool DenseSquares::factor(const Point& point, const std::vector<Index>& held, const Vector& shift) {
  held_ = held;
  // Whatever the solver, only an orthogonal factorisation can tell which directions are undetermined.
  by_normal_ = solver_ <= LinearSolver::lu && !has_triangle_ && factor_normal(point, shift);
  if (by_normal_) return true;
  factor_orthogonal(point, shift);
  return null_count() == 0;
}

bool DenseSquares::factor_normal(const Point& point, const Vector& shift) {
  double least = solver_ == LinearSolver::automatic ? 1e-8 : 1e-13;
  const double error = std::min(10 * errors().maxCoeff(), 1e-2);
  least = std::max(least, error * error);
  if (held_.empty() && solver_ != LinearSolver::lu) return cholesky_.factor(point.hessian, least, shift);
  normal_ = point.hessian;
  if (shift.size() > 0) normal_.diagonal() += shift;
  for (const Index j : held_) {
    for (Index i = 0; i < normal_.rows(); ++i) normal_(i, j) = normal_(j, i) = i == j ? 1 : 0;
  }
  return cholesky_.factor(normal_, least) && (solver_ != LinearSolver::lu || lu_.factor(normal_));
}

void DenseSquares::factor_orthogonal(const Point& point, const Vector& shift) {
  const Index n = point.x.size();
  if (!has_triangle_) find_triangle(point);
  const bool damped = shift.size() > 0;
  scaling_.resize(n);
  for (Index j = 0; j < n; ++j) {
    const double error =
        damped ? 1e-15 * std::sqrt(norms_[j] * norms_[j] + shift[j]) : tolerance(j) * norms_[j];
    scaling_[j] = error > 0 ? 1 / error : 1;
  }
  // [R e] over the damping's rows. A held parameter has a column in those alone.
  system_.setZero(2 * n, n + 1);
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i <= j; ++i) system_(i, j) = scaling_[j] * triangle_(i, j);
    system_(j, n) = -triangle_(j, n);
    if (damped) system_(n + j, j) = scaling_[j] * std::sqrt(shift[j]);
  }
  for (const Index j : held_) {
    std::fill_n(&system_(0, j), n, 0.0);
    system_(n + j, j) = 2;
    scaling_[j] = 0;
  }
  orthogonal().factor(system_);
}

void DenseSquares::step(const Point& point, Vector& step) {
  if (by_normal_) {
    step = -point.gradient;
    return solve(step);
  }
  orthogonal().fit(step);
  step.array() *= scaling_.array();
}

void DenseSquares::solve(Vector& b) {
  for (const Index j : held_) b[j] = 0;
  if (by_normal_) return solver_ == LinearSolver::lu ? lu_.solve(b) : cholesky_.solve(b);
  b.array() *= scaling_.array();
  orthogonal().solve(b);
  b.array() *= scaling_.array();
}

double DenseSquares::curvature(const Point& point, const Vector& step) {
  const Index n = step.size();
  double sum = 0;
  for (Index i = 0; i < n; ++i) {
    double row = 0;
    if (has_triangle_) {
      for (Index j = i; j < n; ++j) row += triangle_(i, j) * step[j];
    } else {
      for (Index j = 0; j < n; ++j) row += point.hessian(j, i) * step[j];
    }
    sum += row * (has_triangle_ ? row : step[i]);
  }
  return std::max(sum, 0.0);
}

Index DenseSquares::null_count() const {
  return by_normal_ ? 0 : norms_.size() - (solver_ == LinearSolver::svd ? svd_.rank() : qr_.rank());
}

void DenseSquares::null_direction(Index k, Vector& direction) {
  orthogonal().null_direction(k, direction);
  direction.array() *= scaling_.array();
  clear_errors(direction);
}

void DenseSquares::find_uncertainty(Point& centre, const Box& box, Uncertainty& out) {
  const Index n = centre.x.size();
  if (data.robust() && caution_ != caution(centre.value)) {
    return_to(centre);
    caution_ = caution(centre.value);
    sum_products(centre);
    measure_columns(centre);
  }
  list_fixed(box, fixed_);
  factor(centre, fixed_, {});
  out.rank = n - std::ssize(fixed_) - null_count();
  out.inverse.resize(n, n);
  for (Index j = 0; j < n; ++j) {
    work_.setZero(n);
    work_[j] = 1;
    solve(work_);
    for (Index i = j; i < n; ++i) out.inverse(i, j) = out.inverse(j, i) = work_[i];
  }
  find_unidentified(out.unidentified);
}

void Uncertainty::covariance(double variance, Matrix& out) const {
  out.resize(inverse.rows(), inverse.cols());
  for (Index k = 0; k < inverse.size(); ++k) out(k) = inverse(k) == 0 ? 0 : variance * inverse(k);
  for (const Index j : unidentified) {
    for (Index i = 0; i < out.rows(); ++i) out(i, j) = out(j, i) = i == j ? kInfinity : kNaN;
  }
}

}  // namespace raphson
