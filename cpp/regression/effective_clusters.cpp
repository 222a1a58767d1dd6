#include "regression/effective_clusters.hpp"

#include "linalg/cholesky.hpp"

namespace raphson {
namespace {

template <class Rows>
RowMatrix sum_by_code(const Rows& rows, Positions codes, Index count) {
  RowMatrix sums = RowMatrix::Zero(count, rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) sums.row(codes.empty() ? 0 : codes[i]) += rows.row(i);
  return sums;
}

// Centred, and scaled so that their squares stay in range.
RowMatrix centred_columns(const Sample& sample, const Vector& weights, Positions strata, Index count) {
  RowMatrix x = Eigen::Map<const RowMatrix>(reinterpret_cast<const double*>(sample.x.data), sample.x.rows,
                                            sample.x.cols);
  const RowMatrix totals = sum_by_code(weights, strata, count);
  RowMatrix means = sum_by_code(RowMatrix(weights.asDiagonal() * x), strata, count);
  means.array().colwise() /= totals.col(0).array();
  for (Index i = 0; i < x.rows(); ++i) x.row(i) -= means.row(strata.empty() ? 0 : strata[i]);
  const Eigen::RowVectorXd sizes = x.cwiseAbs().colwise().maxCoeff().cwiseMax(1e-300);
  x.array().rowwise() /= sizes.array();
  return x;
}

}  // namespace

EffectiveClusters effective_clusters(const Sample& sample, std::span<const bool> estimated, bool stratified) {
  const Index rows = sample.x.rows, cols = sample.x.cols;
  if (rows == 0 || cols == 0) return {Vector::Constant(cols, kNaN), Vector::Constant(cols, kNaN)};
  Vector weights(rows);
  for (Index i = 0; i < rows; ++i) weights[i] = sample.weight(i);
  weights /= weights.maxCoeff();
  RowMatrix x = stratified ? centred_columns(sample, weights, sample.stratum, sample.strata)
                           : centred_columns(sample, weights, {}, 1);
  for (Index j = 0; j < cols; ++j) {
    if (!estimated[j]) x.col(j).setZero();
  }
  const RowMatrix weighted = weights.asDiagonal() * x;
  Cholesky cholesky;
  cholesky.factor(weighted.transpose() * x, 1e-13);
  Matrix inverse(cols, cols);
  cholesky.invert(inverse);

  x.noalias() = weighted * inverse;
  x = x.cwiseAbs2();
  Vector spent = Vector::Constant(cols, static_cast<double>(cols - std::ssize(cholesky.dropped())));
  if (!sample.cluster.empty()) {
    x = sum_by_code(x, sample.cluster, sample.clusters);
    RowMatrix sums = sum_by_code(weighted, sample.cluster, sample.clusters);
    sums.array().colwise() /= sum_by_code(weights, sample.cluster, sample.clusters).col(0).array().sqrt();
    const RowMatrix between = sums * inverse;
    spent = between.cwiseProduct(sums).sum() *
            between.colwise().squaredNorm().transpose().cwiseQuotient(inverse.diagonal());
  }
  return {x.colwise().sum().cwiseAbs2().cwiseQuotient(x.colwise().squaredNorm()).transpose(), spent};
}

}  // namespace raphson
