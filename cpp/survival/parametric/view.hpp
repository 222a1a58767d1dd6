#pragma once

#include "linalg/covariates.hpp"
#include "survival/parametric/family.hpp"

namespace raphson::parametric {

// Some or all of a model, as one evaluation sees it:
// log T = intercept + x'gamma + offset + sigma_stratum W, on centred covariates and centred log times. The
// parameters are the intercept, gamma, each stratum's log sigma and any shape, in that order.
struct View {
  Index cols() const { return covariates != nullptr ? covariates->cols() : 0; }
  Index coefficients() const { return 1 + cols(); }
  Index scales() const { return family->traits.has_scale ? responses->strata() : 0; }
  Index size() const { return family->parameters(cols(), responses->strata()); }

  const Family* family = nullptr;
  const Responses* responses = nullptr;
  const Covariates* covariates = nullptr;  // in the responses' order; null for none
  Index stride = 1;                        // use only one block of rows in so many
  bool as_exact = false;                   // ignore censoring and truncation
};

}  // namespace raphson::parametric
