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

// The same for x in [0, 1], and quicker: it is 2 atanh(s), where s = x / (2 + x).
[[gnu::always_inline]] inline Pack log_one_plus_fraction(Pack x) {
  // Chebyshev's approximation to (2 atanh(s) - 2 s) / s^3, in s^2 <= 1/9.
  static constexpr double c[] = {
      0.6666666666666666,  0.40000000000014585, 0.2857142856710876,  0.22222222717427864, 0.18181789436132859,
      0.15385570064958623, 0.13314144209654935, 0.12001072809590713, 0.08800738486144674, 0.1616404561194353};
  const Pack s = x / (2 + x), s2 = s * s, s4 = s2 * s2, s8 = s4 * s4;
  // Estrin's scheme, whose products do not wait for each other.
  const auto pair = [s2](int k) { return fma(c[k + 1], s2, c[k]); };
  const Pack series = fma(fma(pair(8), s8, fma(pair(6), s4, pair(4))), s8, fma(pair(2), s4, pair(0)));
  return fma(s, fma(s2, series, -x), x);  // as 2 s = x - s x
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
