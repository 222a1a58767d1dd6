// Forward differentiation to second order, on a Pack of rows at once.
#pragma once

#include <array>

#include "special/elementary.hpp"

namespace raphson::special {

// Where a Jet keeps its parts: the value, then for each variable j its slope and its curvatures with i <= j.
// A Jet in fewer variables is a prefix of one in more.
constexpr int jet_size(int variables) { return (variables + 1) * (variables + 2) / 2; }
constexpr int slope_index(int j) { return jet_size(j); }
constexpr int curvature_index(int i, int j) { return slope_index(j) + 1 + i; }

// A function of N variables at a point: its value, gradient and Hessian. In one variable that is
// {value, slope, curvature}.
template <int N>
struct Jet {
  static constexpr int kSize = jet_size(N);

  // The Jet whose k-th part is part(k).
  template <class Part>
  [[gnu::always_inline]] static Jet of(const Part& part) {
    Jet jet;
#pragma GCC unroll 15
    for (int k = 0; k < kSize; ++k) jet.parts[k] = part(k);
    return jet;
  }
  static Jet constant(Pack value) {
    return of([&](int k) { return k == 0 ? value : 0; });
  }
  static Jet variable(int j, Pack value) {
    return of([&](int k) { return k == 0 ? value : k == slope_index(j) ? 1 : 0; });
  }

  Pack& value() { return parts[0]; }
  Pack value() const { return parts[0]; }
  Pack& d(int j) { return parts[slope_index(j)]; }
  Pack d(int j) const { return parts[slope_index(j)]; }
  Pack& dd(int i, int j) { return parts[curvature_index(i, j)]; }  // i <= j
  Pack dd(int i, int j) const { return parts[curvature_index(i, j)]; }

  std::array<Pack, kSize> parts;
};

template <int N>
[[gnu::always_inline]] inline Jet<N> operator+(const Jet<N>& a, const Jet<N>& b) {
  return Jet<N>::of([&](int k) { return a.parts[k] + b.parts[k]; });
}

template <int N>
[[gnu::always_inline]] inline Jet<N> operator-(const Jet<N>& a, const Jet<N>& b) {
  return Jet<N>::of([&](int k) { return a.parts[k] - b.parts[k]; });
}

template <int N>
[[gnu::always_inline]] inline Jet<N> operator*(Pack factor, const Jet<N>& a) {
  return Jet<N>::of([&](int k) { return factor * a.parts[k]; });
}

template <int N>
[[gnu::always_inline]] inline Jet<N> select(Mask condition, const Jet<N>& yes, const Jet<N>& no) {
  return Jet<N>::of([&](int k) { return select(condition, yes.parts[k], no.parts[k]); });
}

template <int N>
[[gnu::always_inline]] inline Jet<N> operator*(const Jet<N>& a, const Jet<N>& b) {
  Jet<N> product = a.value() * b;
#pragma GCC unroll 4
  for (int j = 0; j < N; ++j) {
    product.d(j) += a.d(j) * b.value();
#pragma GCC unroll 4
    for (int i = 0; i <= j; ++i)
      product.dd(i, j) += a.dd(i, j) * b.value() + a.d(i) * b.d(j) + a.d(j) * b.d(i);
  }
  return product;
}

// The chain rule: f(a), given f at a's value.
template <int N>
[[gnu::always_inline]] inline Jet<N> compose(const Curve& f, const Jet<N>& a) {
  Jet<N> result = f.slope * a;
  result.value() = f.value;
#pragma GCC unroll 4
  for (int j = 0; j < N; ++j) {
#pragma GCC unroll 4
    for (int i = 0; i <= j; ++i) result.dd(i, j) += f.curvature * a.d(i) * a.d(j);
  }
  return result;
}

template <int N>
Jet<N> exp(const Jet<N>& a) {
  const Pack e = exp(a.value());
  return compose({e, e, e}, a);
}

template <int N>
Jet<N> log(const Jet<N>& a) {
  return compose({log(a.value()), 1, -1}, (1 / a.value()) * a);
}

// log(1 - p) from log p, accurate at both ends.
template <int N>
Jet<N> log_complement(const Jet<N>& log_p) {
  const Pack p = exp(log_p.value());
  const Mask large = p > 0.5;
  const Pack rest = select(large, -log_p.value() * small_exp_remainders(log_p.value()).first.value, 1 - p);
  const Pack value = log(rest) + select(large, 0, (1 - rest) - p), odds = p / rest;
  // Where p vanishes, the derivatives of its logarithm may be infinite.
  return select(p == 0, Jet<N>::constant(0), compose({value, -odds, -odds * (1 + odds)}, log_p));
}

// f(-x) as a function of x, given f at -x.
template <int N>
[[gnu::always_inline]] inline Jet<N> mirrored(Jet<N> f) {
#pragma GCC unroll 4
  for (int j = 0; j < N; ++j) f.d(j) = -f.d(j);
  return f;
}

}  // namespace raphson::special
