#include "survival/frailty/risk_sums.hpp"

namespace raphson::frailty {
namespace {

// A compact row's values in the columns from `first` on.
Pack compact_pack(const RowBlock& x, Index row, Index first) {
  double lanes[Pack::kSize]{};
  const auto place = [&](Index col, double value) {
    if (col >= first && col < first + Pack::kSize) lanes[col - first] = value;
  };
  for (Index j = 0; j < x.stride; ++j) place(x.sparse->dense_columns[j], x.row(row)[j]);
  for (const auto& cell : x.slice({row, row + 1}).cells()) place(cell.col, cell.value);
  return Pack::load(lanes);
}

}  // namespace

RiskSums::RiskSums(const cox::Data& data, std::span<const std::int32_t> cluster, Index clusters)
    : data_(data),
      clusters_(clusters),
      step_clusters_(data.sets.steps + 2 * kLookAhead),
      scan_(data.sets),
      events_(std::ssize(scan_.times())),
      variances_(events_.size()) {
  for (Index step = 0; step < data.sets.steps; ++step)
    step_clusters_[kLookAhead + step] = cluster[data.sets.order[step]];
  for (Index k = 0; k < events_.size(); ++k) events_[k] = data.sets.weight_of(scan_.times()[k].events);
}

double RiskSums::set_frailties(const Vector& frailties, Vector& exposures) {
  scan_.sum_risk_sets([&](Index step) { return frailties[cluster(step)]; }, hazards_);
  Eigen::Map<Eigen::ArrayXd> hazards(hazards_.data(), hazards_.size());
  Eigen::Map<Eigen::ArrayXd> totals(variances_.data(), variances_.size());  // until the hazards are known
  totals = hazards.max(1e-100);  // an extreme frailty that leaves can take the rest with it
  const double log_totals = (events_ * totals.log()).sum();
  hazards = events_ / totals;
  totals = hazards / totals;
  exposures.resize(clusters_);
  sum_by_cluster([&](Index k) { return hazards_[k]; }, exposures.data());
  return log_totals;
}

void RiskSums::exposure_slopes(const Vector& frailties, Index first, Pack* out, Buffer<Pack>& work) const {
  const Mask is_column = Pack::ramp(static_cast<double>(first)) < static_cast<double>(data_.x.cols());
  const RowBlock all = data_.x.all();
  const auto x = [&](Index step) {
    return all.sparse != nullptr ? compact_pack(all, step, first)
                                 : select(is_column, Pack::load(all.row(step) + first), 0.0);
  };
  scan_.sum_risk_sets([&](Index step) { return frailties[cluster(step)] * x(step); }, work);
  sum_by_cluster([&](Index k) { return -variances_[k] * work[k]; }, out);
  scan_.sum_event_times(
      [&](Index k) { return hazards_[k]; },
      [&](Index step, double expected) { of_cluster(out, step, -kLookAhead) += expected * x(step); });
}

void RiskSums::hazard_slopes(const std::int32_t* indices, Pack first, Pack last, Pack* out) const {
  const auto times = scan_.times();
  const auto if_summed = [&](Index k, Pack yes, Pack no) {
    const Pack index = indices[times[k].events.begin];
    return select(index < first, no, select(index > last, no, yes));
  };
  // Hazards are measured against those in the lowest unit.
  Pack lowest = kInfinity, unit = 0.0, total = 0.0;
  for (Index k = 0; k < events_.size(); ++k) lowest = if_summed(k, min(lowest, times[k].log_unit), lowest);
  Buffer<Pack> terms(events_.size());
  for (Index k = 0; k < events_.size(); ++k) {
    if (k == 0 || times[k].log_unit != times[k - 1].log_unit)
      unit = exp(min(lowest - times[k].log_unit, 0.0));
    const Pack factor = if_summed(k, unit, 0.0);
    total += hazards_[k] * factor;
    terms[k] = variances_[k] * factor;
  }
  sum_by_cluster([&](Index k) { return terms[k]; }, out);
  for (Index g = 0; g < clusters_; ++g) out[g] = select(total > 0.0, out[g] / total, 0.0);
}

}  // namespace raphson::frailty
