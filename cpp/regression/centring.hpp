// Between a Model's centred parameters and the caller's, which differ only in any intercept and shifts.
#pragma once

#include "regression/model.hpp"

namespace raphson {

// Turn the caller's parameters, or a start and what is held, into the model's.
void centre(const Model& model, Vector& x);
void centre(const Model& model, EstimationOptions& options);

// Turn the model's parameters, or their covariance, into the caller's.
void uncentre(const Model& model, Vector& x);
void uncentre(const Model& model, Matrix& cov);

// For a separated fit. Lists the intercept as infinite if the caller's is, and replaces the covariance with a
// generalised inverse of the information: that is right for all that stays finite, and `uncentre` and the
// sandwich can use it without cancellation.
void settle_separation(const Model& model, Model::Fitter& fitter, const Vector& ridge, Estimate& estimate);

}  // namespace raphson
