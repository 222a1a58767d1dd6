#include "batch/null_rows.hpp"

#include <numeric>

#include "linalg/gram.hpp"

namespace raphson::batch {

NullRows::NullRows(const Specification& specification, const Sample& sample, Team& team) {
  Regression regression(specification, team);
  regression.assign(sample);
  const Estimate& null = regression.fit();
  loglik = null.loglik;
  if (null.has_supremum()) regression.expand(null.x, expansion);
  if (expansion.family == nullptr) return;
  outcome = null.outcome;
  rows = regression.rows();
  events = regression.events();
  std::vector<std::int32_t> order(sample.size());
  std::iota(order.begin(), order.end(), 0);
  x.assign(sample.x, order, sample.size(), team);
  std::erase_if(order, [&](Index row) { return sample.weight(row) == 0; });
  for (Index k = 0; k < 7; ++k) probes.push_back(order[(2 * k + 1) * rows / 14]);
  tabulate(regression.model(), sample);

  const Index p = x.cols(), intercepts = regression.model().traits.intercepts;
  const Eigen::Map<const RowMatrix> cells(table.data(), sample.size(), width),
      columns(x.row(0).data(), x.rows(), p);
  const auto product = [&](Index first, Index count) {
    Matrix found(1 + p, count);
    found << cells.middleCols(first, count).colwise().sum(),
        columns.transpose() * cells.middleCols(first, count);
    return found;
  };
  Matrix exact = independent = product(kInformation, 1 + p);
  Vector error = Vector::Zero(1 + p);
  if (expansion.coupling) {
    couple();
    exact = product(kInformation, 1 + p);
    exact(0, 0) = 0;
    // Its plain sums cancel where risks span a wide range, as the model's own do not.
    Point point;
    point.x = null.x;
    regression.evaluate(point, Order::hessian);
    error.tail(p) = (exact.diagonal().tail(p) - point.hessian.diagonal()).cwiseAbs();
  }
  for (const Index j : null.aliased) {
    const Index at = j + 1 - intercepts;
    error[at] = exact(at, at) = independent(at, at) = 0;
  }
  information.factor(exact, kPivotTolerance);
  step = product(kSlope, 1);
  information.solve(step);
  usable = step.allFinite() && (error.array() <= 1e-10 * exact.diagonal().array()).all();
}

void NullRows::tabulate(const Model& model, const Sample& sample) {
  width = (kCross + x.cols() + kStrip - 1) / kStrip * kStrip;
  table.assign(sample.size() * width, 0);
  for_each_block({0, sample.size()}, [&](Range block) {
    double y[kBlockRows]{}, eta[kBlockRows]{}, weights[kBlockRows]{};
    std::copy_n(&expansion.y[block.begin], block.size(), y);
    std::copy_n(&expansion.eta[block.begin], block.size(), eta);
    std::copy_n(&expansion.weights[block.begin], block.size(), weights);
    glm::Terms terms;
    expansion.family->log_likelihood({block.size(), y, eta, weights, 0}, terms);
    for (Index i = block.begin; i < block.end; ++i) {
      if (sample.weight(i) == 0) continue;
      double* out = &table[i * width];
      out[kSlope] = terms.parts[glm::Terms::kSlope][i - block.begin];
      out[kTally] = model.is_event(sample.response, i) ? 1 + kEvent : 1;
      total_weight += out[kWeight] = sample.weight(i);
      out[kInformation] = -terms.parts[glm::Terms::kCurvature][i - block.begin];
      Vector::Map(out + kCross, x.cols()) = out[kInformation] * x.row(i);
    }
  });
}

// Turns W X into H X.
void NullRows::couple() {
  Vector column(x.rows());
  for (Index j = 0; j < x.cols(); ++j) {
    for (Index i = 0; i < x.rows(); ++i) column[i] = x.row(i)[j];
    expansion.coupling->multiply(column);
    for (Index i = 0; i < x.rows(); ++i) table[i * width + kCross + j] -= column[i];
  }
}

}  // namespace raphson::batch
