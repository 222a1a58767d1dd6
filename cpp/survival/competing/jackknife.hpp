// The infinitesimal jackknife of a cumulative incidence F, at every time in one pass.
//
// A unit's influence on F(t) is a - F(t) b, where a and b are running sums. They jump at the unit's events,
// and in between they fall by its risk of each cause times a rate that all units share. So the sums of
// squares follow from a few moments, and a unit need be touched only when one of its rows moves.
#pragma once

#include <iterator>

#include "linalg/types.hpp"

namespace raphson::competing {

// `Number` is a double, or a Pack for several curves of the same rows.
template <class Number>
struct Influence {
  void add(double factor, const Influence& term) {
    a += factor * term.a;
    b += factor * term.b;
  }
  Number at(Number incidence) const { return a - incidence * b; }

  Number a = 0.0, b = 0.0;
};

// `Each` is a container with an Influence for each risk.
template <class Each>
class Jackknife {
 public:
  using Pair = Each::value_type;
  using Number = decltype(Pair::a);

  explicit Jackknife(const Each& zeros = {}) : passed_(zeros), with_risks_(zeros) {}

  // Every unit falls by `rate` times its risk k. `products` holds the sums of that risk times each.
  void fall(Index k, Pair rate, const double* products) {
    Pair half = with_risks_[k];
    half.add(-products[k] / 2, rate);
    aa_ -= 2.0 * rate.a * half.a;
    ab_ -= rate.a * half.b + rate.b * half.a;
    bb_ -= 2.0 * rate.b * half.b;
    for (Index l = 0; l < std::ssize(passed_); ++l) with_risks_[l].add(-products[l], rate);
    passed_[k].add(1, rate);
  }

  // One unit jumps, and its risks change. The caller keeps its `base` between moves, which starts as zero:
  // its influence, plus its risks times the rates so far.
  void move(Pair& base, Pair jump, const double* before, const double* after) {
    Pair old = base;
    for (Index l = 0; l < std::ssize(passed_); ++l) old.add(-before[l], passed_[l]);
    const Pair now{old.a + jump.a, old.b + jump.b};
    aa_ += jump.a * (old.a + now.a);
    ab_ += jump.a * old.b + jump.b * now.a;
    bb_ += jump.b * (old.b + now.b);
    Pair next = now;
    for (Index l = 0; l < std::ssize(passed_); ++l) {
      with_risks_[l].add(-before[l], old);
      with_risks_[l].add(after[l], now);
      next.add(after[l], passed_[l]);
    }
    base = next;
  }

  // Rounding may leave it just below zero.
  Number variance(Number incidence) const { return aa_ + incidence * (incidence * bb_ - 2.0 * ab_); }

 private:
  Each passed_;      // the sums of the rates so far
  Each with_risks_;  // the sums over units of their influence times each risk
  Number aa_ = 0.0, ab_ = 0.0, bb_ = 0.0;
};

}  // namespace raphson::competing
