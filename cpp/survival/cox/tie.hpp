#pragma once

#include "survival/cox/data.hpp"

namespace raphson::cox {

// The d terms of a tied time. Let S- and m- be the risk set's total risk and mean without the tied events,
// and S+ and m+ those with them. Term k = 1..d keeps a fraction f of the tied events' risk: k/d for Efron, 1
// for Breslow. So its set is a mixture of the two, with total S = f S+ + (1 - f) S-, in which the smaller has
// the weight p = (1 - f) S- / S. Its mean is m+ - p (m+ - m-), and its covariance the mixed ones plus
// p (1 - p) (m+ - m-)(m+ - m-)'.
class Tie {
 public:
  Tie() = default;
  Tie(Ties method, Index events, double total_without, double total_with)
      : total_without(total_without),
        total_with(total_with),
        events_(events),
        fraction_step_(method == Ties::efron ? 1 / static_cast<double>(events) : 0) {}

  void write_totals(double* totals) const {
    for (Index k = 0; k < events_; ++k) totals[k] = total(k);
  }

  // S and f of a term, in any order.
  double total(Index k) const { return kept(k) * total_with + removed(k) * total_without; }
  double kept(Index k) const { return 1 - removed(k); }

  // From each term's hazard w / S, where w is the events' mean weight.
  void sum_hazards(const double* hazards, double weight) {
    const double inverse_weight = 1 / weight;  // a weight's square could underflow
    double with = 0, without = 0, mixed = 0;
    for (Index k = 0; k < events_; ++k) {
      const double on_with = (1 - removed(k)) * hazards[k], on_without = removed(k) * hazards[k];
      with += on_with;
      without += on_without;
      mixed += (on_with * total_with * inverse_weight) * (on_without * total_without);
    }
    hazard_with = with;
    hazard_without = without;
    spread = mixed;
  }

  // Counts the time `factor` times over.
  void scale(double factor) {
    hazard_with *= factor;
    hazard_without *= factor;
    spread *= factor;
  }

  double pull() const { return hazard_without * total_without; }  // sum of w p

  double total_without = 0, total_with = 0;
  double hazard_with = 0;     // sum of w f / S, which falls on the whole risk set
  double hazard_without = 0;  // sum of w (1 - f) / S, which spares the tied events
  double spread = 0;          // sum of w p (1 - p)

 private:
  double removed(Index k) const { return static_cast<double>(k) * fraction_step_; }  // 1 - f, in any order

  Index events_ = 0;
  double fraction_step_ = 0;
};

}  // namespace raphson::cox
