#include "batch/design_effect.hpp"

#include <cmath>

namespace raphson::batch {

template <class Value>
auto DesignEffect::products(const Value& value) -> std::pair<Both, Both> {
  Both squares = Both::Zero(), pairs = Both::Zero();
  cluster_totals_.setZero();
  for (const Row& row : rows_) {
    const Both term = value(row);
    squares += term * term;
    if (row.cluster < 0) continue;
    pairs += 2 * term * cluster_totals_.col(row.cluster);
    cluster_totals_.col(row.cluster) += term;
  }
  return {squares, pairs};
}

void DesignEffect::fit(Regression& regression, const Vector& null) {
  const Sample& sample = regression.sample();
  const Positions order = regression.order();
  const Positions strata = regression.model().traits.free_baselines ? sample.stratum : Positions();
  Vector residuals, informations;
  regression.predictor_derivatives(null, residuals, informations);
  rows_.clear();
  stratum_information_.setZero(sample.strata);
  cluster_totals_.resize(2, sample.clusters);
  regression.for_each_row([&](std::int32_t position, std::int32_t row) {
    const double information = informations[row];
    if (!(information > 0)) return;
    const double root_weight = std::sqrt(sample.weight(row));
    rows_.push_back({.position = position,
                     .stratum = strata.empty() ? 0 : strata[row],
                     .cluster = sample.cluster.empty() ? -1 : sample.cluster[row],
                     .information = information,
                     .deviation = std::sqrt(information) * Both(root_weight, 1 / root_weight)});
    stratum_information_[rows_.back().stratum] += information;
  });
  const auto [squares, pairs] =
      products([&](const Row& row) { return Both::Constant(residuals[order[row.position]]); });
  const auto [unit_squares, unit_pairs] = products([](const Row& row) { return row.deviation; });
  variance_ = squares / unit_squares;
  covariance_ = (unit_pairs > 0).select(pairs / unit_pairs, 0);
}

double DesignEffect::of(const Covariates& columns, const Vector& combination) {
  pad(combination, padded_);
  feature_.reset(padded(columns.rows()));
  for_each_block({0, columns.rows()}, [&](Range block) {
    multiply(columns.block(block), padded_.data(), &feature_[block.begin]);
  });
  stratum_means_.setZero(stratum_information_.size());
  for (const Row& row : rows_) stratum_means_[row.stratum] += row.information * feature_[row.position];
  stratum_means_.array() /= stratum_information_.array();

  double information = 0;
  const auto [squares, pairs] = products([&](const Row& row) -> Both {
    const double centred = feature_[row.position] - stratum_means_[row.stratum];
    information += row.information * centred * centred;
    return row.deviation * centred;
  });
  return (variance_ * squares + covariance_ * pairs).maxCoeff() / information;
}

}  // namespace raphson::batch
