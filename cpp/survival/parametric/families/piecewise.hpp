#pragma once

#include "survival/parametric/flexible/law.hpp"

namespace raphson::flexible {

// H = exp(eta) H0(t), where the first predictor is H0 and the second its slope.
struct Piecewise {
  static Jet log_hazard(const At& at) {
    return Jet::variable(kEta, at.eta) + log(Jet::variable(kSecond, at.second));
  }

  static Jet log_survival(const At& at) {
    return exp(Jet::variable(kEta, at.eta)) * (-1 * Jet::variable(kFirst, at.first));
  }
};

}  // namespace raphson::flexible
