// The tails are those of the incomplete gamma function at x = k e^(qw). Each is found as the density times a
// ratio, which neither underflows nor loses its derivatives to cancellation, and the other by complement.
#include "survival/parametric/families/log_gamma.hpp"

#include <cmath>
#include <numbers>

#include "special/gamma.hpp"

namespace raphson::parametric {
namespace {

using Jet = LogGamma::Jet;
using special::Curve;
using special::exp_remainders;

constexpr double kSeriesFrom = 0.2;     // the least q for the series, which takes about 10 / q terms
constexpr double kAsymptoteFrom = 100;  // the qw beyond which the upper ratio is q e^(-qw), to rounding

Jet of_shape(const Curve& f) { return {f.value, 0, 0, f.slope, 0, f.curvature}; }
Jet product_qw(Pack w, double q) { return {q * w, q, 0, w, 1, 0}; }
Jet log_shape(double q) { return of_shape({std::log(q), 1 / q, -1 / (q * q)}); }

}  // namespace

LogGamma::LogGamma(double shape)
    : mirrored_(shape < 0), q_(std::abs(shape)), stirling_(special::stirling_error(q_)) {}

// log f = -(e^(qw) - 1 - qw) / q^2 - log(2 pi) / 2 - stirling_error(q)
Jet LogGamma::density(Pack w) const {
  const auto [first, second] = exp_remainders(q_ * w);
  const Pack square = w * w;
  Jet f;
  f.value() = -square * second.value - (std::log(2 * std::numbers::pi) / 2 + stirling_[0]);
  f.d(0) = -w * first.value;
  f.dd(0, 0) = -exp(q_ * w);
  f.d(1) = -square * w * second.slope - stirling_[1];
  f.dd(0, 1) = -square * first.slope;
  f.dd(1, 1) = -square * square * second.curvature - stirling_[2];
  return f;
}

// F / f = q sum_n x^n / ((k + 1) ... (k + n)), for x <= max(k, 1).
Jet LogGamma::ratio_by_series(Pack w) const {
  const Jet x_over_k = exp(product_qw(w, q_));
  Jet term = Jet::constant(1), sum = term;
  // Stopping relative to the first term keeps the derivatives' digits where the sum is nearly 1.
  for (int n = 1; n <= 2 || (term.value() > 1e-20 * x_over_k.value()).any(); ++n) {
    const double share = 1 / (1 + n * q_ * q_), rate = 2 * n * q_ * share;  // share = k / (k + n)
    term = term * x_over_k * of_shape({share, -rate * share, 2 * share * (rate * rate - n * share)});
    sum = sum + term;
  }
  return log_shape(q_) + log(sum);
}

// The integral of f(w + u) / f(w) = exp(-a u - b u^2 phi_2(qu)) from u = 0 away from the mode, where
// a = w phi_1(qw) and b = e^(qw). Nothing in it is singular at q = 0.
Jet LogGamma::ratio_by_quadrature(Pack w, Pack direction) const {
  static const auto kNodes = special::gauss_legendre();
  const Curve first = exp_remainders(q_ * w).first;
  const Jet b = exp(product_qw(w, q_));
  const Jet a{w * first.value,     b.value(),     q_ * b.value(),
              w * w * first.slope, w * b.value(), w * w * w * first.curvature};

  // The range ends where the exponent reaches kDepth. It is convex, so Newton's method finds that quickly.
  constexpr double kDepth = 42;
  const Pack root(Eigen::internal::psqrt((a.value() * a.value() + 2 * kDepth * b.value()).lanes));
  Pack end = direction * 2 * kDepth / (abs(a.value()) + root);
  if (q_ > kSeriesFrom) end = min(end, special::log_one_plus(q_ * (end + kDepth * q_ / b.value())) / q_);
  for (int step = 0; step < 3; ++step) {
    const auto at = exp_remainders(q_ * end);
    const Pack exponent = end * (a.value() + b.value() * end * at.second.value);
    end -= (exponent - kDepth) / (a.value() + b.value() * end * at.first.value);
  }

  Jet sum = Jet::constant(0);
  for (const auto& node : kNodes) {
    const Pack u = node.at * end, square = u * u;
    const Curve phi = exp_remainders(q_ * u).second;
    const Jet bend = of_shape({square * phi.value, square * u * phi.slope, square * square * phi.curvature});
    sum = sum + node.weight * exp(-u * a - b * bend);
  }
  return log(abs(end) * sum);
}

LogGamma::Ratio LogGamma::ratio(Pack w) const {
  const bool by_series = q_ > kSeriesFrom;
  const double border = q_ > 1 ? 2 * std::log(q_) / q_ : 0;  // x = max(k, 1)
  Ratio result{Jet::constant(kNaN), w > border};
  const Pack direction = select(result.is_upper, 1, -1), inside = min(w, kAsymptoteFrom / q_);
  if (!by_series) {
    result.log = ratio_by_quadrature(inside, direction);
  } else {
    if ((direction < 0).any()) result.log = ratio_by_series(min(w, border));
    if (result.is_upper.any()) {
      result.log = select(result.is_upper, ratio_by_quadrature(max(inside, border), 1), result.log);
    }
  }
  const Mask beyond = w > inside;
  if (beyond.any()) result.log = select(beyond, log_shape(q_) - product_qw(w, q_), result.log);
  return result;
}

Jet LogGamma::log_density(Pack z) const { return mirrored_ ? mirrored(density(-z)) : density(z); }

Jet LogGamma::log_tail(Pack z, bool upper) const {
  const Pack w = mirrored_ ? -z : z;
  const auto [log_ratio, is_upper] = ratio(w);
  const Jet direct = density(w) + log_ratio, other = log_complement(direct);
  const Jet tail = upper ? select(is_upper, direct, other) : select(is_upper, other, direct);
  return mirrored_ ? mirrored(tail) : tail;
}

Jet LogGamma::log_hazard(Pack z) const {
  const Pack w = mirrored_ ? -z : z;
  const auto [log_ratio, is_upper] = ratio(w);
  const Jet f = density(w), direct = -1 * log_ratio, other = f - log_complement(f + log_ratio);
  return mirrored_ ? mirrored(select(is_upper, other, direct)) : select(is_upper, direct, other);
}

// log Gamma(k + sigma / Q) - log Gamma(k) - (sigma / Q) log k, with Stirling's formula taken out of both.
double LogGamma::log_moment(double sigma) const {
  const double y = sigma * (mirrored_ ? -q_ : q_);
  if (y <= -1) return kInfinity;
  const double v = std::log1p(y), u = y == 0 ? sigma : sigma * v / y;
  return u * u * exp_remainders(v).first.slope.max() - v / 2 +
         special::stirling_error(q_ / std::sqrt(1 + y))[0] - stirling_[0];
}

}  // namespace raphson::parametric
