// Scalar pieces of the generalized gamma distribution.
#pragma once

#include <array>

namespace raphson::special {

// The error of Stirling's formula, log Gamma(k) - (k - 1/2) log k + k - log(2 pi) / 2, at k = 1 / q^2, and
// its first two derivatives in q >= 0. It is smooth down to q = 0.
std::array<double, 3> stirling_error(double q);

double log_gamma(double x);
double digamma(double x);
double trigamma(double x);

struct QuadratureNode {
  double at, weight;
};

// The 30-point Gauss-Legendre rule on [0, 1].
std::array<QuadratureNode, 30> gauss_legendre();

}  // namespace raphson::special
