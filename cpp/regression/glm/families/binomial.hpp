#pragma once

#include <cmath>

#include "regression/glm/family.hpp"
#include "special/distributions.hpp"
#include "special/elementary.hpp"
#include "special/normal.hpp"

namespace raphson::glm {

// log p and log(1 - p), as functions of eta.
struct LogChances {
  Jet success, failure;
};

// p = 1 / (1 + e^-eta)
struct Logit {
  static constexpr std::string_view kName = "logit";
  static double link(double p) { return std::log(p / (1 - p)); }

  [[gnu::always_inline]] static LogChances at(Pack eta) {
    const Pack e = exp(-abs(eta)), larger = 1 / (1 + e), smaller = e * larger;  // p and 1 - p, in some order
    const Pack log_larger = -special::log_one_plus_fraction(e);
    const Pack curvature = -smaller * larger;
    return {{log_larger + min(eta, 0), select(eta < 0, larger, smaller), curvature},
            {log_larger - max(eta, 0), -select(eta < 0, smaller, larger), curvature}};
  }
};

// p = Phi(eta)
struct Probit {
  static constexpr std::string_view kName = "probit";
  static double link(double p) { return special::normal_quantile(p); }

  static LogChances at(Pack eta) {
    return {special::Normal::log_cdf(eta), special::Normal::log_survival(eta)};
  }
};

// p = 1 - exp(-e^eta)
struct Cloglog {
  static constexpr std::string_view kName = "cloglog";
  static double link(double p) { return std::log(-std::log1p(-p)); }

  // Far to the left p is e^eta to rounding, and far to the right it is 1.
  static LogChances at(Pack eta) {
    const Pack e = -exp(min(eta, 300));
    const Jet failure{e, e, e};
    return {select(eta < -40, Jet{eta, 1, 0}, log_complement(failure)), failure};
  }
};

// y is the proportion of successes, and the weight includes the number of trials.
template <class Link>
struct Binomial {
  static constexpr Family::Traits kTraits{.name = "binomial",
                                          .link = Link::kName,
                                          .support = Support::proportions,
                                          .canonical = Link::kName == "logit"};

  static Start start(double mean, double /*variance*/) { return {Link::link(mean), 1, mean}; }

  [[gnu::always_inline]] static Jet log_likelihood(Pack y, Pack eta, double /*dispersion*/) {
    const auto [success, failure] = Link::at(eta);
    return y * success + (1 - y) * failure;
  }

  // p'^2 / (p (1 - p))
  static Information information(Pack eta, double /*dispersion*/) {
    const auto [success, failure] = Link::at(eta);
    return {-success.d(0) * failure.d(0), -success.dd(0, 0) * failure.d(0) - success.d(0) * failure.dd(0, 0)};
  }
};

}  // namespace raphson::glm
