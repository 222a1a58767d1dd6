// The Voigt profile is the real part of F(u) = w(u / (sigma sqrt 2)) / (sigma sqrt(2 pi)), where w is
// Faddeeva's function and u = x + i gamma. F is analytic and obeys the heat equation, dF/dsigma = sigma F'',
// so every derivative of the profile is a part of some derivative of F.
#pragma once

#include "tape/operations.hpp"

namespace raphson::tape {

// The real or the imaginary part of F's derivative of this order, from x, sigma and gamma.
void voigt_part(int order, bool imaginary, const Operand& x, const Operand& sigma, const Operand& gamma,
                double* out, Index count);

template <int kOrder, bool kImaginary>
void voigt(const Operand& x, const Operand& sigma, const Operand& gamma, double* out, Index count) {
  voigt_part(kOrder, kImaginary, x, sigma, gamma, out, count);
}

}  // namespace raphson::tape
