// NumPy's and SciPy's functions on a Pack. Each has a vector formula for the arguments where that is
// accurate, and leaves the others (infinities, NaN, the far tails) to the C library.
#pragma once

#include <cmath>
#include <limits>
#include <numbers>
#include <unsupported/Eigen/SpecialFunctions>

#include "special/elementary.hpp"

namespace raphson::tape {

using Unary = double (*)(double);
using Binary = double (*)(double, double);

// 1 where `condition` holds and 0 elsewhere, which is how a tape keeps a truth value.
inline Pack truth(Mask condition) { return select(condition, 1, 0); }

// `fast` where size < limit, and scalar(a, b) in the other lanes, which include those where size is NaN.
template <class Scalar>
[[gnu::always_inline]] inline Pack patched(Pack fast, Pack size, Pack limit, Pack a, Pack b, Scalar scalar) {
  if (!Mask{Eigen::internal::pcmp_lt_or_nan(limit.lanes, size.lanes)}.any()) return fast;
  double cells[5][Pack::kSize];
  fast.store(cells[0]), size.store(cells[1]), limit.store(cells[2]), a.store(cells[3]), b.store(cells[4]);
  for (Index i = 0; i < Pack::kSize; ++i) {
    if (!(cells[1][i] <= cells[2][i])) cells[0][i] = scalar(cells[3][i], cells[4][i]);
  }
  return Pack::load(cells[0]);
}

[[gnu::always_inline]] inline Pack patched(Pack fast, Pack size, Pack limit, Pack a, Unary scalar) {
  return patched(fast, size, limit, a, a, [scalar](double x, double /*same*/) { return scalar(x); });
}

// The compiler makes one instruction of this. Eigen's own is an approximation under AVX-512.
inline Pack root(Pack a) {
  double cells[Pack::kSize];
  a.store(cells);
  for (double& cell : cells) cell = std::sqrt(cell);
  return Pack::load(cells);
}

// The product in the chain rule. Zero times anything is zero: a factor that vanishes, such as a branch not
// taken or exp(-inf), is not undone by an infinite or undefined slope beside it.
inline Pack chain(Pack a, Pack b) {
  const Pack::Register vanishes = Eigen::internal::por((a == 0).lanes, (b == 0).lanes);
  return Pack(Eigen::internal::pandnot((a * b).lanes, vanishes));
}

// NaN wins, as in NumPy.
inline Pack minimum(Pack a, Pack b) { return select(a == a, select(a < b, a, b), a); }
inline Pack maximum(Pack a, Pack b) { return select(a == a, select(a > b, a, b), a); }
inline Pack sign(Pack a) { return select(a > 0, 1, select(a < 0, -1, a)); }

// a^b, given log a, which seldom depends on the parameters. The error grows with the result's logarithm.
inline Pack power(Pack a, Pack b, Pack log_a) {
  const Pack y = b * log_a, e = exp(y);
  return patched(fma(e, fma(b, log_a, -y), e), abs(y), 64, a, b, static_cast<Binary>(std::pow));
}

// a^b, given a^(b + 1).
inline Pack lower_power(Pack a, Pack b, Pack higher) {
  const Pack size = abs(higher);
  return patched(higher / a, select(size > 1e-300, size, kInfinity), 1e300, a, b,
                 static_cast<Binary>(std::pow));
}

inline Pack log1p(Pack a) {
  return patched(special::log_one_plus(a), select(a > -1, a, kNaN), 1e300, a, std::log1p);
}

inline Pack expm1(Pack a) {
  return select(abs(a) < 1, a * special::small_exp_remainders(a).first.value, exp(a) - 1);
}

inline Pack sinh(Pack a) {
  const Pack e = expm1(abs(a));
  return patched(sign(a) * 0.5 * (e + e / (e + 1)), abs(a), 700, a, std::sinh);
}

inline Pack cosh(Pack a) {
  const Pack e = exp(abs(a));
  return patched(0.5 * (e + 1 / e), abs(a), 700, a, std::cosh);
}

inline Pack tanh(Pack a) {
  const Pack e = expm1(-2 * abs(a));
  return sign(a) * (0 - e) / (e + 2);
}

// The vector formulas have a small absolute error, which is not enough near a root.
inline Pack periodic(Pack fast, Pack a, Unary scalar) {
  return patched(fast, abs(a), select(abs(fast) < 0.01, 1, 1e6), a, scalar);
}

inline Pack sin(Pack a) { return periodic(Pack(Eigen::internal::psin(a.lanes)), a, std::sin); }
inline Pack cos(Pack a) { return periodic(Pack(Eigen::internal::pcos(a.lanes)), a, std::cos); }
inline Pack arctan(Pack a) { return Pack(Eigen::internal::patan(a.lanes)); }

inline Pack erf(Pack a) {
  return select(abs(a) < 6, Pack(Eigen::internal::generic_fast_erf<double>::run(a.lanes)), sign(a));
}

inline Pack erfc(Pack a) {
  return patched(Pack(Eigen::internal::generic_fast_erfc<double>::run(a.lanes)), abs(a), 1e300, a, std::erfc);
}

inline Pack expit(Pack a) {
  const Pack e = exp(-abs(a));
  return select(a < 0, e, 1) / (1 + e);
}

// Equal arguments may both be infinite.
inline Pack logaddexp(Pack a, Pack b) {
  return maximum(a, b) + special::log_one_plus_fraction(select(a == b, 1, exp(-abs(a - b))));
}

}  // namespace raphson::tape
