// The infinitesimal jackknife of a cumulative incidence F, at every time in one pass.
//
// A unit's influence on F(t) is a - F(t) b, where a and b are running sums. They jump at the unit's events,
// and in between they fall by its risk of each cause times a rate that all units share. So the sums of
// squares follow from a few moments, and a unit need be touched only when one of its rows moves.
#pragma once

#include <algorithm>
#include <vector>

#include "linalg/types.hpp"

namespace raphson::competing {

// `Number` is a double, or a Pack for several curves of the same rows.
template <class Number>
class Jackknife {
 public:
  struct Pair {
    Number a = 0.0, b = 0.0;
  };

  // Starts again, with every influence zero.
  void reset(Index units, Index risks) {
    bases_.assign(units, {});
    passed_.resize(risks);
    with_risks_.resize(risks);
    restart();
  }
  // The same for units that have not yet moved.
  void restart() {
    std::ranges::fill(passed_, Pair());
    std::ranges::fill(with_risks_, Pair());
    aa_ = ab_ = bb_ = 0.0;
  }

  // Every unit falls by `rate` times its risk k. `products` holds the sums of that risk times each.
  void fall(Index k, Pair rate, const double* products) {
    const Pair own = with_risks_[k],
               half{own.a - rate.a * (products[k] / 2), own.b - rate.b * (products[k] / 2)};
    aa_ -= 2.0 * rate.a * half.a;
    ab_ -= rate.a * half.b + rate.b * half.a;
    bb_ -= 2.0 * rate.b * half.b;
    for (Index l = 0; l < std::ssize(passed_); ++l) add(with_risks_[l], -products[l], rate);
    add(passed_[k], 1, rate);
  }

  // One unit jumps, and its risks change.
  void move(Index unit, Pair jump, const double* before, const double* after) {
    Pair old = bases_[unit];
    for (Index l = 0; l < std::ssize(passed_); ++l) add(old, -before[l], passed_[l]);
    const Pair now{old.a + jump.a, old.b + jump.b};
    aa_ += jump.a * (old.a + now.a);
    ab_ += jump.a * old.b + jump.b * now.a;
    bb_ += jump.b * (old.b + now.b);
    Pair base = now;
    for (Index l = 0; l < std::ssize(passed_); ++l) {
      add(with_risks_[l], -before[l], old);
      add(with_risks_[l], after[l], now);
      add(base, after[l], passed_[l]);
    }
    bases_[unit] = base;
  }

  // Rounding may leave it just below zero.
  Number variance(Number incidence) const { return aa_ + incidence * (incidence * bb_ - 2.0 * ab_); }

  static void add(Pair& sum, double factor, const Pair& term) {
    sum.a += factor * term.a;
    sum.b += factor * term.b;
  }

 private:
  std::vector<Pair> bases_;       // a unit's (a, b), plus its risks times `passed_`
  std::vector<Pair> passed_;      // the sums of the rates so far
  std::vector<Pair> with_risks_;  // the sums over units of (a, b) times each risk
  Number aa_ = 0.0, ab_ = 0.0, bb_ = 0.0;
};

}  // namespace raphson::competing
