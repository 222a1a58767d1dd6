#include "regression/fit.hpp"

#include "regression/centring.hpp"

namespace raphson {

Fit fit(const Model& model, EstimationOptions options, const Sample* robust, Team& team) {
  centre(model, options);
  const auto fitter = model.fitter(team);
  Fit found{.estimate = fitter->fit(options), .robust_cov = {}, .details = fitter->details()};
  Estimate& estimate = found.estimate;
  settle_separation(model, *fitter, options.ridge, estimate);
  if (robust != nullptr)
    found.robust_cov = robust_covariance(*fitter, estimate, options.ridge, *robust, team);
  if (model.traits.intercepts > 0) {
    const Matrix& cov = found.robust_cov.size() > 0 ? found.robust_cov : estimate.cov;
    found.details.push_back({"centre", model.sorted().x.centre()});
    found.details.push_back({"intercept", estimate.x[0] + model.response_centre()});
    found.details.push_back({"covariances", Vector(cov.col(0))});
    if (!model.shifts().empty()) found.details.push_back({"centred_cov", cov});
  }
  uncentre(model, estimate.x);
  uncentre(model, estimate.cov);
  if (found.robust_cov.size() > 0) uncentre(model, found.robust_cov);
  return found;
}

Matrix robust_covariance(Model::Fitter& fitter, const Estimate& estimate, const Vector& ridge,
                         const Sample& sample, Team& team) {
  if (!std::isfinite(estimate.loglik)) return {};
  return sandwich(estimate.cov, ridge, fitter.scores(estimate.x), sample.cluster, sample.clusters, team);
}

}  // namespace raphson
