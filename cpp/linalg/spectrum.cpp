#include "linalg/spectrum.hpp"

#include <Eigen/Eigenvalues>

#include "linalg/decompose.hpp"

namespace raphson {

void Spectrum::compute(const Matrix& matrix, const Vector& scaling) {
  const Matrix scaled = scaling.asDiagonal() * matrix * scaling.asDiagonal();
  Eigen::SelfAdjointEigenSolver<Matrix> solver;
  decompose(solver, scaled);
  values = solver.eigenvalues();
  directions = scaling.asDiagonal() * solver.eigenvectors();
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
  poll_interrupt(matrix.size());
  product.noalias() = matrix * vector;
}

}  // namespace raphson
