#include "survival/varying/predictors.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/spectrum.hpp"

namespace raphson::varying {

Predictors::Predictors(const RowBlock& x, std::span<const double> offsets, const RowMatrix& functions,
                       std::span<const Term> terms, const Vector& parameters)
    : fixed(x.rows), loads(RowMatrix::Zero(x.rows, functions.cols())), arc(Vector::Zero(functions.rows())) {
  const Index count = functions.cols();
  const auto beta = parameters.head(x.cols), theta = parameters.tail(std::ssize(terms));
  Vector spreads = (functions.colwise().maxCoeff() - functions.colwise().minCoeff()).transpose();
  spreads = (spreads.array() > 0).select(spreads, 1.0);
  for (Index i = 0; i < x.rows; ++i) {
    fixed[i] = beta.dot(Eigen::Map<const Vector>(x.row(i), x.cols)) + (offsets.empty() ? 0 : offsets[i]);
    for (Index k = 0; const auto [column, function] : terms)
      loads(i, function) += theta[k++] * spreads[function] * x.row(i)[column];
  }
  course = functions.array().rowwise() / spreads.transpose().array();

  // The loads of a column with several functions lie on a line. On its principal axes a box holds them
  // closely.
  if (count > 1 && loads.allFinite()) {
    Spectrum axes;
    axes.compute(loads.transpose().lazyProduct(loads), Vector::Ones(count));
    loads = RowMatrix(loads.lazyProduct(axes.directions));
    course = RowMatrix(course.lazyProduct(axes.directions));
  }
  constexpr double kFurthestMiddle = 30;  // so that an outlier costs the other rows no digits
  const Vector low = loads.colwise().minCoeff(), high = loads.colwise().maxCoeff();
  const Vector middle = (low / 2 + high / 2).cwiseMax(-kFurthestMiddle).cwiseMin(kFurthestMiddle);
  common.setZero(course.rows());
  rescale(middle, (high - middle).cwiseMax(middle - low));
}

void Predictors::rescale(const Vector& middle, const Vector& radius) {
  for (Index f = 0; f < loads.cols(); ++f) {
    common += middle[f] * course.col(f);
    loads.col(f) = (loads.col(f).array() - middle[f]) / (radius[f] > 0 ? radius[f] : 1);
    course.col(f) *= radius[f];
  }
  for (Index j = 1; j < arc.size(); ++j)
    arc[j] = arc[j - 1] + (course.row(j) - course.row(j - 1)).lpNorm<1>();
}

Predictors Predictors::narrowed(std::span<const std::int32_t> rows) const {
  Vector low = loads.row(rows[0]), high = low;
  for (const std::int32_t row : rows) {
    low = low.cwiseMin(loads.row(row).transpose());
    high = high.cwiseMax(loads.row(row).transpose());
  }
  Predictors part = *this;
  part.common.setZero();
  part.rescale(low / 2 + high / 2, high / 2 - low / 2);
  return part;
}

std::vector<std::vector<std::int32_t>> classes(const Predictors& predictors) {
  // The first class moves by at most this, and each later one by some times more than the last.
  constexpr double kBulk = 24, kFactor = 4;
  const RowMatrix &loads = predictors.loads, &course = predictors.course;
  const Vector ranges = course.colwise().maxCoeff() - course.colwise().minCoeff();
  Vector moves = Vector::Zero(loads.rows()), sorted;
  for (Index f = 0; f < loads.cols() && ranges.sum() > kBulk; ++f) {
    sorted = loads.col(f);
    double* median = sorted.data() + sorted.size() / 2;
    std::nth_element(sorted.data(), median, sorted.data() + sorted.size());
    moves.array() += (loads.col(f).array() - *median).abs() * ranges[f];
  }
  std::vector<std::vector<std::int32_t>> found(1);
  for (std::int32_t row = 0; row < loads.rows(); ++row) {
    std::size_t k = 0;
    for (; moves[row] > kBulk && std::isfinite(moves[row]); ++k) moves[row] /= kFactor;
    if (k >= found.size()) found.resize(k + 1);
    found[k].push_back(row);
  }
  std::erase_if(found, [](const auto& rows) { return rows.empty(); });
  return found;
}

}  // namespace raphson::varying
