#include "special/gamma.hpp"

#include "special/boost.hpp"
// after the settings above
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <numbers>

namespace raphson::special {

std::array<double, 3> stirling_error(double q) {
  if (q > 1.0 / 3) {
    const double k = 1 / (q * q), log_k = std::log(k), dk = -2 * k / q, ddk = 6 * k * k;
    const double value = log_gamma(k) - (k - 0.5) * log_k + k - std::log(2 * std::numbers::pi) / 2;
    const double slope = digamma(k) - log_k + 0.5 / k;
    const double curvature = trigamma(k) - (1 + 0.5 / k) / k;
    return {value, slope * dk, curvature * dk * dk + slope * ddk};
  }
  // Stirling's series, whose n-th term is B_2n / (2n (2n - 1)) q^(4n - 2).
  std::array<double, 3> sum{};
  double power = 1;  // q^(4n - 4)
  for (int n = 1; n <= 12; ++n, power *= q * q * q * q) {
    const double term = math::unchecked_bernoulli_b2n<double>(n) / (2 * n * (2 * n - 1)) * power;
    sum[0] += term * q * q;
    sum[1] += term * q * (4 * n - 2);
    sum[2] += term * (4 * n - 2) * (4 * n - 3);
  }
  return sum;
}

// std::lgamma writes to a global, so threads cannot share it.
double log_gamma(double x) { return math::lgamma(x, Quiet()); }
double digamma(double x) { return math::digamma(x, Quiet()); }
double trigamma(double x) { return math::trigamma(x, Quiet()); }

std::array<QuadratureNode, 30> gauss_legendre() {
  using Rule = math::quadrature::gauss<double, 30>;  // the positive half of the rule on [-1, 1]
  std::array<QuadratureNode, 30> nodes{};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double at = i % 2 == 0 ? Rule::abscissa()[i / 2] : -Rule::abscissa()[i / 2];
    nodes[i] = {(1 + at) / 2, Rule::weights()[i / 2] / 2};
  }
  return nodes;
}

}  // namespace raphson::special
