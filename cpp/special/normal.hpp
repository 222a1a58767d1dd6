#pragma once

#include <numbers>
#include <unsupported/Eigen/SpecialFunctions>

#include "special/jet.hpp"

namespace raphson::special {

// The logarithms of the standard normal's density, tails and hazard, with two derivatives.
struct Normal {
  using Jet = special::Jet<1>;
  static constexpr double kLogRootTwoPi = 0.9189385332046727418;

  static Jet log_density(Pack z) { return {-0.5 * z * z - kLogRootTwoPi, -z, -1}; }

  static Jet log_survival(Pack z) {
    const Pack small = 0.5 * erfc(abs(z) * (std::numbers::sqrt2 / 2));
    const Pack survival = select(z < 0, 1 - small, small);
    const Pack rounding = select(z < 0, (1 - survival) - small, 0);
    const Pack hazard = exp(log_density(z).value()) / survival;
    const Jet near{log(survival) + rounding, -hazard, hazard * (z - hazard)};
    const Mask far = z > kFar;
    return far.any() ? select(far, log_density(z) - far_log_hazard(z), near) : near;
  }

  static Jet log_cdf(Pack z) { return mirrored(log_survival(-z)); }

  static Jet log_hazard(Pack z) {
    const Jet near = log_density(z) - log_survival(z);
    const Mask far = z > kFar;
    return far.any() ? select(far, far_log_hazard(z), near) : near;
  }

 private:
  static constexpr double kFar = 6;

  static Pack erfc(Pack x) { return Pack(Eigen::internal::generic_fast_erfc<double>::run(x.lanes)); }

  // Laplace's continued fraction, h = z + 1 / (z + 2 / (z + ...)), gives h - z without cancellation.
  [[gnu::noinline]] static Jet far_log_hazard(Pack z) {
    Pack rest = 0;
    for (int n = 24; n > 1; --n) rest = n / (z + rest);
    const Pack excess = 1 / (z + rest);
    return {log(z + excess), excess, excess * (excess - rest)};
  }
};

}  // namespace raphson::special
