// With w^2 the likelihood ratio, the saddlepoint approximation to one tail of the score is Q(w) w / v, where
// Q is the normal tail and v is Wald's statistic (Lugannani and Rice 1980). A score that moves in jumps of
// size d has v (1 - exp(-d |b|)) / (d |b|) in place of v (Daniels 1987). For a count of events, d |b| is the
// log of the ratio of the curvatures at b and at zero, and that defines d for any feature.
//
// For a common feature v is close to w, and the two tails come to the chi-squared 2 Q(w). For a rare one the
// observed tail alone can exceed that, and is then the p-value: one tail is never rejected more often than
// the level. No tail exceeds exp(-w^2 / 2) (Chernoff's bound), which is the very probability of separation.
#include "batch/tails.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "special/distributions.hpp"

namespace raphson::batch {

Tail normal_tail(double z) {
  const double p = 2 * special::normal_sf(std::abs(z));
  if (!(p < 1e-290)) return {p, std::log10(p)};
  return {p, (special::normal_log_sf(std::abs(z)) + std::numbers::ln2) / std::numbers::ln10};
}

Tail saddlepoint_tail(const Peak& peak, double dispersion) {
  const double w = std::sqrt(peak.ratio / dispersion);
  const Tail both = normal_tail(w);
  const double jump = std::abs(std::log(peak.variance / peak.null_variance));
  double v = std::abs(peak.coefficient) / std::sqrt(peak.variance * dispersion);
  if (jump > 0) v *= -std::expm1(-jump) / jump;
  if (!(w > 2 * v)) return both;
  const double log10_p = std::min(both.log10_p + std::log10(w / (2 * v)), -w * w / (2 * std::numbers::ln10));
  return {std::pow(10.0, log10_p), log10_p};
}

}  // namespace raphson::batch
