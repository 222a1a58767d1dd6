// One row's term in the log-likelihood of log T = eta + sigma W, for any distribution of W.
//
// A distribution is a class in families/. It gives log_density, log_survival, log_cdf and log_hazard as Jets
// in z, or in z and a shape that its constructor takes; log_moment(sigma) = log E[exp(sigma W)]; and W's
// kMean and kDeviation.
#pragma once

#include <cmath>
#include <type_traits>

#include "special/jet.hpp"

namespace raphson::parametric {

// The variables of a row's term.
enum Variable { kEta, kLogScale, kShape };

template <class Distribution>
inline constexpr bool kHasShape = std::is_constructible_v<Distribution, double>;

template <class Distribution>
Distribution with_shape([[maybe_unused]] double shape) {
  if constexpr (std::is_constructible_v<Distribution, double>) {
    return Distribution(shape);
  } else {
    return {};
  }
}

// Each term takes the residual, log t - eta.
template <class Distribution>
class Contribution {
 public:
  using Term = special::Jet<kHasShape<Distribution> ? 3 : 2>;

  Contribution(double log_scale, double inverse_scale, double shape)
      : w_(with_shape<Distribution>(shape)), log_scale_(log_scale), rate_(inverse_scale), shape_(shape) {}

  // Gives each row a scale of its own.
  void rescale(Pack log_scale) {
    log_scale_ = log_scale;
    rate_ = exp(-log_scale);
  }

  // The density and the hazard of log T.
  Term exact(Pack residual) const { return per_unit(w_.log_density(residual * rate_), residual); }
  Term hazard(Pack residual) const { return per_unit(w_.log_hazard(residual * rate_), residual); }

  Term right(Pack residual) const { return in_parameters(w_.log_survival(residual * rate_), residual); }
  Term left(Pack residual) const { return in_parameters(w_.log_cdf(residual * rate_), residual); }

  // The probability that the residual is in (upper - width, upper].
  Term interval(Pack upper, Pack width) const {
    const Pack lower = upper - width, middle = upper - 0.5 * width;
    const Term from = right(lower), to = right(upper);
    Term term = log_difference(from, to);
    const Mask far_left = to.value() > -1e-100;  // 1 - S is about to underflow
    if (far_left.any()) term = select(far_left, log_difference(left(upper), left(lower)), term);

    // A difference of tails cancels where the density barely changes. There Gauss's three-point rule is
    // exact.
    const Term centre = exact(middle);
    const Pack change = width * (abs(centre.d(kEta)) + (1 + std::abs(shape_)) * rate_);
    const Mask narrow = select(from.value() > to.value(), change, select(far_left, change, 0)) < 0.02;
    if (!narrow.any()) return term;
    const Pack reach = std::sqrt(0.15) * width;
    const Term sides = exp(exact(middle - reach) - centre) + exp(exact(middle + reach) - centre);
    return select(narrow, centre + log(width * (Term::constant(8.0 / 18) + 5.0 / 18 * sides)), term);
  }

 private:
  static Term log_difference(const Term& log_larger, const Term& log_smaller) {
    return log_larger + log_complement(log_smaller - log_larger);
  }

  [[gnu::always_inline]] Term per_unit(const typename Distribution::Jet& g, Pack residual) const {
    Term term = in_parameters(g, residual);
    term.value() -= log_scale_;
    term.d(kLogScale) -= 1;
    return term;
  }

  // The chain rule through z = (log t - eta) / sigma.
  [[gnu::always_inline]] Term in_parameters(const typename Distribution::Jet& g, Pack residual) const {
    const Pack z = residual * rate_, mixed = fma(z, g.dd(0, 0), g.d(0));
    Term term;
    term.value() = g.value();
    term.d(kEta) = -rate_ * g.d(0);
    term.d(kLogScale) = -z * g.d(0);
    term.dd(kEta, kEta) = rate_ * rate_ * g.dd(0, 0);
    term.dd(kEta, kLogScale) = rate_ * mixed;
    term.dd(kLogScale, kLogScale) = z * mixed;
    if constexpr (kHasShape<Distribution>) {
      term.d(kShape) = g.d(1);
      term.dd(kEta, kShape) = -rate_ * g.dd(0, 1);
      term.dd(kLogScale, kShape) = -z * g.dd(0, 1);
      term.dd(kShape, kShape) = g.dd(1, 1);
    }
    return term;
  }

  Distribution w_;
  Pack log_scale_, rate_;
  double shape_;
};

}  // namespace raphson::parametric
