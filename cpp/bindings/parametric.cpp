#include <string>

#include "bindings/estimate.hpp"
#include "survival/parametric/centring.hpp"
#include "survival/parametric/fitter.hpp"

namespace raphson::bindings::aft {
namespace {

using namespace raphson::parametric;

Columns read_columns(const py::tuple& columns, py::handle upper, Index rows) {
  return {survival_rows(columns, rows), view<double>(upper, rows)};
}

py::tuple fit(const std::string& dist, const py::array& x, const py::tuple& columns, py::handle upper,
              const py::tuple& settings, bool robust, py::handle cluster, Index clusters, int threads) {
  const Family& family = family_named(dist);
  const Table covariates = table(x);
  const Columns rows = read_columns(columns, upper, covariates.rows);
  EstimationOptions options = estimation_options(settings, family.parameters(covariates.cols, rows.strata));
  const auto cluster_codes = view_codes(cluster, rows.size(), clusters);
  auto data = std::make_unique<Data>();
  const Model model = data->model(family);
  Matrix robust_cov;
  Estimate estimate = run_released(threads, [&](Team& team) {
    data->assign(covariates, rows, team);
    if (options.init.size() > 0) centre(model, options.init);
    Fitter fitter;
    Estimate found = fitter.fit(model, options, team);
    found.loglik_start = fitter.null().loglik;
    settle_separation(model, options.ridge, found, team);
    if (robust && std::isfinite(found.loglik)) {
      RowTerms terms;
      terms.set(model, found.x);
      robust_cov = sandwich(found.cov, options.ridge, terms.scores(), cluster_codes, clusters, team);
    }
    return found;
  });
  // Predictions start from the centre, where the intercept and its covariances have lost nothing.
  const Matrix& cov = robust_cov.size() > 0 ? robust_cov : estimate.cov;
  const py::tuple origin = py::make_tuple(to_array(data->x.centre()), estimate.x[0] + data->y.centre(),
                                          to_array(std::span(cov.data(), cov.rows())));
  uncentre(model, estimate.x);
  uncentre(model, estimate.cov);
  if (robust_cov.size() > 0) uncentre(model, robust_cov);
  return py::make_tuple(std::move(data), to_tuple(estimate, robust_cov), origin);
}

std::unique_ptr<Data> prepare(const py::array& x, const py::tuple& columns, py::handle upper, int threads) {
  const Table covariates = table(x);
  const Columns rows = read_columns(columns, upper, covariates.rows);
  auto data = std::make_unique<Data>();
  run_released(threads, [&](Team& team) { data->assign(covariates, rows, team); });
  return data;
}

py::array_t<double> covariates(const Data& data) {
  py::array_t<double> x({data.x.rows(), data.x.cols()});
  data.x.restore(data.y.order(), Eigen::Map<RowMatrix>(x.mutable_data(), data.x.rows(), data.x.cols()));
  return x;
}

py::dict describe_families() {
  py::dict all;
  for (const Family* family : families()) {
    all[py::str(family->traits.name)] = py::make_tuple(family->traits.has_scale, family->traits.has_shape);
  }
  return all;
}

py::array_t<double> tabulate(const std::string& dist, int function, py::handle at, double shape,
                             bool derivatives, int threads) {
  const Family& family = family_named(dist);
  const auto z = view<double>(at);
  const Index size = std::ssize(z), parts = derivatives ? family.function_parts() : 1;
  py::array_t<double> result({parts, size});
  double* out = result.mutable_data();
  run_released(threads, [&](Team& team) {
    const Chunks chunks(size, 4096, size);
    team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
      for_each_block(chunks[chunk], [&](Range block) {
        Terms terms;
        family.tabulate(static_cast<parametric::Function>(function), z.subspan(block.begin, block.size()),
                        shape, terms);
        for (Index k = 0; k < parts; ++k)
          std::copy_n(terms.parts[k], block.size(), out + k * size + block.begin);
      });
    });
  });
  return result;
}

const Area area("parametric", [](py::module_& module) {
  module.attr("families") = describe_families();
  py::class_<Data>(module, "Data", py::module_local()).def(py::init(&prepare)).def("covariates", &covariates);
  module.def("fit", &fit);
  module.def("tabulate", &tabulate);
  module.def("quantile", [](const std::string& dist, double p, double shape) {
    return family_named(dist).quantile(p, shape);
  });
  module.def("log_moment", [](const std::string& dist, double sigma, double shape) {
    return family_named(dist).log_moment(sigma, shape);
  });
});

}  // namespace
}  // namespace raphson::bindings::aft
