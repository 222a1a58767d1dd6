// The variance is phi mu^2. With r = y / mu, minus half of the deviance is 1 + log r - r.
#pragma once

#include <cmath>

#include "regression/glm/family.hpp"

namespace raphson::glm {

// mu = e^eta
struct GammaLog {
  static constexpr Family::Traits kTraits{
      .name = "gamma", .link = "log", .support = Support::positive, .dispersion = Dispersion::scale};

  static Start start(double mean, double /*variance*/) { return {std::log(mean), 1, 1}; }

  static Jet log_likelihood(Pack y, Pack eta, double /*dispersion*/) {
    const Pack r = y * exp(-eta);
    return {(1 - r) + log(r), r - 1, -r};
  }

  static Information information(Pack /*eta*/, double /*dispersion*/) { return {1, 0}; }
};

// mu = 1 / eta, for eta > 0
struct GammaInverse {
  static constexpr Family::Traits kTraits{.name = "gamma",
                                          .link = "inverse",
                                          .support = Support::positive,
                                          .dispersion = Dispersion::scale,
                                          .canonical = true};

  static Start start(double mean, double /*variance*/) { return {1 / mean, 1 / mean, 1}; }

  static Jet log_likelihood(Pack y, Pack eta, double /*dispersion*/) {
    const Pack r = y * eta, mu = 1 / eta;
    return {(1 - r) + log(r), mu - y, -mu * mu};
  }

  static Information information(Pack eta, double /*dispersion*/) {
    const Pack mu = 1 / eta;
    return {mu * mu, -2 * mu * mu * mu};
  }
};

}  // namespace raphson::glm
