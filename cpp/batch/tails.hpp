// Two-sided p-values that stay right in the far tail.
#pragma once

#include <cmath>

namespace raphson::batch {

struct Tail {
  double p, log10_p;  // the second stays finite after the first has underflowed
};

Tail normal_tail(double z);

// An error of this size in the logarithm of a tail is accepted.
inline constexpr double kSlightError = 0.05;

// Whether the normal tail will do for a score. `move` is the furthest that Newton's step moves any row's
// predictor, which bounds what skewness can add.
inline bool is_nearly_normal(double z, double move) {
  return std::abs(z) <= 2 || z * z / 6 * std::abs(move) < kSlightError;
}

// The likelihood of one coefficient, with the other parameters at their best.
struct Peak {
  double ratio;                    // twice the log-likelihood's gain from zero to its maximum
  double coefficient;              // there
  double variance, null_variance;  // the inverse curvatures there and at zero; infinite under separation
};

// The chi-squared tail of the likelihood ratio, raised where a few events decide it. The log-likelihood is
// first divided by the `dispersion`.
Tail saddlepoint_tail(const Peak& peak, double dispersion);

}  // namespace raphson::batch
