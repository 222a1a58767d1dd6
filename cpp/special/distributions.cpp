#include "special/distributions.hpp"

#include "special/boost.hpp"
// after the settings above
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>
#include <numbers>

namespace raphson::special {
namespace {

using StudentT = math::students_t_distribution<double, Quiet>;

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool is_probability(double p) { return p >= 0 && p <= 1; }
bool is_chi2_df(double df) { return df > 0 && df < kInfinity; }

}  // namespace

double normal_sf(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

double normal_log_sf(double z) {
  if (z < 0) return std::log1p(-normal_sf(-z));
  return chi2_log_sf(z * z, 1) - std::numbers::ln2;
}

double normal_quantile(double p) {
  if (!is_probability(p)) return kNaN;
  return 0.0 - std::numbers::sqrt2 * math::erfc_inv(2 * p, Quiet());  // the median is +0
}

double chi2_sf(double x, double df) {
  if (std::isnan(x) || !is_chi2_df(df)) return kNaN;
  if (x <= 0) return 1;
  if (x == kInfinity) return 0;
  return df == 1 ? std::erfc(std::sqrt(x / 2)) : math::gamma_q(df / 2, x / 2, Quiet());
}

double chi2_log_sf(double x, double df) {
  const double tail = chi2_sf(x, df);
  if (std::isnan(tail) || x <= 0 || x == kInfinity) return std::log(tail);
  if (tail > 0.5) return std::log1p(-math::gamma_p(df / 2, x / 2, Quiet()));
  return tail > 1e-300 ? std::log(tail) : math::lgamma_q(df / 2, x / 2, Quiet());
}

double f_sf(double x, double df1, double df2) {
  // Beyond this the beta function's argument rounds towards 1, and the limit is the more accurate.
  if (df2 > 1e9) return chi2_sf(x * df1, df1);
  if (std::isnan(x) || !is_chi2_df(df1) || !is_chi2_df(df2)) return kNaN;
  return x <= 0 ? 1 : math::ibeta(df2 / 2, df1 / 2, df2 / (df2 + df1 * x), Quiet());
}

double t_quantile(double p, double df) {
  if (!is_probability(p) || !(df > 0)) return kNaN;
  return df == kInfinity ? normal_quantile(p) : math::quantile(StudentT(df), p);
}

}  // namespace raphson::special
