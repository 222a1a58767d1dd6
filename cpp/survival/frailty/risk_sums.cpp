#include "survival/frailty/risk_sums.hpp"

#include "survival/members.hpp"

namespace raphson::frailty {

RiskSums::RiskSums(const cox::Data& data, std::span<const std::int32_t> cluster, Index clusters)
    : data_(data), clusters_(clusters), step_clusters_(data.sets.steps) {
  for (Index step = 0; step < data.sets.steps; ++step) step_clusters_[step] = cluster[data.sets.order[step]];
  links_.reserve(data.sets.steps);
  events_.reserve(data.sets.steps);
}

// Ordinarily there is a link for each step and a segment for each stratum. A new segment keeps a huge risk
// from overflowing, and starts the sums afresh after such a risk has left.
void RiskSums::set_predictors(const double* eta) {
  constexpr double kHeadroom = 50;
  const RiskSets& sets = data_.sets;
  links_.clear();
  segments_.clear();
  events_.clear();
  Members members(sets);
  double scale = -kInfinity, total = 0, peak = 0;
  const auto join = [&](std::int32_t step) {
    if (eta[step] > scale + kHeadroom) {
      const double carried = std::exp(scale - eta[step]);
      if (!segments_.empty()) segments_.back().end = std::ssize(links_);
      segments_.push_back({std::ssize(links_), 0, scale = eta[step], carried});
      total *= carried;
      peak *= carried;
    }
    const double risk = sets.weight(step) * std::exp(eta[step] - scale);
    links_.push_back({step, step_clusters_[step], risk});
    events_.push_back(0);
    peak = std::max(peak, total += risk);
  };
  for (const Run& run : sets.runs) {
    if (run.restarts) {
      scale = -kInfinity;
      members.restart(run.begin);
    }
    for (std::int32_t step = run.begin; step < run.end; ++step) {
      join(step);
      if (run.tied && step + 1 < run.end) continue;
      if (total < kLeastRemainder * peak && sets.terms[step] > 0) {
        scale = -kInfinity;
        for (const std::int32_t member : members.before(step + 1)) join(member);
      }
      events_.back() = sets.terms[step] * static_cast<double>(run.tied ? run.size() : 1);
    }
  }
  segments_.back().end = std::ssize(links_);
}

double RiskSums::set_frailties(const Vector& frailties, Vector& exposures) {
  const Index count = std::ssize(links_);
  Eigen::ArrayXd& totals = cumulative_;  // until the hazards are known
  totals.resize(count);
  double total = 0;
  for (const auto& [begin, end, scale, carried] : segments_) {
    total = carried > 0 ? carried * total : 0;
    for (Index link = begin; link < end; ++link) {
      total += links_[link].risk * frailties[links_[link].cluster];
      totals[link] = total;
    }
  }
  const Eigen::Map<const Eigen::ArrayXd> events(events_.data(), count);
  totals = totals.max(1e-100);  // between event times a set may be empty
  const double log_totals = (events * totals.log()).sum();
  hazards_ = events / totals;
  variances_ = hazards_ / totals;

  exposures.resize(clusters_);
  sum_times(
      exposures.data(), [&](Index link) { return hazards_[link]; },
      [&](Index link, double sum) { return cumulative_[link] = sum; });
  return log_totals;
}

void RiskSums::exposure_slopes(const Vector& frailties, Index first, Pack* out, Buffer<Pack>& work) const {
  const Mask is_column = Pack::ramp(static_cast<double>(first)) < static_cast<double>(data_.x.cols());
  const auto x = [&](Index link) {
    return select(is_column, Pack::load(data_.x.row(links_[link].step).data() + first), 0.0);
  };
  sum_sets(work, [&](Index link) { return frailties[links_[link].cluster] * x(link); });
  sum_times(
      out, [&](Index link) { return work[link]; },
      [&](Index link, Pack sum) { return cumulative_[link] * x(link) - sum; });
}

void RiskSums::hazard_slopes(const std::int32_t* places, Pack first, Pack last, Pack* out) const {
  // A rebuilt set ends with its latest step, so a link with events always has their place.
  const auto if_summed = [&](Index link, Pack yes, Pack no) {
    const Pack place = places[links_[link].step];
    return select(place < first, no, select(place > last, no, yes));
  };
  // Hazards are measured against those on the lowest scale.
  Pack lowest = kInfinity;
  for (const Segment& segment : segments_) {
    for (Index link = segment.begin; link < segment.end; ++link) {
      if (events_[link] > 0) lowest = if_summed(link, min(lowest, segment.scale), lowest);
    }
  }
  auto segment = segments_.end();
  Pack unit = 0.0, total = 0.0;
  const auto term = [&](Index link) {
    if (segment == segments_.end() || link < segment->begin)
      unit = exp(min(lowest - (--segment)->scale, 0.0));
    const Pack share = if_summed(link, unit, 0.0);
    total += hazards_[link] * share;
    return variances_[link] * share;
  };
  sum_times(out, term, [](Index /*link*/, Pack sum) { return sum; });
  for (Index g = 0; g < clusters_; ++g) out[g] = select(total > 0.0, out[g] / total, 0.0);
}

}  // namespace raphson::frailty
