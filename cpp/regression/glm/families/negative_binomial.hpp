#pragma once

#include <array>

#include "regression/glm/families/binomial.hpp"
#include "regression/glm/families/poisson.hpp"
#include "special/gamma.hpp"

namespace raphson::glm {

// mu = e^eta, and the variance is mu + phi mu^2. With theta = 1 / phi, the log-likelihood is
//   y eta - (y + theta) log(1 + phi mu) + log [Gamma(y + theta) / (Gamma(theta) theta^y)] - log y!
struct NegativeBinomial {
  static constexpr Family::Traits kTraits{.name = "negative_binomial",
                                          .link = "log",
                                          .support = Support::counts,
                                          .dispersion = Dispersion::shape};

  static Start start(double mean, double variance) { return Poisson::start(mean, variance); }

  // The first two terms, in eta and log phi.
  static special::Jet<2> log_likelihood(Pack y, Pack eta, double phi) {
    using Jet2 = special::Jet<2>;
    if (phi == 0) {
      const Jet limit = Poisson::log_likelihood(y, eta, 0);
      return {limit.value(), limit.d(0), limit.dd(0, 0), 0, 0, 0};
    }
    const double theta = 1 / phi;
    const Jet2 log_odds{eta + std::log(phi), 1, 0, 1, 0, 0}, size{y + theta, 0, 0, -theta, 0, theta};
    const Jet failure = Logit::at(log_odds.value()).failure;
    return y * Jet2{eta, 1, 0, 0, 0, 0} +
           size * compose({failure.value(), failure.d(0), failure.dd(0, 0)}, log_odds);
  }

  static Information information(Pack eta, double phi) {
    const Pack mu = exp(eta), shrinkage = 1 / (1 + phi * mu);
    return {mu * shrinkage, mu * shrinkage * shrinkage};
  }

  // The third term, and two derivatives in log phi. Stirling's formula keeps its digits as it vanishes.
  static std::array<double, 3> log_gamma_ratio(double y, double phi) {
    const auto stirling_error = [](double k) {
      const double q = 1 / std::sqrt(k);
      const auto [value, slope, curvature] = special::stirling_error(q);
      return std::array{value, -slope * q / (2 * k), (curvature * q + 3 * slope) * q / (4 * k * k)};
    };
    const double theta = 1 / phi, log_ratio = std::log1p(y * phi), share = y / (y + theta);
    const auto upper = stirling_error(y + theta), lower = stirling_error(theta);
    const double slope = y - theta * (log_ratio + upper[1] - lower[1]) - share / 2;
    return {(y + theta - 0.5) * log_ratio - y + upper[0] - lower[0], slope,
            share * (y - 1 + share / 2) + theta * theta * (upper[2] - lower[2]) - slope};
  }
};

}  // namespace raphson::glm
