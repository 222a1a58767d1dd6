#include "tape/voigt.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace raphson::tape {
namespace {

using std::numbers::inv_pi, std::numbers::inv_sqrtpi, std::numbers::pi, std::numbers::sqrt2;

struct Complex {
  Complex operator*(const Complex& other) const {
    return {re * other.re - im * other.im, fma(re, other.im, im * other.re)};
  }
  Complex operator*(Pack factor) const { return {re * factor, im * factor}; }
  Complex operator+(const Complex& other) const { return {re + other.re, im + other.im}; }
  Pack norm() const { return fma(re, re, im * im); }
  Complex inverse() const { return Complex{re, -im} * (1 / norm()); }

  Pack re, im;
};

// The polynomial with these real coefficients, in two interleaved halves, which hides the products' latency.
template <std::size_t kCount>
Complex polynomial(const std::array<double, kCount>& coefficients, const Complex& z) {
  const Complex square = z * z;
  Complex even{0, 0}, odd{0, 0};
  for (std::size_t k = kCount; k > 0; k -= 2) {
    even = {fma(even.re, square.re, coefficients[k - 2]) - even.im * square.im, (even * square).im};
    odd = {fma(odd.re, square.re, coefficients[k - 1]) - odd.im * square.im, (odd * square).im};
  }
  return even + odd * z;
}

// Weideman's rational series for w in the upper half plane (SIAM J. Numer. Anal. 31, 1994).
class Faddeeva {
 public:
  Faddeeva() {
    constexpr int kNodes = 2 * kTerms;
    for (int k = 1 - kNodes; k < kNodes; ++k) {
      const double angle = k * pi / kNodes, t = length_ * std::tan(angle / 2);
      const double weight = std::exp(-t * t) * (length_ * length_ + t * t) / kNodes;
      for (int n = 0; n < kTerms; ++n) coefficients_[n] += weight * std::cos((n + 1) * angle);
    }
  }

  Complex operator()(const Complex& z) const {
    const Complex pole = Complex{length_ + z.im, -z.re}.inverse();
    const Complex sum = polynomial(coefficients_, Complex{length_ - z.im, z.re} * pole);
    return (sum * pole + Complex{inv_sqrtpi, 0}) * pole;
  }

 private:
  static constexpr int kTerms = 40;
  double length_ = std::sqrt(kTerms / sqrt2);
  std::array<double, kTerms> coefficients_{};
};

// From F' = (i / pi - u F) / sigma^2, which cancels far from the centre.
Complex near_centre(int order, const Complex& u, Pack sigma) {
  static const Faddeeva faddeeva;
  const Pack scale = 1 / (sqrt2 * sigma);
  Complex present = faddeeva(u * scale) * (inv_sqrtpi * scale), earlier{0, -inv_pi};
  for (int k = 1; k <= order; ++k) {
    const Complex next = (u * present + earlier) * (-2 * scale * scale);
    earlier = present * k;
    present = next;
  }
  return present;
}

// F = i / pi sum (2n - 1)!! sigma^(2n) / u^(2n + 1), whose first term is the Lorentzian.
using WingSeries = std::array<double, 20>;

WingSeries wing_series(int order) {
  WingSeries series{};
  double factorial = inv_pi;
  for (int n = 0; n < std::ssize(series); factorial *= 2 * n + 1, ++n) {
    series[n] = factorial;
    for (int k = 1; k <= order; ++k) series[n] *= -(2 * n + k);
  }
  return series;
}

Complex in_wings(int order, const WingSeries& series, const Complex& u, Pack sigma) {
  const Complex inverse = u.inverse(), ratio = inverse * sigma;
  Complex sum = polynomial(series, ratio * ratio);
  for (int k = 0; k <= order; ++k) sum = sum * inverse;
  return {-sum.im, sum.re};
}

}  // namespace

void voigt_part(int order, bool imaginary, const Operand& x, const Operand& sigma, const Operand& gamma,
                double* out, Index count) {
  constexpr double kWing = 128;  // of |u / sigma|^2, beyond which the series has converged
  const WingSeries series = wing_series(order);
  for (Index i = 0; i < count; i += Pack::kSize) {
    const auto load = [i](const Operand& a) { return Pack::load(a.cells + (a.step == 0 ? 0 : i)); };
    const auto part = [imaginary](const Complex& z) { return imaginary ? z.im : z.re; };
    const Complex u{load(x), load(gamma)};
    const Pack width = load(sigma), distance = u.norm();
    const Mask near = distance < kWing * width * width;
    Pack value = near.any() ? part(near_centre(order, u, width)) : 0;
    if ((select(near, 0, 1) == 1).any()) value = select(near, value, part(in_wings(order, series, u, width)));
    if (order == 0 && !imaginary && (u.im == 0).any()) {  // a Gaussian's tail is below either's rounding
      const Pack bell = exp(-0.5 * distance / (width * width)) * (inv_sqrtpi / sqrt2) / width;
      value = select(u.im == 0, select(width == 0, select(u.re == 0, kInfinity, 0), bell), value);
    }
    select(min(width, u.im) < 0, kNaN, select(abs(u.re) == kInfinity, 0, value)).store(out + i);
  }
}

}  // namespace raphson::tape
