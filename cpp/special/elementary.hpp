// Elementary functions of a Pack that keep their relative accuracy near zero.
#pragma once

#include <array>

#include "linalg/pack.hpp"

namespace raphson::special {

// log(1 + x), for finite x > -1: the second term restores what rounding took from the sum.
inline Pack log_one_plus(Pack x) {
  const Pack sum = 1 + x;
  return log(sum) + (x - (sum - 1)) / sum;
}

// A function of one variable at a point, with its first two derivatives.
struct Curve {
  Pack value, slope, curvature;
};

// The remainders of the exponential series, which are smooth through y = 0.
struct ExpRemainders {
  Curve first;   // phi_1(y) = (e^y - 1) / y
  Curve second;  // phi_2(y) = (e^y - 1 - y) / y^2
};

// For |y| <= 2, from the series phi_4 = sum_n y^n / (n + 4)! and the rule phi_k' = phi_k - k phi_(k+1).
[[gnu::always_inline]] inline ExpRemainders small_exp_remainders(Pack y) {
  static constexpr auto kSeries = [] {
    std::array<double, 20> series{1.0 / 24};
    for (std::size_t n = 1; n < series.size(); ++n) series[n] = series[n - 1] / static_cast<double>(n + 4);
    return series;
  }();
  Pack phi4 = kSeries.back();
#pragma GCC unroll 20
  for (std::size_t n = 2; n <= kSeries.size(); ++n) phi4 = fma(phi4, y, kSeries[kSeries.size() - n]);
  const Pack phi3 = fma(phi4, y, 1.0 / 6), phi2 = fma(phi3, y, 0.5), phi1 = fma(phi2, y, 1);
  return {{phi1, phi1 - phi2, phi1 - 2 * (phi2 - phi3)}, {phi2, phi2 - 2 * phi3, phi2 - 4 * phi3 + 6 * phi4}};
}

inline ExpRemainders exp_remainders(Pack y) {
  const ExpRemainders series = small_exp_remainders(y);
  const Mask large = abs(y) > 2;
  if (!large.any()) return series;
  const Pack e = exp(y), inverse = 1 / y;
  // (f - 1) / y, by the quotient rule.
  const auto divide = [&](const Curve& f, const Curve& otherwise) {
    const Pack value = (f.value - 1) * inverse, slope = (f.slope - value) * inverse;
    return Curve{select(large, value, otherwise.value), select(large, slope, otherwise.slope),
                 select(large, (f.curvature - 2 * slope) * inverse, otherwise.curvature)};
  };
  const Curve first = divide({e, e, e}, series.first);
  return {first, divide(first, series.second)};
}

}  // namespace raphson::special
