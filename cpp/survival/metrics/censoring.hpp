// Inverse-probability-of-censoring weights, and what their estimation adds to a row's influence.
//
// G is Kaplan and Meier's curve of the censoring times in each stratum, where a censoring is later than the
// events that it ties with. At a horizon t, an event by then weighs w / G(T-), a row that outlasts t weighs
// w / G(t), and a row that was censored by then weighs nothing.
//
// Let an estimate be, to first order, a sum of terms u, each proportional to its row's weight. With q(c) the
// sum of u over the rows that outlast a censoring time c, h(c) its hazard and R(c) the weight that remains,
// the estimation of G adds to the influence of a row
//
//     w [ (censored by t) q(T) / R(T) - sum over c <= t at which it is at risk of q(c) h(c) / R(c) ]
//
// R counts one of the censored rows too. Without ties it is so the number at risk, as in Nelson and Aalen's.
#pragma once

#include <vector>

#include "linalg/buffer.hpp"
#include "survival/rows.hpp"

namespace raphson::metrics {

// It reads and writes the rows of positive weight in its own `order`: by stratum, and then by time.
class Censoring {
 public:
  // `rows.event` marks the events of any cause, and `cases` those of the cause. `unit` is one row's weight.
  Censoring(const SurvivalRows& rows, std::span<const bool> cases, double unit, Team& team);

  Index size() const { return order_.size(); }
  std::span<const std::int32_t> order() const { return {order_.begin(), order_.end()}; }
  // 1 / G(T-).
  std::span<const double> inverses() const { return {inverses_.begin(), inverses_.end()}; }

  // Writes the weights: positive for the cases, negative for the controls, and NaN in a stratum whose
  // follow-up has ended in censoring. At that very end, the rows censored there count as outlasting it.
  void weigh(double horizon, double* weights) const;
  // Turns the terms into influences.
  void add_estimation(double horizon, double* terms) const;

 private:
  struct Stratum {
    Index begin, last_censored, end;  // the rows from `last_censored` on are censored at the last time
  };

  void sort(const SurvivalRows& rows, Team& team);
  void estimate(Stratum& stratum, const SurvivalRows& rows, std::span<const bool> cases, double unit);
  Index first_to_outlast(const Stratum& stratum, double horizon) const;

  std::vector<Stratum> strata_;
  Buffer<std::int32_t> order_;
  Buffer<double> times_, weights_, inverses_;
  Buffer<double> ended_;  // what `weigh` gives once the row's time has passed
  Buffer<double> jumps_;  // 1 / R for a censored row
  Buffer<double> steps_;  // h / R for the first censored row of each time
};

}  // namespace raphson::metrics
