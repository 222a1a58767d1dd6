// Tails and quantiles for tests and intervals. An argument outside the domain, or NaN, gives NaN.
#pragma once

namespace raphson::special {

// `sf` is the upper tail. Its logarithm stays accurate long after the tail itself has underflowed.
double normal_sf(double z);
double normal_log_sf(double z);
double normal_quantile(double p);

double chi2_sf(double x, double df);
double chi2_log_sf(double x, double df);

double f_sf(double x, double df1, double df2);
double t_quantile(double p, double df);

}  // namespace raphson::special
