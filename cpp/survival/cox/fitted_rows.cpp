// Results for each row, in the caller's order.
#include <optional>
#include <ranges>
#include <utility>

#include "linalg/log_sums.hpp"
#include "survival/cox/fitted.hpp"

namespace raphson::cox {
namespace {

// The baseline hazard over any range of places in one stratum.
class Exposure {
 public:
  Exposure(const Buffer<double>& log_steps, std::span<const std::int32_t> bounds, bool late_entry)
      : sums_(log_steps.size()), opens_(log_steps.size() + 1) {
    for (std::size_t stratum = 0; stratum + 1 < bounds.size(); ++stratum) {
      opens_[bounds[stratum]] = true;
      LogSum sum;
      for (Index place = bounds[stratum]; place < bounds[stratum + 1]; ++place) {
        sum.add(log_steps[place]);
        sums_[place] = sum;
      }
    }
    if (late_entry) ranges_.emplace(log_steps);
  }

  double log(Range places) const {
    if (places.size() <= 0) return -kInfinity;
    const double until = sums_[places.end - 1].log();
    if (!ranges_ || opens_[places.begin]) return until;
    // A difference of running sums is quicker, where it keeps enough digits.
    const double share = 1 - std::exp(sums_[places.begin - 1].log() - until);
    return share > 1e-4 * (1 + std::abs(until)) ? until + std::log(share) : ranges_->log(places);
  }

 private:
  Buffer<LogSum> sums_;
  std::vector<bool> opens_;  // whether a place is its stratum's first
  std::optional<RangeSums> ranges_;
};

// For each step, the first place at which its row is at risk.
Buffer<std::int32_t> first_places(const RiskSets& sets, const EventTimes& times, Index rows) {
  Buffer<std::int32_t> first(sets.steps), entered;
  entered.assign(sets.has_exits ? rows : 0, 0);
  std::int32_t earliest = 0;
  bool restarted = true;
  for (const Run& run : sets.runs | std::views::reverse) {
    if (std::exchange(restarted, run.restarts)) earliest = times.places[run.end - 1];
    for (Index i = run.end - 1; i >= run.begin; --i) {
      if (sets.weight(i) < 0) entered[sets.order[i]] = times.places[i] + 1;
      first[i] = sets.has_exits ? std::max(earliest, entered[sets.order[i]]) : earliest;
    }
  }
  return first;
}

// Calls work(i, eta) for each of the data's rows of x: the steps, and then the rows that take none.
template <class Work>
void for_each_predictor(const Data& data, const SurvivalRows& rows, const Vector& beta, Team& team,
                        const Work& work) {
  Vector padded_beta;
  pad(beta, padded_beta);
  const RiskSets& sets = data.sets;
  const Chunks chunks(data.x.rows(), 4096);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    for_each_block(chunks[chunk], [&](Range block) {
      double etas[kBlockRows];
      multiply(data.x.block(block), padded_beta.data(), etas);
      for (Index i = block.begin; i < block.end; ++i) {
        if (i < sets.steps && sets.weight(i) < 0) continue;
        work(i, etas[i - block.begin] + sets.centred_offset(rows, sets.order[i]));
      }
    });
  });
}

}  // namespace

void predictors(const Data& data, const SurvivalRows& rows, const Vector& beta, double* out, Team& team) {
  for_each_predictor(data, rows, beta, team, [&](Index i, double eta) { out[data.sets.order[i]] = eta; });
}

void log_expected(const Data& data, const SurvivalRows& rows, const Vector& beta, double* out, Team& team) {
  // On ordinary data the Sweep has the answer at hand.
  const RiskSets& sets = data.sets;
  if (!sets.has_exits && std::ranges::find(rows.weights, 0.0) == rows.weights.end()) {
    Sweep sweep;
    Point point;
    point.x = beta;
    for (Index i = sets.steps; i < sets.order.size(); ++i) out[sets.order[i]] = -kInfinity;
    if (sweep.resolve_sets(data, point, team) && sweep.write_log_expected(data, out, team)) return;
  }
  Fitted(data, rows, beta, team).log_expected(out);
}

void Fitted::log_expected(double* out) const {
  const RiskSets& sets = data_.sets;
  const bool spares_ties = data_.ties == Ties::efron && sets.tied_runs > 0;
  Buffer<double> log_steps(times_.size()), log_own_steps(spares_ties ? times_.size() : 0);
  emit(false, [&](Index /*part*/, const RiskSet& set) {
    const Terms terms(data_, set);
    const Index place = times_.places[set.events.begin];
    log_steps[place] = std::log(terms.hazard) - set.log_total;
    if (spares_ties) log_own_steps[place] = std::log(terms.own_hazard) - set.log_total;
  });
  const Exposure exposure(log_steps, times_.bounds, !rows_.entry.empty());
  const Buffer<std::int32_t> first = first_places(sets, times_, rows_.size());

  const auto log_hazard = [&](Index i) {
    if (i >= sets.steps) {
      return rows_.weight(sets.order[i]) > 0 ? -kInfinity : exposure.log(times_.find(rows_, sets.order[i]));
    }
    const Index last = times_.places[i];
    if (!spares_ties || sets.terms[i] == 0) return exposure.log({first[i], last + 1});
    LogSum sum;
    sum.add(exposure.log({first[i], last}));
    sum.add(log_own_steps[last]);
    return sum.log();
  };
  for_each_predictor(data_, rows_, point_.x, team_,
                     [&](Index i, double eta) { out[sets.order[i]] = eta + log_hazard(i); });
}

}  // namespace raphson::cox
