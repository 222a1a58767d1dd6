#include "survival/varying/predictors.hpp"

#include <algorithm>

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
  common.setZero(course.rows());
  for (Index f = 0; f < count; ++f) {
    const double low = loads.col(f).minCoeff(), high = loads.col(f).maxCoeff();
    const double middle = std::clamp(low / 2 + high / 2, -kFurthestMiddle, kFurthestMiddle);
    const double radius = std::max(high - middle, middle - low);
    common += middle * course.col(f);
    loads.col(f) = (loads.col(f).array() - middle) / (radius > 0 ? radius : 1);
    course.col(f) *= radius;
  }
  for (Index j = 1; j < arc.size(); ++j)
    arc[j] = arc[j - 1] + (course.row(j) - course.row(j - 1)).lpNorm<1>();
}

}  // namespace raphson::varying
