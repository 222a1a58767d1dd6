#include "linalg/spectrum.hpp"

#include <Eigen/Eigenvalues>

namespace raphson {
namespace {

// Reduces `a` to tridiagonal form by Householder reflections, which it accumulates in `q`. Eigen's own
// reduction brings in blocked products that take ten seconds to compile.
void tridiagonalise(Matrix& a, Vector& diagonal, Vector& below, Matrix& q) {
  const Index n = a.rows();
  below.resize(n - 1);
  Vector work(n);
  for (Index k = 0; k + 1 < n; ++k) {
    const Index m = n - k - 1;
    auto v = a.col(k).tail(m);  // becomes the reflection I - v v'
    const double norm = std::sqrt(v.dot(v));
    below[k] = -std::copysign(norm, v[0]);
    if (norm == 0) continue;
    v[0] -= below[k];
    v *= 1 / (std::sqrt(norm) * std::sqrt(std::abs(v[0])));
    auto w = work.tail(m);
    for (Index j = 0; j < m; ++j) w[j] = a.col(k + 1 + j).tail(m).dot(v);
    w -= w.dot(v) / 2 * v;
    for (Index j = 0; j < m; ++j) a.col(k + 1 + j).tail(m) -= w[j] * v + v[j] * w;
  }
  diagonal = a.diagonal();
  q.setIdentity(n, n);
  for (Index k = n - 2; k >= 0; --k) {
    const auto v = a.col(k).tail(n - k - 1);
    for (Index j = k + 1; j < n; ++j) {
      auto column = q.col(j).tail(n - k - 1);
      column -= column.dot(v) * v;
    }
  }
}

}  // namespace

void Spectrum::compute(const Matrix& matrix, const Vector& scaling) {
  Matrix scaled = matrix;
  for (Index j = 0; j < matrix.cols(); ++j) scaled.col(j) = scaling[j] * scaled.col(j).cwiseProduct(scaling);
  const double largest = scaled.cwiseAbs().maxCoeff();
  if (largest > 0) scaled /= largest;
  Vector below;
  tridiagonalise(scaled, values, below, directions);
  constexpr Index kSweeps = 30;
  Eigen::internal::computeFromTridiagonal_impl(values, below, kSweeps, true, directions);
  values *= largest;
  for (Index j = 0; j < matrix.cols(); ++j) directions.col(j) = directions.col(j).cwiseProduct(scaling);
}

void Spectrum::solve(Vector& b) const {
  Vector weights(b.size());
  for (Index j = 0; j < b.size(); ++j) weights[j] = directions.col(j).dot(b) / values[j];
  multiply(directions, weights, b);
}

void Spectrum::invert(Matrix& inverse) const {
  inverse.resize(values.size(), values.size());
  Vector column;
  for (Index j = 0; j < values.size(); ++j) {
    column.setUnit(values.size(), j);
    solve(column);
    inverse.col(j) = column;
  }
}

void multiply(const Matrix& matrix, const Vector& vector, Vector& product) {
  product.noalias() = matrix * vector;
}

}  // namespace raphson
