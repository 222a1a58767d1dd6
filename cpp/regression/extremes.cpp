#include "regression/extremes.hpp"

#include <algorithm>

namespace raphson {
namespace {

// Tiny weights do no harm: their rows are as good as absent.
bool has_swamping_weight(std::span<const double> weights) {
  if (weights.empty()) return false;
  Vector sizes = Vector::Map(weights.data(), std::ssize(weights)).cwiseAbs();
  const auto median = sizes.begin() + (sizes.size() - 1) / 2;
  std::nth_element(sizes.begin(), median, sizes.end());
  return sizes.maxCoeff() > kSwamping * *median;
}

}  // namespace

bool failed_among_extremes(const Estimate& estimate, const Likelihood& likelihood,
                           std::span<const double> weights, std::span<const double> offsets) {
  constexpr double kWidestOffsets = 100;
  constexpr double kFurthestReach = 1e5;  // its square is about the inflation that blurs an estimate
  if ((estimate.outcome == Outcome::converged && !estimate.blurred()) || estimate.cut_short()) return false;
  if (has_swamping_weight(weights)) return true;
  if (!offsets.empty() && std::ranges::max(offsets) - std::ranges::min(offsets) > kWidestOffsets) return true;
  // The estimator has already told separation from outliers.
  if (estimate.outcome == Outcome::infinite_estimate) return false;
  for (Index j = 0; j < likelihood.coefficients(); ++j) {
    if (likelihood.reach(j) >= kFurthestReach) return true;
  }
  return false;
}

}  // namespace raphson
