// Between a Model's centred parameters and the caller's, which differ only in the intercept.
#pragma once

#include "optimize/estimator.hpp"
#include "survival/parametric/likelihood.hpp"

namespace raphson::parametric {

// Turns the caller's parameters into the model's.
void centre(const Model& model, Vector& x);

// Turn the model's parameters, or their covariance, into the caller's.
void uncentre(const Model& model, Vector& x);
void uncentre(const Model& model, Matrix& cov);

// For a separated fit. Lists the intercept as infinite if the caller's is, and replaces the covariance with a
// generalised inverse of the information: that is right for all that stays finite, and `uncentre` and the
// sandwich can use it without cancellation.
void settle_separation(const Model& model, const Vector& ridge, Estimate& estimate, Team& team);

}  // namespace raphson::parametric
