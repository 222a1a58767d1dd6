#include "linalg/collinear.hpp"

#include <algorithm>
#include <utility>

#include "linalg/cholesky.hpp"
#include "linalg/gram.hpp"

namespace raphson {
namespace {

// Turns a row into itself less the row before it, without the differences that are only rounding.
void subtract(const double* before, const Vector& centre, Eigen::Ref<Vector> out) {
  const auto row = std::as_const(out).array();
  const auto previous = Eigen::ArrayXd::Map(before, out.size());
  out = ((row - previous).abs() < (kRounding * (row + centre.array()).abs()).min(1.0))
            .select(0.0, row - previous);
}

// For each column, the reciprocal of a typical difference other than zero.
Vector inverse_units(const Covariates& x, Index rows) {
  const Index count = std::min<Index>(rows - 1, 63);
  Matrix sample(x.cols(), count);
  for (Index k = 0; k < count; ++k) {
    const Index i = 1 + k * (rows - 1) / count;
    sample.col(k) = x.row(i);
    subtract(x.row(i - 1).data(), x.centre(), sample.col(k));
  }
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

// A block of differences between consecutive rows. It is as compact as they are.
class RowDifferences {
 public:
  RowDifferences(const Covariates& x, const Vector& inverse_units)
      : x_(x.all()), units_(inverse_units), dense_units_(inverse_units), centre_(x.centre()) {
    dense_.assign(kBlockRows * x_.stride, 0.0);
    if (!x.is_compact()) return;
    sparse_.dense_columns = x_.sparse->dense_columns;
    sparse_.starts.assign(kBlockRows + 1, 0);
    dense_units_ = inverse_units(sparse_.dense_columns);
    centre_ = x.centre()(sparse_.dense_columns);
    pending_.setZero(x.cols());
  }

  void start(Range block) {
    block_ = block;
    if (x_.sparse != nullptr)
      sparse_.cells.reset(2 * std::ssize(x_.sparse->of({std::max<Index>(block.begin - 1, 0), block.end})));
  }

  // Appends row i less row `before`, and returns its largest cell, in units.
  double add(Index i, Index before) {
    const Index k = i - block_.begin;
    auto row = Vector::Map(&dense_[k * x_.stride], x_.stride);
    row = Vector::Map(x_.row(i), x_.stride);
    subtract(x_.row(before), centre_, row);
    double largest = row.size() > 0 ? row.cwiseAbs().cwiseProduct(dense_units_).maxCoeff() : 0;
    if (x_.sparse == nullptr) return largest;

    std::int64_t& end = sparse_.starts[k + 1] = sparse_.starts[k];
    const auto append = [&](std::int32_t col, double value) {
      const double change = value - std::exchange(pending_[col], 0.0);
      if (change == 0 || std::abs(change) < std::min(kRounding * std::abs(value), 1.0)) return;
      sparse_.cells[end++] = {static_cast<std::int32_t>(k), col, change};
      largest = std::max(largest, std::abs(change) * units_[col]);
    };
    const auto earlier = x_.sparse->of({before, before + 1});
    for (const auto& cell : earlier) pending_[cell.col] = cell.value;
    for (const auto& cell : x_.sparse->of({i, i + 1})) append(cell.col, cell.value);
    for (const auto& cell : earlier) append(cell.col, 0);
    return largest;
  }

  RowBlock block() const {
    return {dense_.data(), block_.size(), x_.cols, x_.stride, x_.sparse != nullptr ? &sparse_ : nullptr};
  }

 private:
  RowBlock x_;
  Range block_;
  Vector units_, dense_units_, centre_, pending_;
  Buffer<double> dense_;
  SparsePart sparse_;
};

}  // namespace

std::vector<Index> collinear_columns(const Covariates& x, std::span<const Index> bounds,
                                     const Eigen::Ref<const Vector>& ridge, Team& team) {
  const Index rows = bounds.back(), cols = x.cols();
  const Vector inverse = inverse_units(x, rows);
  const Chunks chunks(rows, x.shortest_chunk());
  std::vector<Gram> parts(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    parts[chunk].reset(cols);
    RowDifferences differences(x, inverse);
    auto next_group = std::ranges::lower_bound(bounds, chunks[chunk].begin);
    for_each_block(chunks[chunk], [&](Range block) {
      poll_if_wide(team, worker, cols);
      double weights[kBlockRows];
      differences.start(block);
      for (Index i = block.begin; i < block.end; ++i) {
        const bool opens = i == *next_group;
        next_group += opens;
        const double length = std::max(10.0, differences.add(i, opens ? i : i - 1));
        weights[i - block.begin] = 1 / (length * length);
      }
      parts[chunk].add(differences.block(), weights);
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
