#pragma once

#include "special/jet.hpp"

namespace raphson::parametric {

// W = log(G / k) / Q, where G is gamma with shape k = 1 / Q^2: Prentice's form of the generalized gamma. It
// is Gumbel at Q = 1 and normal at Q = 0, and changing the sign of Q mirrors it. Jets are in (z, Q).
class LogGamma {
 public:
  using Jet = special::Jet<2>;
  static constexpr double kMean = 0, kDeviation = 1;  // at Q = 0

  explicit LogGamma(double shape);

  Jet log_density(Pack z) const;
  Jet log_survival(Pack z) const { return log_tail(z, !mirrored_); }
  Jet log_cdf(Pack z) const { return log_tail(z, mirrored_); }
  Jet log_hazard(Pack z) const;
  double log_moment(double sigma) const;

 private:
  // One of the tails at a point, over the density there.
  struct Ratio {
    Jet log;
    Mask is_upper;
  };

  Jet log_tail(Pack z, bool upper) const;

  // These are in (w, q): the distribution after any mirroring, so that q >= 0.
  Jet density(Pack w) const;
  Ratio ratio(Pack w) const;
  Jet ratio_by_series(Pack w) const;
  Jet ratio_by_quadrature(Pack w, Pack direction) const;

  bool mirrored_;
  double q_;
  std::array<double, 3> stirling_;
};

}  // namespace raphson::parametric
