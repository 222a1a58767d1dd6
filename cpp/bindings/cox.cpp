#include "bindings/estimate.hpp"
#include "survival/cox/likelihood.hpp"

namespace raphson::bindings::cox {
namespace {

using raphson::cox::Data;
using raphson::cox::PartialLikelihood;
using raphson::cox::Ties;

py::tuple fit(const py::array& x, const py::tuple& columns, int ties, const py::tuple& settings, bool robust,
              py::handle cluster, Index clusters, int threads) {
  const Table covariates = table(x);
  const SurvivalRows rows = survival_rows(columns, covariates.rows);
  const EstimationOptions options = estimation_options(settings, covariates.cols);
  const auto cluster_codes = view_codes(cluster, rows.size(), clusters);
  const bool firth = settings[5].cast<bool>();
  auto data = std::make_unique<Data>();
  Matrix robust_cov;
  const Estimate estimate = run_released(threads, [&](Team& team) {
    data->assign(covariates, rows, static_cast<Ties>(ties), team);
    PartialLikelihood likelihood(*data, team);
    const Estimate& found = likelihood.fit(options, firth);
    if (robust && std::isfinite(found.loglik)) {
      robust_cov =
          sandwich(found.cov, options.ridge, likelihood.scores(found.x), cluster_codes, clusters, team);
    }
    return found;
  });
  return py::make_tuple(std::move(data), to_tuple(estimate, robust_cov));
}

std::unique_ptr<Data> prepare(const py::array& x, const py::tuple& columns, int ties, int threads) {
  const Table covariates = table(x);
  const SurvivalRows rows = survival_rows(columns, covariates.rows);
  auto data = std::make_unique<Data>();
  run_released(threads, [&](Team& team) { data->assign(covariates, rows, static_cast<Ties>(ties), team); });
  return data;
}

py::array_t<double> covariates(const Data& data) {
  py::array_t<double> x({data.rows, data.x.cols()});
  data.x.restore(data.sets.order, Eigen::Map<RowMatrix>(x.mutable_data(), data.rows, data.x.cols()));
  return x;
}

const Area area("cox", [](py::module_& module) {
  py::class_<Data>(module, "Data", py::module_local()).def(py::init(&prepare)).def("covariates", &covariates);
  module.def("fit", &fit);
});

}  // namespace
}  // namespace raphson::bindings::cox
