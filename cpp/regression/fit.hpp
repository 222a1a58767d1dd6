// The single fit of any model, and the steps that a batch shares with it.
#pragma once

#include "regression/model.hpp"

namespace raphson {

// In the caller's parameters.
struct Fit {
  Estimate estimate;
  Matrix robust_cov;  // empty unless it was asked for
  // The model's own. With an intercept, also the `centre` of the columns, the `intercept` there and its
  // `covariances`, which have lost no digits; and with shifts, all of that `centred_cov`.
  std::vector<Detail> details;
};

// Fits the model's rows. The options are in the caller's parameters. For the sandwich, `robust` is the sample
// that the model took, and otherwise it is null.
Fit fit(const Model& model, EstimationOptions options, const Sample* robust, Team& team);

// The sandwich of a fitter's estimate, or nothing if the fit failed. Both are in the model's parameters.
Matrix robust_covariance(Model::Fitter& fitter, const Estimate& estimate, const Vector& ridge,
                         const Sample& sample, Team& team);

}  // namespace raphson
