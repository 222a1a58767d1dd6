#include "survival/cox/fitted.hpp"

#include "linalg/log_sums.hpp"
#include "regression/row_scores.hpp"
#include "survival/cox/tree.hpp"

namespace raphson::cox {

Terms::Terms(const Data& data, const RiskSet& set) {
  const double weight = data.sets.terms[set.events.begin], events = static_cast<double>(set.events.size());
  if (data.ties != Ties::efron || set.events.size() == 1) {
    hazard = own_hazard = variance = weight * events;
    return;
  }
  for (Index k = 0; k < set.events.size(); ++k) {
    const double removed = static_cast<double>(k) / events;
    const double inverse = 1 / (1 - removed + removed * set.others_share);
    const double term = weight * inverse, share = removed * set.others_share * inverse;
    hazard += term;
    own_hazard += (1 - removed) * term;
    variance += term * inverse;
    pull += share;
    hazard_pull += term * share;
  }
  pull /= events;
  hazard_pull /= hazard;
}

Fitted::Fitted(const Data& data, const SurvivalRows& rows, const Vector& beta, Team& team)
    : data_(data), rows_(rows), team_(team), times_(data.sets, rows) {
  point_.x = beta;
  swept_ = sweep_.resolve_sets(data, point_, team);
}

void Fitted::emit(bool with_means, const RiskSetSink& sink) const {
  swept_ ? sweep_.emit_risk_sets(data_, with_means, team_, sink)
         : emit_risk_sets_on_tree(data_, point_.x, team_, sink);
}

void Fitted::baseline(double* log_hazards, double* variances, double* means) const {
  const Index cols = data_.x.cols();
  emit(true, [&](Index /*part*/, const RiskSet& set) {
    const Terms terms(data_, set);
    const Index place = times_.places[set.events.begin];
    log_hazards[place] = std::log(terms.hazard) - set.log_total;
    variances[place] = terms.variance / terms.hazard / terms.hazard;
    for (Index j = 0; j < cols; ++j)
      means[place * cols + j] = set.mean[j] - terms.hazard_pull * (set.mean[j] - set.others_mean[j]);
  });

  for (Index stratum = 0; stratum < rows_.strata; ++stratum) {
    const std::vector<double>& centres = data_.sets.stratum_offsets;
    const double shift = centres.empty() ? 0 : data_.sets.offset_centre - centres[stratum];
    LogSum hazard;
    for (Index first = times_.bounds[stratum], place = first; place < times_.bounds[stratum + 1]; ++place) {
      const double share = hazard.add(log_hazards[place]), rest = 1 - share;
      log_hazards[place] = hazard.log() + shift;
      if (place == first) continue;
      variances[place] = rest * rest * variances[place - 1] + share * share * variances[place];
      double* mean = means + place * cols;
      for (Index j = 0; j < cols; ++j) mean[j] = rest * mean[j - cols] + share * mean[j];
    }
  }
}

template <class Work>
void Fitted::for_each_schoenfeld(const Work& work) const {
  const Index cols = data_.x.cols();
  emit(true, [&](Index part, const RiskSet& set) {
    const Eigen::Map<const Vector> mean(set.mean, cols), others_mean(set.others_mean, cols);
    const double pull = Terms(data_, set).pull;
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
  for (Index i = 0; i < sets.steps; ++i) sum += sets.terms[i] > 0 ? g[times_.places[i]] : 0;
  const double centre = sum / static_cast<double>(sets.events);
  Buffer<double> centred(sets.steps);
  for (Index i = 0; i < sets.steps; ++i) centred[i] = g[times_.places[i]] - centre;
  return centred;
}

void Fitted::trend_scores(std::span<const double> g, double* out) const {
  const Buffer<double> centred = centre_on_events(g);
  const Scores scores{.rows = data_.rows,
                      .cols = data_.x.cols(),
                      .parts = 1,
                      .whole_rows = !data_.sets.has_exits,
                      .emit = [&](Team& team, const ScoreSink& sink) {
                        emit_scores_on_tree(data_, point_.x, team, sink, centred.data());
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
                         : information_on_tree(data_, point_.x, factors.data(), team_);
    for (Index i = 0; i < sets.steps; ++i) factors[i] *= centred[i];
  }
  return trend;
}

}  // namespace raphson::cox
