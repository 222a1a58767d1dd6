// Two-sided p-values that stay right in the far tail.
#pragma once

namespace raphson::batch {

struct Tail {
  double p, log10_p;  // the second stays finite after the first has underflowed
};

Tail normal_tail(double z);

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
