#pragma once

#include "survival/parametric/flexible/law.hpp"

namespace raphson::flexible {

// Royston and Parmar's model: S is that of W at eta + s(log t), where the first predictor is s and the second
// its slope. Where that is negative the density is NaN, and the hazard is given by its size.
template <class W>
struct Spline {
  static Jet log_survival(const At& at) { return of_sum(W::log_survival(at.eta + at.first)); }
  static Jet log_hazard(const At& at) {
    return with_slope(W::log_hazard(at.eta + at.first), log(abs(at.second)), at);
  }
  static Jet log_density(const At& at) {
    return with_slope(W::log_density(at.eta + at.first), log(at.second), at);
  }

 private:
  static Jet of_sum(const special::Jet<1>& g) {
    return {g.value(), g.d(0), g.dd(0, 0), g.d(0), g.dd(0, 0), g.dd(0, 0), 0, 0, 0, 0};
  }

  static Jet with_slope(const special::Jet<1>& g, Pack log_slope, const At& at) {
    Jet term = of_sum(g);
    term.value() += log_slope;
    term.d(kSecond) = 1 / at.second;
    term.dd(kSecond, kSecond) = -term.d(kSecond) * term.d(kSecond);
    return term;
  }
};

}  // namespace raphson::flexible
