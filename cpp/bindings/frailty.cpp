#include <string>

#include "bindings/held.hpp"
#include "survival/frailty/parametric.hpp"
#include "survival/frailty/semiparametric.hpp"

namespace raphson::bindings::frailty {
namespace {

using namespace raphson::frailty;

// From the tuple (x, columns, cluster codes, number of clusters), which the caller keeps alive.
struct Sample {
  explicit Sample(const py::tuple& parts)
      : x(table(parts[0].cast<py::array>())), rows(survival_rows(parts[1].cast<py::tuple>(), x.rows)) {
    clusters.count = parts[3].cast<Index>();
    clusters.codes = view_codes(parts[2], x.rows, clusters.count);
    if (std::ssize(clusters.codes) != x.rows) throw py::value_error("each row needs a cluster");
  }

  Table x;
  SurvivalRows rows;
  Clusters clusters{};
};

py::tuple fit(const py::tuple& parts, const std::string& baseline, bool truncated, const py::tuple& settings,
              const py::sequence& held, int threads) {
  const Sample sample(parts);
  const auto* family = baseline == "cox" ? nullptr : &parametric::family_named(baseline);
  const Index per_stratum = family == nullptr ? 0 : 1 + family->traits.has_scale;
  EstimationOptions options =
      estimation_options(settings, sample.x.cols + per_stratum * sample.rows.strata + 1);
  options.held.indices = held_indices(held, options);
  Vector origin;
  const Fit found = run_released(threads, [&](Team& team) {
    if (family == nullptr) return Semiparametric(sample.x, sample.rows, sample.clusters, team).fit(options);
    Parametric model(*family, sample.x, sample.rows, sample.clusters, truncated, team);
    origin = model.origin();
    return model.fit(options);
  });
  return py::make_tuple(to_tuple(found.estimate, {}), found.loglik_independent, to_array(found.frailties),
                        to_array(origin));
}

py::tuple uncertainty(const py::tuple& parts, py::handle parameters, py::handle first, py::handle last,
                      int threads) {
  const Sample sample(parts);
  const auto from = view<double>(first), to = view<double>(last, std::ssize(from));
  Point point;
  point.x = to_vector(view<double>(parameters, sample.x.cols + 1));
  const double phi = point.x[sample.x.cols] = std::sqrt(point.x[sample.x.cols]);
  Matrix slopes;
  Vector variances;
  run_released(threads, [&](Team& team) {
    Semiparametric model(sample.x, sample.rows, sample.clusters, team);
    model.evaluate(point, Order::hessian);
    if (!(phi > 0) || !std::isfinite(point.value))
      throw std::invalid_argument("the frailties were not found");
    slopes = model.frailty_slopes();
    slopes.col(sample.x.cols) /= 2 * phi;
    variances = model.hazard_variances(sample.rows, from, to);
  });
  return py::make_tuple(to_array(slopes), to_array(variances));
}

const Area area("frailty", [](py::module_& module) {
  module.def("fit", &fit);
  module.def("uncertainty", &uncertainty);
});

}  // namespace
}  // namespace raphson::bindings::frailty
