#include "regression/glm/totals.hpp"

#include <cmath>
#include <numbers>

#include "special/gamma.hpp"

namespace raphson::glm {

void Totals::find_start(std::span<const double> offsets, std::span<const double> weights) {
  const Support support = family.traits.support;
  const bool on_edge = events == 0 || (support == Support::proportions && mean >= 1);
  starts_at_null = offsets.empty() && !on_edge;
  start = family.start(on_edge ? 0.5 : mean, variance);
  typical_offset = 0;
  if (offsets.empty()) return;

  const auto values = Eigen::ArrayXd::Map(offsets.data(), std::ssize(offsets));
  const auto average = [&](const auto& terms) {
    return (weights.empty() ? terms.sum()
                            : (terms * Eigen::ArrayXd::Map(weights.data(), terms.size())).sum()) /
           total_weight;
  };
  if (family.traits.link == "inverse") {
    typical_offset = values.minCoeff();  // it leaves no row outside the domain
  } else if (support == Support::counts) {
    const double largest = values.maxCoeff();
    typical_offset = largest + std::log(average((values - largest).exp()));  // it gives Poisson's null fit
  } else {
    typical_offset = average(values);
  }
  start.eta -= typical_offset;
}

double Totals::loglik(double terms) const {
  if (family.traits.dispersion != Dispersion::scale || !std::isfinite(terms)) return terms + constant;
  const bool gaussian = family.traits.support == Support::real;
  const double n = gaussian ? static_cast<double>(active) : total_weight, phi = std::max(-2 * terms, 0.0) / n;
  const double normal = constant - n * (std::log(2 * std::numbers::pi * phi) + 1) / 2;
  return gaussian ? normal : normal - n * special::stirling_error(std::sqrt(phi))[0];
}

}  // namespace raphson::glm
