#include "regression/effective_clusters.hpp"

#include <numeric>
#include <utility>

#include "linalg/cholesky.hpp"
#include "linalg/gram.hpp"

namespace raphson {
namespace {

// A sample's columns with each cluster's rows together, scaled so that their squares stay in range. Dense
// ones are centred within strata. Sparse ones are not, and keep their means apart.
class ScaledColumns {
 public:
  ScaledColumns(const Sample& sample, std::span<const bool> estimated, bool stratified, Team& team)
      : order(sample.size()), weights(sample.size()), strata(sample.size()) {
    std::vector<std::int32_t> next(sample.clusters + 1);
    for (const std::int32_t code : sample.cluster) ++next[code + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (std::int32_t row = 0; row < sample.size(); ++row) {
      const Index i = next[sample.cluster.empty() ? 0 : sample.cluster[row]]++;
      order[i] = row;
      weights[i] = sample.weight(row);
      strata[i] = stratified && !sample.stratum.empty() ? sample.stratum[row] : 0;
    }
    weights /= weights.maxCoeff();
    totals.setZero(stratified ? sample.strata : 1);
    for (Index i = 0; i < sample.size(); ++i) totals[strata[i]] += weights[i];
    copy_dense(sample.x, estimated);
    x = {dense_.data(), sample.size(), sample.x.cols, sample.x.dense.cols};
    if (!sample.x.is_dense()) copy_sparse(sample.x, estimated, team);
  }

  std::vector<std::int32_t> order;
  Vector weights, totals;  // of rows, and of strata
  std::vector<std::int32_t> strata;
  RowBlock x;
  RowMatrix means;  // empty without sparse columns

 private:
  void copy_dense(const Design& design, std::span<const bool> estimated) {
    const Index rows = design.rows, cols = design.dense.cols;
    const auto given = RowMatrix::Map(reinterpret_cast<const double*>(design.dense.data), rows, cols);
    dense_.reset(rows * cols);
    auto own = RowMatrix::Map(dense_.data(), rows, cols);
    RowMatrix centres = RowMatrix::Zero(totals.size(), cols);
    for (Index i = 0; i < rows; ++i) centres.row(strata[i]) += weights[i] * given.row(order[i]);
    centres.array().colwise() /= totals.array();
    Eigen::RowVectorXd sizes = Eigen::RowVectorXd::Constant(cols, 1e-300);
    for (Index i = 0; i < rows; ++i) {
      own.row(i) = given.row(order[i]) - centres.row(strata[i]);
      sizes = sizes.cwiseMax(own.row(i).cwiseAbs());
    }
    for (Index j = 0; j < cols; ++j) sizes[j] = estimated[design.place(j)] ? 1 / sizes[j] : 0;
    own.array().rowwise() *= sizes.array();
  }

  void copy_sparse(const Design& design, std::span<const bool> estimated, Team& team) {
    sparse_.assign(design, order, team);
    x.sparse = &sparse_;
    Vector sizes = Vector::Zero(design.cols);
    for (const auto& cell : sparse_.cells) sizes[cell.col] = std::max(sizes[cell.col], std::abs(cell.value));
    means.setZero(totals.size(), design.cols);
    for (auto& [i, col, value] : sparse_.cells) {
      value = estimated[col] ? value / sizes[col] : 0;
      means(strata[i], col) += weights[i] * value / totals[strata[i]];
    }
  }

  Buffer<double> dense_;
  SparsePart sparse_;
};

}  // namespace

EffectiveClusters effective_clusters(const Sample& sample, std::span<const bool> estimated, bool stratified,
                                     Team& team) {
  const Index rows = sample.x.rows, cols = sample.x.cols;
  if (rows == 0 || cols == 0) return {Vector::Constant(cols, kNaN), Vector::Constant(cols, kNaN)};
  const ScaledColumns columns(sample, estimated, stratified, team);
  const RowMatrix& means = columns.means;
  const bool compact = columns.x.sparse != nullptr;
  Matrix inverse = gram(columns.x, columns.weights.data(), team);
  if (compact) inverse -= means.transpose() * columns.totals.asDiagonal() * means;
  Cholesky cholesky;
  cholesky.factor(inverse, 1e-13);
  cholesky.invert(inverse);
  const Matrix dense_inverse =
      compact ? inverse(Eigen::indexing::all, columns.x.sparse->dense_columns) : inverse;
  const Matrix mean_images = compact ? Matrix(inverse * means.transpose()) : Matrix();

  // Sums over the clusters, and then over the rows of the present one. A row's image is V times it.
  Vector parts = Vector::Zero(cols), squared_parts = parts, between = parts, part = parts, image = parts,
         sum = parts;
  double used = 0, weight = 0;
  Matrix images;
  for_each_block({0, rows}, [&](Range block) {
    poll_if_wide(team, 0, cols);
    const RowBlock x = columns.x.slice(block);
    images.noalias() = dense_inverse * Matrix::Map(x.data, x.stride, x.rows);
    if (compact) {
      for (const auto [i, col, value] : x.cells()) images.col(i - block.begin) += value * inverse.col(col);
    }
    for (Index i = block.begin; i < block.end; ++i) {
      auto own = images.col(i - block.begin);
      const double w = columns.weights[i];
      if (compact) own -= mean_images.col(columns.strata[i]);
      if (sample.cluster.empty()) {
        parts += (w * own).cwiseAbs2();
        squared_parts += (w * own).cwiseAbs2().cwiseAbs2();
        continue;
      }
      part += (w * own).cwiseAbs2();
      image += w * own;
      sum += w * Vector::Map(expanded(columns.x.slice({i, i + 1})).data, cols);
      if (compact) sum -= w * means.row(columns.strata[i]).transpose();
      weight += w;
      if (i + 1 < rows && sample.cluster[columns.order[i + 1]] == sample.cluster[columns.order[i]]) continue;
      parts += part;
      squared_parts += part.cwiseAbs2();
      between += image.cwiseAbs2() / weight;
      used += image.dot(sum) / std::exchange(weight, 0.0);
      for (Vector* values : {&part, &image, &sum}) values->setZero();
    }
  });
  Vector spent = Vector::Constant(cols, static_cast<double>(cols - std::ssize(cholesky.dropped())));
  if (!sample.cluster.empty()) spent = used * between.cwiseQuotient(inverse.diagonal());
  return {parts.cwiseAbs2().cwiseQuotient(squared_parts), spent};
}

}  // namespace raphson
