#include "batch/score_tests.hpp"

#include <utility>

#include "linalg/transpose.hpp"

namespace raphson::batch {

// Wider panels share the cost of the rows' own terms, but compute more products of two features, which no
// test needs.
Index ScoreTests::capacity(Index covariates) {
  return (covariates + std::max<Index>(16, covariates) + 7) / 8 * 8 - covariates;
}

void ScoreTests::reset(const Covariates& shared, Index features, Index intercepts) {
  covariates_ = shared.cols();
  first_ = intercepts + covariates_;
  columns_.widen(shared, padded(covariates_ + features) - covariates_);
}

void ScoreTests::load(const Table& features, Positions order, Index active, Carriers* carriers) {
  // Rows are taken at random, which in a column-major table would miss the cache in every cell.
  columns_.replace(covariates_, features.is_column_major() ? copy_by_rows(features, by_rows_) : features,
                   order, active, [carriers](const RowBlock& block, Index first) {
                     if (carriers != nullptr) carriers->add(block, first);
                   });
}

void ScoreTests::evaluate(Regression& regression, const Estimate& null, bool robust) {
  const Index shared = null.x.size();
  point_.x.setZero(shared + columns_.cols() - covariates_);
  for (Index j = 0; j < shared; ++j) point_.x[position(j)] = null.x[j];
  std::swap(columns_, regression.covariates());
  regression.evaluate(point_, Order::hessian);
  score_products_ = robust && std::isfinite(point_.value) ? regression.score_products(point_.x) : Matrix();
  std::swap(columns_, regression.covariates());
  if (!std::isfinite(point_.value)) return;

  shared_information_.resize(shared, shared);
  for (Index j = 0; j < shared; ++j) {
    for (Index i = 0; i < shared; ++i) shared_information_(i, j) = point_.hessian(position(i), position(j));
  }
  for (const Index j : null.aliased) shared_information_(j, j) = 0;
  cholesky_.factor(shared_information_, kPivotTolerance);
}

void ScoreTests::improve(Vector& shared) {
  if (!std::isfinite(point_.value)) return;
  regression_.resize(shared.size());
  for (Index j = 0; j < shared.size(); ++j) regression_[j] = point_.gradient[position(j)];
  cholesky_.solve(regression_);
  shared -= regression_;
}

ScoreTests::Score ScoreTests::score(Index feature, const Estimate& null, Vector& start) {
  const Index shared = null.x.size(), own = first_ + feature;
  start.resize(shared + 1);
  start << null.x.head(first_), 0, null.x.tail(shared - first_);
  if (!std::isfinite(point_.value)) return {};

  regression_.resize(shared);
  for (Index j = 0; j < shared; ++j) regression_[j] = point_.hessian(position(j), own);
  cholesky_.solve(regression_);
  Score found{.score = -point_.gradient[own]};
  double information = point_.hessian(own, own);
  for (Index j = 0; j < shared; ++j) {
    found.score += regression_[j] * point_.gradient[position(j)];
    information -= regression_[j] * point_.hessian(position(j), own);
  }
  if (score_products_.size() > 0) {
    found.sandwich = score_products_(own, own);
    for (Index j = 0; j < shared; ++j) {
      double cross = -2 * score_products_(position(j), own);
      for (Index i = 0; i < shared; ++i) cross += regression_[i] * score_products_(position(i), position(j));
      found.sandwich += regression_[j] * cross;
    }
  }
  // Anywhere near the single fit's limits for an aliased column, it is left to judge.
  const double rounding = 1e-20 * std::abs(point_.value) * spread(feature) * spread(feature);
  if (!(information > std::max(1e-9 * std::abs(point_.hessian(own, own)), rounding))) return found;
  found.information = information;

  // A rare feature's first step can be far too long, and far along an asymptote no slope is left to see.
  const double longest = 4 / spread(feature), step = std::clamp(found.score / information, -longest, longest);
  start[first_] = step;
  for (Index j = 0; j < shared; ++j) start[j < first_ ? j : j + 1] -= step * regression_[j];
  return found;
}

void ScoreTests::write_adjustment(Vector& combination) const {
  combination.resize(covariates_ + 1);
  combination << -regression_.segment(first_ - covariates_, covariates_), 1;
}

}  // namespace raphson::batch
