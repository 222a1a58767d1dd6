// Fits again on a fit's own data, with some coefficients held: for profile intervals and tests of terms.
#include "bindings/held.hpp"
#include "survival/cox/likelihood.hpp"
#include "survival/parametric/centring.hpp"
#include "survival/parametric/fitter.hpp"

namespace raphson::bindings::inference {
namespace {

EstimationOptions holding(const py::tuple& settings, Index parameters, const py::sequence& held) {
  EstimationOptions options = estimation_options(settings, parameters);
  options.held = {.indices = held_indices(held, options), .values = options.init, .slopes = {}};
  return options;
}

py::tuple refit_cox(const raphson::cox::Data& data, const py::tuple& settings, const py::sequence& held,
                    bool firth, int threads) {
  const EstimationOptions options = holding(settings, data.x.cols(), held);
  return to_tuple(run_released(threads,
                               [&](Team& team) -> Estimate {
                                 return raphson::cox::PartialLikelihood(data, team).fit(options, firth);
                               }),
                  {});
}

py::tuple refit_aft(const parametric::Data& data, const py::tuple& settings, const py::sequence& held,
                    const std::string& dist, int threads) {
  const parametric::Model model = data.model(parametric::family_named(dist));
  EstimationOptions options = holding(settings, model.size(), held);
  centre(model, options.init);
  // The model's own intercept is that of the centred columns, so it moves with their coefficients.
  if (!options.held.indices.empty() && options.held.indices[0] == 0) {
    options.held.values[0] -= data.y.centre();
    options.held.slopes.setZero(model.size());
    options.held.slopes.segment(1, model.cols()) = data.x.centre();
  }
  Estimate estimate = run_released(
      threads, [&](Team& team) -> Estimate { return parametric::Fitter().fit(model, options, team); });
  uncentre(model, estimate.x);
  return to_tuple(estimate, {});
}

const Area area("inference", [](py::module_& module) {
  module.def("refit_cox", &refit_cox);
  module.def("refit_aft", &refit_aft);
});

}  // namespace
}  // namespace raphson::bindings::inference
