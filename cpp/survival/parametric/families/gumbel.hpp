#pragma once

#include <numbers>

#include "special/gamma.hpp"
#include "special/jet.hpp"

namespace raphson::parametric {

// The smallest extreme value, S(z) = exp(-e^z). T is Weibull.
struct Gumbel {
  using Jet = special::Jet<1>;
  static constexpr double kMean = -std::numbers::egamma, kDeviation = 1.2825498301618641;  // pi / sqrt(6)

  static Jet log_hazard(Pack z) { return {z, 1, 0}; }

  static Jet log_survival(Pack z) {
    const Pack e = -exp(z);
    return {e, e, e};
  }

  static Jet log_density(Pack z) { return log_hazard(z) + log_survival(z); }

  // On the left F = e^z (e^y - 1) / y with y = -e^z, which holds up after e^z has underflowed.
  static Jet log_cdf(Pack z) {
    const Jet y = log_survival(z);
    const Jet left = log_hazard(z) + log(compose(special::small_exp_remainders(y.value()).first, y));
    return select(z < 0, left, log_complement(y));
  }

  static double log_moment(double sigma) { return special::log_gamma(1 + sigma); }
};

}  // namespace raphson::parametric
