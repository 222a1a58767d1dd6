#include "regression/glm/firth.hpp"

namespace raphson::glm {
namespace {

// Those of `matrix` times each compact row, with a leading 1.
void write_squared_lengths(const RowBlock& x, const Matrix& matrix, double* out) {
  Vector image(matrix.rows());
  for (Index i = 0; i < x.rows; ++i) {
    image = matrix.col(0);
    for (Index j = 0; j < x.stride; ++j) image += x.row(i)[j] * matrix.col(1 + x.sparse->dense_columns[j]);
    for (const auto& cell : x.slice({i, i + 1}).cells()) image += cell.value * matrix.col(1 + cell.col);
    out[i] = image.squaredNorm();
  }
}

}  // namespace

FirthLikelihood::FirthLikelihood(GlmLikelihood& plain, const Data& data, std::vector<Index> aliased)
    : plain_(plain), data_(data), aliased_(std::move(aliased)) {
  if (factor_information(plain.origin))
    inflation_ = inverse_.diagonal().cwiseProduct(expected_.hessian.diagonal()).maxCoeff();
}

// Nearly collinear columns magnify the rounding of the determinant.
void FirthLikelihood::describe(Scale& scale) const {
  plain_.describe(scale);
  scale.value += 1 + 100 * kEpsilon * inflation_ / scale.precision;
}

void FirthLikelihood::evaluate(Point& point, Order /*order*/) {
  if (!factor_information(point.x)) {
    point.value = kInfinity;
    return;
  }
  data_.family.traits.canonical ? void(point = expected_) : plain_.evaluate(point, Order::hessian);
  const Vector gradient = -penalty_gradient(point.x);
  point.value -= cholesky_.log_determinant() / 2;
  point.gradient += gradient;
  point.hessian += curvature_.learn(point.x, gradient, point.hessian, inverse_, aliased_);
}

// Returns whether only the aliased columns were dropped.
bool FirthLikelihood::factor_information(const Vector& x) {
  expected_.x = x;
  plain_.form.expected = true;
  plain_.evaluate(expected_, Order::hessian);
  plain_.form.expected = false;
  if (!std::isfinite(expected_.value) || !factor_without(cholesky_, expected_.hessian, aliased_))
    return false;
  cholesky_.invert(inverse_);
  return true;
}

// With I = L L', x' I^-1 x is the squared length of L^-1 x.
Vector FirthLikelihood::penalty_gradient(const Vector& x) {
  const Index size = x.size(), cols = size - 1;
  Matrix whitening = Matrix::Zero(1 + padded(cols), size);  // L^-T
  Matrix inverse = Matrix::Identity(size, size);
  cholesky_.lower().solveInPlace(inverse);
  for (const Index j : cholesky_.dropped()) inverse.row(j).setZero();
  whitening.topRows(size) = inverse.transpose();

  Matrix sums = Matrix::Zero(1 + padded(cols), plain_.chunks().count());
  plain_.for_each(x, [&](Index chunk, Range block, const Observations& rows) {
    using Column = Eigen::Array<double, kBlockRows, 1>;
    Column white = Column::Zero(), pulls = Column::Zero();
    if (data_.x.is_compact()) write_squared_lengths(data_.x.block(block), inverse, pulls.data());
    for (Index j = 0; j < size && !data_.x.is_compact(); ++j) {
      if (cols > 0) multiply(data_.x.block(block), &whitening(1, j), white.data());
      pulls += (white + whitening(0, j)).square();
    }
    Terms information;
    data_.family.information(rows, information);
    for (Index i = 0; i < rows.count; ++i) sums(0, chunk) += pulls[i] *= information.parts[Terms::kSlope][i];
    if (cols > 0) add_weighted_rows(data_.x.block(block), pulls.data(), &sums(1, chunk));
  });
  return sums.topRows(size).rowwise().sum() / 2;
}

}  // namespace raphson::glm
