#include "survival/extremes.hpp"

#include <algorithm>

namespace raphson {

bool failed_among_extremes(const Estimate& estimate, const Likelihood& likelihood,
                           std::span<const double> weights, std::span<const double> offsets) {
  constexpr double kWidestOffsets = 100;
  if (estimate.outcome == Outcome::converged || estimate.cut_short()) return false;
  const auto sizes = Vector::Map(weights.data(), std::ssize(weights)).cwiseAbs();
  if (!weights.empty() && sizes.maxCoeff() > kSwamping * sizes.minCoeff()) return true;
  if (!offsets.empty() && std::ranges::max(offsets) - std::ranges::min(offsets) > kWidestOffsets) return true;
  // The estimator has already told separation from outliers.
  if (estimate.outcome == Outcome::infinite_estimate) return false;
  for (Index j = 0; j < likelihood.coefficients(); ++j) {
    if (likelihood.reach(j) >= kSwamping) return true;
  }
  return false;
}

}  // namespace raphson
