#include "survival/frailty/gamma.hpp"

#include <cmath>
#include <map>

#include "special/gamma.hpp"

namespace raphson::frailty {
namespace {

// log(1 + y) / y and its derivatives in y. Near zero the quotients cancel, and the series takes over.
Term log_ratio(double y) {
  Term ratio;
  if (y < 0.05) {
#pragma GCC unroll 16
    for (int n = 15; n >= 0; --n) {
      ratio.curvature = ratio.curvature * y + 2 * ratio.slope;
      ratio.slope = ratio.slope * y + ratio.value;
      ratio.value = ratio.value * y + (n % 2 == 0 ? 1.0 : -1.0) / (n + 1);
    }
    return ratio;
  }
  const double inverse = 1 / y, shrink = 1 / (1 + y);
  ratio.value = std::log1p(y) * inverse;
  ratio.slope = (shrink - ratio.value) * inverse;
  ratio.curvature = -(shrink * shrink + 2 * ratio.slope) * inverse;
  return ratio;
}

// The error of Stirling's formula for log Gamma(1 / theta + D).
Term stirling_error(double phi, double events) {
  const double shrink = 1 / (1 + phi * phi * events), root = std::sqrt(shrink);
  const auto [value, slope, curvature] = special::stirling_error(std::abs(phi) * root);
  const double rate = shrink * root, bend = -3 * std::abs(phi) * events * shrink * rate;
  return {value, std::copysign(rate, phi) * slope, curvature * rate * rate + slope * bend};
}

}  // namespace

ExposureTerm::ExposureTerm(double phi, double events, double exposure) {
  const double theta = phi * phi, y = theta * exposure, shrink = 1 / (1 + y), shrunk = exposure * shrink;
  const Term ratio = log_ratio(y);
  const double in_theta = exposure * exposure * ratio.slope + events * shrunk;
  value = (exposure + events * y) * ratio.value;
  slope = 2 * phi * in_theta;
  curvature =
      2 * in_theta + 4 * (y * ratio.curvature * exposure * exposure - theta * events * shrunk * shrunk);
  mean = (1 + theta * events) * shrink;
  variance = theta * mean * shrink;
  mean_slope = 2 * phi * (events - exposure) * shrink * shrink;
}

EventTerms::EventTerms(const Vector& events) {
  std::map<double, double> counts;
  for (const double count : events) {
    if (count > 0) ++counts[count];
  }
  counts_.assign(counts.begin(), counts.end());
}

// By Stirling's formula they are (1 / theta + D - 1/2) log(1 + theta D) - D, and the change in its error.
Term EventTerms::at(double phi) const {
  const Term before = stirling_error(phi, 0);
  Term sum;
  for (const auto& [events, clusters] : counts_) {
    const ExposureTerm main(phi, events - 0.5, events);
    const Term after = stirling_error(phi, events);
    sum.value += clusters * (main.value - events + (after.value - before.value));
    sum.slope += clusters * (main.slope + (after.slope - before.slope));
    sum.curvature += clusters * (main.curvature + (after.curvature - before.curvature));
  }
  return sum;
}

}  // namespace raphson::frailty
