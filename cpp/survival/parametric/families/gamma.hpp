#pragma once

#include <array>

#include "survival/parametric/contribution.hpp"
#include "survival/parametric/families/log_gamma.hpp"

namespace raphson::parametric {

// The generalized gamma with Q = sigma. T is gamma, with shape 1 / sigma^2 and mean exp(eta).
struct Gamma : LogGamma {
  using LogGamma::LogGamma;
};

template <>
inline constexpr bool kHasShape<Gamma> = false;

template <>
class Contribution<Gamma> {
 public:
  using Term = special::Jet<2>;

  Contribution(double log_scale, double /*inverse_scale*/, double /*shape*/)
      : usual_(general(log_scale)), usual_log_scale_(log_scale), log_scale_(log_scale) {}

  void rescale(Pack log_scale) { log_scale_ = log_scale; }

  Term exact(Pack residual) const { return tied(&General::exact, residual); }
  Term hazard(Pack residual) const { return tied(&General::hazard, residual); }
  Term right(Pack residual) const { return tied(&General::right, residual); }
  Term left(Pack residual) const { return tied(&General::left, residual); }
  Term interval(Pack upper, Pack width) const { return tied(&General::interval, upper, width); }

 private:
  using General = Contribution<LogGamma>;

  static General general(double log_scale) { return {log_scale, std::exp(-log_scale), std::exp(log_scale)}; }

  // The general form has one Q for all lanes, so those with another scale each take a turn.
  template <class Formula, class... Packs>
  Term tied(Formula formula, Packs... at) const {
    General::Term g = (usual_.*formula)(at...);
    std::array<double, Pack::kSize> lanes;
    log_scale_.store(lanes.data());
    for (auto lane = lanes.begin(); lane != lanes.end(); ++lane) {
      if (*lane == usual_log_scale_ || std::find(lanes.begin(), lane, *lane) != lane) continue;
      g = select(log_scale_ == *lane, (general(*lane).*formula)(at...), g);
    }
    const Pack q = exp(log_scale_);
    Term term = Term::of([&](int k) { return g.parts[k]; });
    term.d(kLogScale) += q * g.d(kShape);
    term.dd(kEta, kLogScale) += q * g.dd(kEta, kShape);
    term.dd(kLogScale, kLogScale) +=
        q * (g.d(kShape) + 2 * g.dd(kLogScale, kShape) + q * g.dd(kShape, kShape));
    return term;
  }

  General usual_;
  double usual_log_scale_;
  Pack log_scale_;
};

}  // namespace raphson::parametric
