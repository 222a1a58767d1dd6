#pragma once

#include <cmath>

#include "regression/glm/family.hpp"

namespace raphson::glm {

// mu = eta, and the variance is phi.
struct Gaussian {
  static constexpr Family::Traits kTraits{.name = "gaussian",
                                          .link = "identity",
                                          .support = Support::real,
                                          .dispersion = Dispersion::scale,
                                          .canonical = true};

  static Start start(double mean, double variance) {
    return variance > 0 ? Start{mean, std::sqrt(variance), variance} : Start{mean, 1, 1};
  }

  static Jet log_likelihood(Pack y, Pack eta, double /*dispersion*/) {
    return {-0.5 * (y - eta) * (y - eta), y - eta, -1};
  }

  static Information information(Pack /*eta*/, double /*dispersion*/) { return {1, 0}; }
};

}  // namespace raphson::glm
