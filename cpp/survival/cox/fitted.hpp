// A Cox model at fixed coefficients: its baseline hazard, residuals and test of proportional hazards. Ties
// other than Efron's are treated as Breslow's. Hazards are those of a row at the covariates' and offsets'
// centres.
#pragma once

#include "survival/cox/sweep.hpp"
#include "survival/event_times.hpp"

namespace raphson::cox {

// The score and information for adding the columns x g(t) to the model.
struct Trend {
  Vector score;
  Matrix information[3];  // summed over the event times with weights 1, g and g^2
};

class Fitted {
 public:
  // `rows` are those of `data`, which has at least one event.
  Fitted(const Data& data, const SurvivalRows& rows, const Vector& beta, Team& team);

  // For each event time: the log of the cumulative hazard H; its variance at fixed coefficients, over H^2;
  // and the mean of x for which dH / dbeta = -H mean, unless `means` is null.
  void baseline(double* log_hazards, double* variances, double* means) const;
  // Those means at some ascending indices of event times, over zeros. The team must be a single thread.
  void hazard_means(std::span<const Index> indices, double* means) const;

  // See the function of this name.
  void log_expected(double* out) const;

  // Writes a row for each event of positive weight, at its position among the caller's events.
  void schoenfeld(double* out) const;

  // `g` has a value for each event time. It is centred on the events.
  Trend trend(std::span<const double> g);
  // Writes each row's part of that score over a row-major array of zeros.
  void trend_scores(std::span<const double> g, double* out) const;

 private:
  // For each step, g at its time less the mean over the events.
  Buffer<double> centre_on_events(std::span<const double> g) const;
  void emit(bool with_means, const RiskSetSink& sink) const;
  // Calls work(part, step, residual) for each event.
  template <class Work>
  void for_each_schoenfeld(const Work& work) const;

  const Data& data_;
  const SurvivalRows& rows_;
  Team& team_;
  EventTimes times_;
  Vector beta_;
  Sweep sweep_;
  bool swept_;
};

// For each row, the log of the number of events that the model expects of it.
void log_expected(const Data& data, const SurvivalRows& rows, const Vector& beta, double* out, Team& team);

// Each row's linear predictor, less a constant for each stratum, in the caller's order.
void predictors(const Data& data, const SurvivalRows& rows, const Vector& beta, double* out, Team& team);

}  // namespace raphson::cox
