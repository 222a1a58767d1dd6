#include "survival/metrics/censoring.hpp"

#include <numeric>

#include "parallel/sort.hpp"
#include "survival/risk_sets.hpp"

namespace raphson::metrics {

Censoring::Censoring(const SurvivalRows& rows, std::span<const bool> cases, double unit, Team& team) {
  sort(rows, team);
  for (Buffer<double>* column : {&weights_, &inverses_, &ended_, &jumps_, &steps_}) column->reset(size());
  for (Stratum& stratum : strata_) estimate(stratum, rows, cases, unit);
}

void Censoring::sort(const SurvivalRows& rows, Team& team) {
  std::vector<std::int32_t> bounds(rows.strata + 1, 0);
  for (Index row = 0; row < rows.size(); ++row) bounds[rows.stratum_of(row) + 1] += rows.weight(row) > 0;
  std::exclusive_scan(bounds.begin(), bounds.end(), bounds.begin(), 0);
  Buffer<SortItem> items(2 * rows.size());
  for (std::int32_t row = 0; row < rows.size(); ++row) {
    if (rows.weight(row) > 0)
      items[bounds[rows.stratum_of(row) + 1]++] = {sort_key(rows.time[row]), row, rows.event[row]};
  }
  sort_groups(items.data(), items.data() + rows.size(), bounds, team);

  order_.reset(bounds.back());
  times_.reset(size());
  for (Index code = 0; code < rows.strata; ++code) {
    const Index begin = bounds[code], end = bounds[code + 1];
    for (Index first = begin, last = begin; first < end; first = last) {
      const double time = key_value(items[first].key);
      do times_[last++] = time;
      while (last < end && earliest_tie(key_value(items[last].key)) <= time);
      if (last - first > 1) std::partition(&items[first], &items[last], std::mem_fn(&SortItem::tag));
    }
    for (Index i = begin; i < end; ++i) order_[i] = items[i].row;
    if (begin < end) strata_.push_back({begin, end, end});
  }
}

void Censoring::estimate(Stratum& stratum, const SurvivalRows& rows, std::span<const bool> cases,
                         double unit) {
  // Backwards, the weight that outlasts each row is a plain sum. A time's factor in 1 / G goes to the next
  // row.
  double later = 0;
  for (Index end = stratum.end, i = end; end > stratum.begin; end = i) {
    double censored = 0, events = 0;
    Index first_censored = end;
    do {
      const std::int32_t row = order_[--i];
      const double weight = weights_[i] = rows.weight(row), event = rows.event[row];
      ended_[i] = weight * (2.0 * cases[row] - event);
      jumps_[i] = (1 - event) / (later + unit);
      steps_[i] = 0;
      inverses_[i] = 1;
      censored += weight * (1 - event);
      events += weight * event;
      first_censored -= !rows.event[row];
    } while (i > stratum.begin && times_[i - 1] == times_[i]);
    if (end == stratum.end) {
      stratum.last_censored = first_censored;
    } else {
      steps_[first_censored] += censored / ((later + censored) * (later + unit));
      inverses_[end] = 1 + censored / later;
    }
    later += censored + events;
  }
  double inverse = 1;
  for (Index i = stratum.begin; i < stratum.end; ++i) {
    inverses_[i] = inverse *= inverses_[i];
    ended_[i] *= inverse;
  }
}

Index Censoring::first_to_outlast(const Stratum& stratum, double horizon) const {
  const auto has_passed = [&](double time) { return earliest_tie(time) <= horizon; };
  const double* times = times_.data();
  return std::partition_point(times + stratum.begin, times + stratum.last_censored, has_passed) - times;
}

void Censoring::weigh(double horizon, double* weights) const {
  for (const Stratum& stratum : strata_) {
    if (stratum.last_censored < stratum.end && earliest_tie(horizon) > times_[stratum.end - 1]) {
      std::fill(weights + stratum.begin, weights + stratum.end, kNaN);
      continue;
    }
    const Index first = first_to_outlast(stratum, horizon);
    std::copy(&ended_[stratum.begin], &ended_[first], weights + stratum.begin);
    const double factor = -inverses_[first];
    for (Index i = first; i < stratum.end; ++i) weights[i] = factor * weights_[i];
  }
}

void Censoring::add_estimation(double horizon, double* terms) const {
  for (const Stratum& stratum : strata_) {
    const Index first = first_to_outlast(stratum, horizon);
    double later = Eigen::Map<const Vector>(terms + stratum.begin, stratum.end - stratum.begin).sum();
    double expected = 0;
    for (Index i = stratum.begin; i < first; ++i) {
      later -= terms[i];
      expected += later * steps_[i];
      terms[i] += weights_[i] * (later * jumps_[i] - expected);
    }
    for (Index i = first; i < stratum.end; ++i) terms[i] -= weights_[i] * expected;
  }
}

}  // namespace raphson::metrics
