#include "linalg/collinear.hpp"

#include <algorithm>

#include "linalg/cholesky.hpp"
#include "linalg/gram.hpp"

namespace raphson {
namespace {

// Row i less the row before it, without the differences that are only rounding.
void difference(const Covariates& x, Index i, Eigen::Ref<Vector> out) {
  const auto row = x.row(i).array(), previous = x.row(i - 1).array();
  const auto size = (row - previous).abs();
  out = (size < (kRounding * (row + x.centre().array()).abs()).min(1.0)).select(0.0, row - previous);
}

// For each column, the reciprocal of a typical difference other than zero.
Vector inverse_units(const Covariates& x, Index rows) {
  const Index count = std::min<Index>(rows - 1, 63);
  Matrix sample(x.cols(), count);
  for (Index k = 0; k < count; ++k) difference(x, 1 + k * (rows - 1) / count, sample.col(k));
  Vector inverse = x.coefficient_scale();
  std::vector<double> sizes;
  for (Index j = 0; j < x.cols(); ++j) {
    sizes.clear();
    for (const double value : sample.row(j)) {
      if (value != 0) sizes.push_back(std::abs(value));
    }
    if (sizes.empty()) continue;
    const auto median = sizes.begin() + (std::ssize(sizes) - 1) / 2;
    std::ranges::nth_element(sizes, median);
    inverse[j] = 1 / *median;
  }
  return inverse;
}

}  // namespace

std::vector<Index> collinear_columns(const Covariates& x, std::span<const Index> bounds,
                                     const Eigen::Ref<const Vector>& ridge, Team& team) {
  const Index rows = bounds.back(), cols = x.cols();
  const Vector inverse = inverse_units(x, rows);
  const Chunks chunks = row_chunks(rows, cols);
  std::vector<Gram> parts(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    parts[chunk].reset(cols);
    Matrix differences = Matrix::Zero(padded(cols), kBlockRows);
    auto next_group = std::ranges::lower_bound(bounds, chunks[chunk].begin);
    for_each_block(chunks[chunk], [&](Range block) {
      poll_if_wide(team, worker, cols);
      double weights[kBlockRows] = {};
      for (Index i = block.begin; i < block.end; ++i) {
        if (i == *next_group) {
          ++next_group;
          continue;
        }
        auto row = differences.col(i - block.begin).head(cols);
        difference(x, i, row);
        const double length = std::max(10.0, row.cwiseAbs().cwiseProduct(inverse).maxCoeff());
        weights[i - block.begin] = 1 / (length * length);
      }
      parts[chunk].add({differences.data(), block.size(), cols, padded(cols)}, weights);
    });
  });
  Matrix sum = total(parts);
  for (Index j = 0; j < ridge.size(); ++j) {
    if (ridge[j] > 0) sum(j, j) = std::max(1.0, 1e16 * sum(j, j));
  }
  Cholesky cholesky;
  cholesky.factor(sum, kCollinear);
  return cholesky.dropped();
}

}  // namespace raphson
