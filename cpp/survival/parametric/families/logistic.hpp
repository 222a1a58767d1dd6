#pragma once

#include <cmath>
#include <numbers>

#include "special/jet.hpp"

namespace raphson::parametric {

// S(z) = 1 / (1 + e^z). T is log-logistic.
struct Logistic {
  using Jet = special::Jet<1>;
  static constexpr double kMean = 0, kDeviation = std::numbers::pi / std::numbers::sqrt3;

  static Jet log_survival(Pack z) {
    const Pack e = exp(-abs(z)), larger = 1 / (1 + e), smaller = e * larger;  // S and F, in some order
    return {-max(z, 0) - special::log_one_plus_fraction(e), -select(z < 0, smaller, larger),
            -smaller * larger};
  }

  static Jet log_density(Pack z) { return Jet{z, 1, 0} + 2 * log_survival(z); }
  static Jet log_cdf(Pack z) { return mirrored(log_survival(-z)); }
  static Jet log_hazard(Pack z) { return log_cdf(z); }

  static double log_moment(double sigma) {
    const double angle = std::numbers::pi * sigma;
    return sigma >= 1 ? kInfinity : std::log(angle / std::sin(angle));
  }
};

}  // namespace raphson::parametric
