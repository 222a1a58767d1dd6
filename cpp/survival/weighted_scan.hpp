// Products with the matrix R whose cell (k, i) is row i's risk, w exp(eta), if it is at risk at event time k.
//
//     sum_risk_sets:    R v,   such as S0 for v = 1, and S1 for v = x
//     sum_event_times:  R' h,  such as each row's expected events, r H, for h = d / S0
//
// So Breslow's information in eta is diag(R' h) - R' diag(d / S0^2) R. The scan is recorded once for each
// eta, and each product replays it with no branch. No risk overflows, and none that has left cancels the
// rest. T is a double, or a Pack for several vectors at once.
#pragma once

#include <ranges>
#include <vector>

#include "survival/risk_sets.hpp"

namespace raphson {

class WeightedScan {
 public:
  // Row k of R is in units of exp(log_unit), which cancel from a ratio such as S1 / S0 or r d / S0.
  struct EventTime {
    Range events;  // their steps
    double log_unit;
  };

  explicit WeightedScan(const RiskSets& sets);

  // Sets the linear predictor of each step.
  void weigh(const double* eta);

  // In the order of the steps: by stratum, and then from the latest.
  std::span<const EventTime> times() const { return times_; }

  // For each event time, the sum over its risk set of risk times value(step).
  template <class T, class Value>
  void sum_risk_sets(const Value& value, Buffer<T>& sums) const {
    sums.reset(std::ssize(times_));
    T* out = sums.data();
    T sum = 0.0;
    for (const auto [begin, end, carried] : scales_) {
      sum = carried > 0 ? carried * sum : T(0.0);
      for (const auto [step, time, risk] : std::span(&terms_[begin], end - begin))
        out[time] = sum += risk * value(step);
    }
    *sums.end() = 0.0;
  }

  // For each row, its risk times the sum of value(k) over the event times k at which it is at risk. That
  // comes in parts, as calls of add(step, part) with the row's steps. `value` must be zero at the number of
  // times, as a Buffer is.
  template <class Value, class Add>
  void sum_event_times(const Value& value, const Add& add) const {
    using T = decltype(value(0));
    T sum = 0.0;
    for (const auto [begin, end, carried] : scales_ | std::views::reverse) {
      for (const auto [step, time, risk] : std::span(&terms_[begin], end - begin) | std::views::reverse)
        add(step, risk * (sum += value(time)));
      sum = carried > 0 ? carried * sum : T(0.0);
    }
  }

 private:
  class Recorder;

  bool weigh_in_one_unit(const double* eta);

  // A row joins the running sum, or with a negative risk leaves it. `time` is the event time whose risk set
  // that completes, or else the number of times: the zero that follows a Buffer.
  struct Term {
    std::int32_t step, time;
    double risk;
  };

  // Terms in one unit. The sum that reaches them is multiplied by `carried`.
  struct Scale {
    Index begin, end;
    double carried;
  };

  const RiskSets& sets_;
  std::vector<EventTime> times_;
  std::vector<Term> terms_;
  std::vector<Scale> scales_;
};

}  // namespace raphson
