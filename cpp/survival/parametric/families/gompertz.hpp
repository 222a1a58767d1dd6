#pragma once

#include "survival/parametric/flexible/law.hpp"

namespace raphson::flexible {

// h = exp(eta + shape t), where the shape is the first predictor. If it is negative, some never have the
// event.
struct Gompertz {
  static Jet log_hazard(const At& at) { return {at.eta + at.first * at.y, 1, 0, at.y, 0, 0, 0, 0, 0, 0}; }

  // H = exp(eta) t phi(shape t), with phi(u) = (e^u - 1) / u.
  static Jet log_survival(const At& at) {
    const special::Curve phi = special::exp_remainders(at.first * at.y).first;
    const Pack factor = -exp(at.eta) * at.y, value = factor * phi.value, slope = factor * at.y * phi.slope;
    return {value, value, value, slope, slope, factor * at.y * at.y * phi.curvature, 0, 0, 0, 0};
  }
};

}  // namespace raphson::flexible
