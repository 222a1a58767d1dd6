#include "batch/null_rows.hpp"

#include <numeric>

namespace raphson::batch {
namespace {

// [1 x]' cells
Matrix sum_table(const Eigen::Ref<const RowMatrix>& x, const Eigen::Ref<const RowMatrix>& cells, Team& team) {
  const Chunks chunks = row_chunks(x.rows(), cells.cols());
  std::vector<Matrix> parts(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    const Range range = chunks[chunk];
    const auto rows = cells.middleRows(range.begin, range.size());
    parts[chunk].resize(1 + x.cols(), cells.cols());
    parts[chunk] << rows.colwise().sum(), x.middleRows(range.begin, range.size()).transpose() * rows;
  });
  return std::accumulate(parts.begin() + 1, parts.end(), parts[0]);
}

}  // namespace

NullRows::NullRows(const Specification& specification, const Sample& sample, const Estimate& null,
                   Positions places, Index height, Team& team)
    : outcome(null.outcome),
      height(height),
      width((kCross + sample.x.cols + kStrip - 1) / kStrip * kStrip),
      covariates(sample.x.cols),
      loglik(null.loglik) {
  if (!null.has_supremum() || static_cast<double>(sample.size()) >= kEvent) return;
  Regression regression(specification, team);
  regression.assign(sample);
  regression.expand(null.x, expansion);
  if (expansion.family == nullptr) return;
  rows = regression.rows();
  events = regression.events();

  std::vector<std::int32_t> origins(sample.size());  // the sample's row in each place, or -1
  std::iota(origins.begin(), origins.end(), 0);
  std::vector<std::int32_t> order = origins;
  if (!places.empty()) {
    expansion.place(places, height);
    place_rows(order, places, height);
    origins.assign(height, -1);
    for (std::int32_t i = 0; i < std::ssize(places); ++i) origins[places[i]] = i;
  }
  Covariates x;
  x.assign(sample.x, order, height, team);
  tabulate(regression.model(), sample, origins, x, team);

  const Index p = covariates, intercepts = regression.model().traits.intercepts;
  Eigen::Map<RowMatrix> cells(table.data(), height, width);
  const Eigen::Map<const RowMatrix> columns(x.row(0).data(), height, p);
  if (expansion.coupling) expansion.coupling->subtract_product(columns, cells.middleCols(kCross, p));
  const Matrix sums = sum_table(columns, cells, team);
  total_weight = sums(0, kWeight);
  independent = sums.middleCols(kInformation, 1 + p).selfadjointView<Eigen::Upper>();
  Vector error = Vector::Zero(1 + p);
  if (expansion.coupling) {  // its plain sums cancel where risks span a wide range, as the model's own do not
    Point point;
    point.x = null.x;
    regression.evaluate(point, Order::hessian);
    error.tail(p) = (independent.diagonal().tail(p) - point.hessian.diagonal()).cwiseAbs();
  }
  for (const Index j : null.aliased) {
    const Index at = j + 1 - intercepts;
    error[at] = independent(at, at) = 0;
  }
  Matrix exact = independent;
  if (expansion.coupling) exact(0, 0) = 0;
  information.factor(exact, kPivotTolerance);
  information.solve(step = sums.col(kSlope));
  usable = step.allFinite() && (error.array() <= 1e-10 * exact.diagonal().array()).all();
}

// With the diagonal of H in its place.
void NullRows::tabulate(const Model& model, const Sample& sample, Positions origins, const Covariates& x,
                        Team& team) {
  table.reset(height * width);
  const auto fill = [&](Range block) {
    double y[kBlockRows]{}, eta[kBlockRows]{}, weights[kBlockRows]{};
    for (Index k = 0; k < block.size(); ++k) {
      const Expansion::Row& row = expansion.rows[block.begin + k];
      y[k] = row.y;
      eta[k] = row.eta;
      weights[k] = row.weight;
    }
    glm::Terms terms;
    expansion.family->log_likelihood({block.size(), y, eta, weights, 0}, terms);
    std::fill_n(&table[block.begin * width], block.size() * width, 0);
    for (Index i = block.begin; i < block.end; ++i) {
      if (origins[i] < 0 || sample.weight(origins[i]) == 0) continue;
      double* out = &table[i * width];
      out[kSlope] = terms.parts[glm::Terms::kSlope][i - block.begin];
      out[kTally] = model.is_event(sample.response, origins[i]) ? 1 + kEvent : 1;
      out[kWeight] = sample.weight(origins[i]);
      out[kInformation] = -terms.parts[glm::Terms::kCurvature][i - block.begin];
      Vector::Map(out + kCross, covariates) = out[kInformation] * x.row(i);
    }
  };
  const Chunks chunks(height, Index{1} << 14);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) { for_each_block(chunks[chunk], fill); });
}

}  // namespace raphson::batch
