#include "survival/parametric/flexible/data.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

#include "survival/sample.hpp"

namespace raphson::flexible {

void Data::assign(const Structure& structure, const Sample& sample, Team& team) {
  const bool is_location = structure.traits().form == Law::Form::location;
  parametric::Columns columns{survival_rows(sample), sample.response["upper"], structure.traits().axis};
  if (!is_location) columns.offset = {};
  responses.assign(columns, team);
  const Index n = responses.active();
  x.assign(sample.x, responses.order(), n, team, Storage::compact);
  shift_ = is_location ? 0 : responses.centre();
  origins_.assign(sample.strata_origins.begin(), sample.strata_origins.end());

  offset.reset(is_location || sample.offset.empty() ? 0 : n);
  if (!offset.empty()) gather(sample.offset, offset.data());
  covariates.reset(structure.covariates * n);
  spreads.setZero(structure.covariates);
  for (Index k = 0; k < structure.covariates && n > 0; ++k) {
    const auto column = sample.response[std::to_string(k)];
    if (column.empty()) throw std::invalid_argument("a covariate is absent");
    gather(column, &covariates[k * n]);
    spreads[k] = Vector::Map(&covariates[k * n], n).cwiseAbs().maxCoeff();
  }
  const auto rates = sample.response["background"];
  background.reset(rates.empty() ? 0 : n);
  if (!background.empty()) {
    gather(rates, background.data());
    scale_background(columns);
  }
  summarise();
}

void Data::gather(std::span<const double> column, double* out) const {
  std::ranges::transform(responses.order().first(responses.active()), out,
                         [column](std::int32_t row) { return column[row]; });
}

// To a rate per unit of y for an exact time, and to its integral for an interval.
void Data::scale_background(const parametric::Columns& columns) {
  for (const Run& run : responses.runs()) {
    for (Index i = run.rows.begin; i < run.rows.end && run.censoring != Censoring::right; ++i) {
      const Index row = responses.order()[i];
      if (run.censoring != Censoring::exact) {
        background[i] *=
            std::max(columns.upper[row] - (run.censoring == Censoring::left ? 0 : columns.time[row]), 0.0);
      } else if (columns.axis == Axis::logarithmic) {
        background[i] *= columns.time[row];
      }
    }
  }
}

void Data::summarise() {
  if (responses.events() == 0) return;
  const auto y = Vector::Map(responses.log_time().data(), responses.active());
  earliest = y.minCoeff() + shift_;
  latest = y.maxCoeff() + shift_;
  double total = 0, sum = 0, squares = 0;
  for (const Run& run : responses.runs()) {
    if (run.censoring == Censoring::right) continue;
    const auto times = y.segment(run.rows.begin, run.rows.size());
    const auto add = [&](const auto& weights) {
      total += weights.sum();
      sum += weights.dot(times);
      squares += weights.dot(times.cwiseAbs2());
    };
    responses.weights().empty() ? add(Vector::Ones(times.size()))
                                : add(Vector::Map(&responses.weights()[run.rows.begin], times.size()));
  }
  const double mean = sum / total, variance = squares / total - mean * mean;
  const double fallback = latest > earliest ? (latest - earliest) / 4 : 1;
  events = {mean + shift_, variance > 1e-14 * mean * mean ? std::sqrt(variance) : fallback};
  event_share = total / responses.total_weight();
}

}  // namespace raphson::flexible
