#include "survival/cox/fitted.hpp"

#include <optional>

#include "linalg/log_sums.hpp"
#include "regression/row_scores.hpp"
#include "survival/cox/tree.hpp"
#include "survival/scan.hpp"

namespace raphson::cox {
namespace {

// One event time's terms, in units of its risk set's total. With f = k/d for Efron and 0 for Breslow, term k
// has the total s = 1 - f (1 - others_fraction), the hazard h = w / s, and a mean that lies a fraction p = f
// others_fraction / s of the way to the others' mean.
struct TimeTerms {
  TimeTerms(const Data& data, const RiskSet& set);

  double hazard = 0;       // sum of h
  double own_hazard = 0;   // sum of (1 - f) h, which falls on the events themselves
  double variance = 0;     // sum of h / s
  double pull = 0;         // mean of p
  double hazard_pull = 0;  // mean of p, weighted by h
};

TimeTerms::TimeTerms(const Data& data, const RiskSet& set) {
  const double weight = data.sets.terms[set.events.begin], events = static_cast<double>(set.events.size());
  if (data.ties != Ties::efron || set.events.size() == 1) {
    hazard = own_hazard = variance = weight * events;
    return;
  }
  for (Index k = 0; k < set.events.size(); ++k) {
    const double removed = static_cast<double>(k) / events;
    const double inverse = 1 / (1 - removed + removed * set.others_fraction);
    const double term = weight * inverse, fraction = removed * set.others_fraction * inverse;
    hazard += term;
    own_hazard += (1 - removed) * term;
    variance += term * inverse;
    pull += fraction;
    hazard_pull += term * fraction;
  }
  pull /= events;
  hazard_pull /= hazard;
}

// The baseline hazard over any range of event times in one stratum.
class Exposure {
 public:
  Exposure(const Buffer<double>& log_steps, std::span<const std::int32_t> bounds, bool late_entry)
      : sums_(log_steps.size()), opens_(log_steps.size() + 1) {
    for (std::size_t stratum = 0; stratum + 1 < bounds.size(); ++stratum) {
      opens_[bounds[stratum]] = true;
      LogSum sum;
      for (Index k = bounds[stratum]; k < bounds[stratum + 1]; ++k) {
        sum.add(log_steps[k]);
        sums_[k] = sum;
      }
    }
    if (late_entry) ranges_.emplace(log_steps);
  }

  double log(Range times) const {
    if (times.size() <= 0) return -kInfinity;
    const double until = sums_[times.end - 1].log();
    if (!ranges_ || opens_[times.begin]) return until;
    // A difference of running sums is quicker, where it keeps enough digits.
    const double fraction = 1 - std::exp(sums_[times.begin - 1].log() - until);
    return fraction > 1e-4 * (1 + std::abs(until)) ? until + std::log(fraction) : ranges_->log(times);
  }

 private:
  Buffer<LogSum> sums_;
  std::vector<bool> opens_;  // whether a time is its stratum's first
  std::optional<RangeSums> ranges_;
};

// For each step, the first event time at which its row is at risk.
Buffer<std::int32_t> first_times(const RiskSets& sets, const EventTimes& times, Index rows) {
  Buffer<std::int32_t> first(sets.steps), entered;
  entered.assign(sets.has_exits ? rows : 0, 0);
  for_each_segment(sets, {0, sets.steps}, [&](std::span<const Run> runs) {
    const auto visit = [&, earliest = times.indices[runs.back().end - 1]](Index i) {
      if (sets.weight(i) < 0) entered[sets.order[i]] = times.indices[i] + 1;
      first[i] = sets.has_exits ? std::max(earliest, entered[sets.order[i]]) : earliest;
    };
    scan_back(sets, runs, visit, kNothing);
  });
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

Fitted::Fitted(const Data& data, const SurvivalRows& rows, const Vector& beta, Team& team)
    : data_(data),
      rows_(rows),
      team_(team),
      times_(data.sets, rows),
      beta_(beta),
      swept_(sweep_.sums.resolve(data, beta, team)) {}

void Fitted::emit(bool with_means, const RiskSetSink& sink) const {
  swept_ ? sweep_.sums.emit_risk_sets(data_, with_means, team_, sink)
         : emit_risk_sets_on_tree(data_, beta_, team_, sink);
}

void Fitted::baseline(double* log_hazards, double* variances, double* means) const {
  const Index cols = means != nullptr ? data_.x.cols() : 0;
  emit(means != nullptr, [&](Index /*part*/, const RiskSet& set) {
    const TimeTerms terms(data_, set);
    const Index k = times_.indices[set.events.begin];
    log_hazards[k] = std::log(terms.hazard) - set.log_total;
    variances[k] = terms.variance / terms.hazard / terms.hazard;
    for (Index j = 0; j < cols; ++j)
      means[k * cols + j] = set.mean[j] - terms.hazard_pull * (set.mean[j] - set.others_mean[j]);
  });

  for (Index stratum = 0; stratum < rows_.strata; ++stratum) {
    const std::vector<double>& centres = data_.sets.stratum_offsets;
    const double shift = centres.empty() ? 0 : data_.sets.offset_centre - centres[stratum];
    LogSum hazard;
    for (Index first = times_.bounds[stratum], k = first; k < times_.bounds[stratum + 1]; ++k) {
      const double fraction = hazard.add(log_hazards[k]), rest = 1 - fraction;
      log_hazards[k] = hazard.log() + shift;
      if (k == first) continue;
      variances[k] = rest * rest * variances[k - 1] + fraction * fraction * variances[k];
      double* mean = means + k * cols;
      for (Index j = 0; j < cols; ++j) mean[j] = rest * mean[j - cols] + fraction * mean[j];
    }
  }
}

// Each event time goes to the next of the indices in its stratum, and those then add up.
void Fitted::hazard_means(std::span<const Index> indices, double* means) const {
  const Index cols = data_.x.cols(), count = std::ssize(indices);
  const auto stratum_of = [&](Index k) { return std::ranges::upper_bound(times_.bounds, k); };
  std::vector<LogSum> hazards(count);
  emit(true, [&](Index /*part*/, const RiskSet& set) {
    const Index k = times_.indices[set.events.begin],
                at = std::ranges::lower_bound(indices, k) - indices.begin();
    if (at == count || indices[at] >= *stratum_of(k)) return;
    const TimeTerms terms(data_, set);
    const double fraction = hazards[at].add(std::log(terms.hazard) - set.log_total);
    const Eigen::Map<const Vector> all(set.mean, cols), others(set.others_mean, cols);
    auto mean = Vector::Map(means + at * cols, cols);
    mean = (1 - fraction) * mean + fraction * (all - terms.hazard_pull * (all - others));
  });
  for (Index at = 1; at < count; ++at) {
    if (stratum_of(indices[at]) != stratum_of(indices[at - 1])) continue;
    const double fraction = hazards[at].add(hazards[at - 1].log());
    auto mean = Vector::Map(means + at * cols, cols);
    mean = (1 - fraction) * mean + fraction * Vector::Map(means + (at - 1) * cols, cols);
  }
}

template <class Work>
void Fitted::for_each_schoenfeld(const Work& work) const {
  const Index cols = data_.x.cols();
  emit(true, [&](Index part, const RiskSet& set) {
    const Eigen::Map<const Vector> mean(set.mean, cols), others_mean(set.others_mean, cols);
    const double pull = TimeTerms(data_, set).pull;
    for (Index i = set.events.begin; i < set.events.end; ++i)
      work(part, i, data_.x.row(i) - mean + pull * (mean - others_mean));
  });
}

void Fitted::schoenfeld(double* out) const {
  const RiskSets& sets = data_.sets;
  const Index cols = data_.x.cols();
  Buffer<std::int32_t> by_row(rows_.size()), by_step(sets.steps);
  std::int32_t events = 0;
  for (Index row = 0; row < rows_.size(); events += rows_.event[row++]) by_row[row] = events;
  touch_pages(out, events * cols, team_);
  for (Index i = 0; i < sets.steps; ++i) by_step[i] = by_row[sets.order[i]];
  for_each_schoenfeld([&](Index /*part*/, Index step, const auto& residual) {
    for (Index j = 0; j < cols; j += 8) __builtin_prefetch(out + by_step[step + 16] * cols + j, 1);
    Eigen::Map<Vector>(out + by_step[step] * cols, cols) = residual;
  });
}

Buffer<double> Fitted::centre_on_events(std::span<const double> g) const {
  const RiskSets& sets = data_.sets;
  double sum = 0;
  for (Index i = 0; i < sets.steps; ++i) sum += sets.terms[i] > 0 ? g[times_.indices[i]] : 0;
  const double centre = sum / static_cast<double>(sets.events);
  Buffer<double> centred(sets.steps);
  for (Index i = 0; i < sets.steps; ++i) centred[i] = g[times_.indices[i]] - centre;
  return centred;
}

void Fitted::trend_scores(std::span<const double> g, double* out) const {
  const Buffer<double> centred = centre_on_events(g);
  const Scores scores{.rows = data_.rows,
                      .cols = data_.x.cols(),
                      .parts = 1,
                      .whole_rows = !data_.sets.has_exits,
                      .emit = [&](Team& team, const ScoreSink& sink) {
                        emit_scores_on_tree(data_, beta_, team, sink, centred.data());
                      }};
  write_scores(scores, {}, out, team_);
}

Trend Fitted::trend(std::span<const double> g) {
  const RiskSets& sets = data_.sets;
  const Buffer<double> centred = centre_on_events(g);
  const Index cols = data_.x.cols();
  Matrix parts = Matrix::Zero(cols + 8, sets.chunks());  // apart, so that workers share no cache line
  for_each_schoenfeld([&](Index part, Index step, const auto& residual) {
    parts.col(part).head(cols) += sets.weight(step) * centred[step] * residual;
  });
  Trend trend{parts.topRows(cols).rowwise().sum(), {}};

  Buffer<double> factors;
  factors.assign(sets.steps, 1.0);
  for (Matrix& information : trend.information) {
    information = swept_ ? sweep_.information(data_, factors.data(), team_)
                         : information_on_tree(data_, beta_, factors.data(), team_);
    for (Index i = 0; i < sets.steps; ++i) factors[i] *= centred[i];
  }
  return trend;
}

void predictors(const Data& data, const SurvivalRows& rows, const Vector& beta, double* out, Team& team) {
  for_each_predictor(data, rows, beta, team, [&](Index i, double eta) { out[data.sets.order[i]] = eta; });
}

void log_expected(const Data& data, const SurvivalRows& rows, const Vector& beta, double* out, Team& team) {
  // On ordinary data the running sums have the answer at hand.
  const RiskSets& sets = data.sets;
  if (!sets.has_exits && std::ranges::find(rows.weights, 0.0) == rows.weights.end()) {
    RunningSums sums;
    for (Index i = sets.steps; i < sets.order.size(); ++i) out[sets.order[i]] = -kInfinity;
    if (sums.resolve(data, beta, team) && sums.write_log_expected(data, out, team)) return;
  }
  Fitted(data, rows, beta, team).log_expected(out);
}

void Fitted::log_expected(double* out) const {
  const RiskSets& sets = data_.sets;
  const bool spares_ties = data_.ties == Ties::efron && sets.tied_runs > 0;
  Buffer<double> log_steps(times_.size()), log_own_steps(spares_ties ? times_.size() : 0);
  emit(false, [&](Index /*part*/, const RiskSet& set) {
    const TimeTerms terms(data_, set);
    const Index k = times_.indices[set.events.begin];
    log_steps[k] = std::log(terms.hazard) - set.log_total;
    if (spares_ties) log_own_steps[k] = std::log(terms.own_hazard) - set.log_total;
  });
  const Exposure exposure(log_steps, times_.bounds, !rows_.entry.empty());
  const Buffer<std::int32_t> first = first_times(sets, times_, rows_.size());

  const auto log_hazard = [&](Index i) {
    if (i >= sets.steps) {
      return rows_.weight(sets.order[i]) > 0 ? -kInfinity : exposure.log(times_.find(rows_, sets.order[i]));
    }
    const Index last = times_.indices[i];
    if (!spares_ties || sets.terms[i] == 0) return exposure.log({first[i], last + 1});
    LogSum sum;
    sum.add(exposure.log({first[i], last}));
    sum.add(log_own_steps[last]);
    return sum.log();
  };
  for_each_predictor(data_, rows_, beta_, team_,
                     [&](Index i, double eta) { out[sets.order[i]] = eta + log_hazard(i); });
}

}  // namespace raphson::cox
