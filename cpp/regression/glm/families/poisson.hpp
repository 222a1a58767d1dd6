#pragma once

#include <cmath>

#include "regression/glm/family.hpp"

namespace raphson::glm {

// mu = e^eta, and the variance is mu.
struct Poisson {
  static constexpr Family::Traits kTraits{
      .name = "poisson", .link = "log", .support = Support::counts, .canonical = true};

  static Start start(double mean, double /*variance*/) { return {std::log(mean), 1, mean}; }

  [[gnu::always_inline]] static Jet log_likelihood(Pack y, Pack eta, double /*dispersion*/) {
    const Pack mu = exp(eta);
    return {y * eta - mu, y - mu, -mu};
  }

  static Information information(Pack eta, double /*dispersion*/) { return {exp(eta), exp(eta)}; }
};

}  // namespace raphson::glm
