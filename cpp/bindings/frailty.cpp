#include <string>

#include "bindings/regression.hpp"
#include "survival/frailty/model.hpp"
#include "survival/frailty/semiparametric.hpp"
#include "survival/sample.hpp"

namespace raphson::bindings::frailty {
namespace {

using namespace raphson::frailty;

py::dict uncertainty(py::handle given, py::handle parameters, py::handle first, py::handle last,
                     int threads) {
  const Sample sample = read_sample(given);
  if (sample.cluster.empty()) throw py::value_error("each row needs a cluster");
  const SurvivalRows rows = survival_rows(sample);
  const auto from = view<double>(first), to = view<double>(last, std::ssize(from));
  Point point;
  point.x = to_vector(view<double>(parameters, sample.x.cols + 1));
  const double phi = point.x[sample.x.cols] = std::sqrt(point.x[sample.x.cols]);
  Matrix slopes;
  Vector variances;
  run_released(threads, [&](Team& team) {
    Semiparametric model(sample.x, rows, {sample.cluster, sample.clusters}, team);
    model.evaluate(point, Order::hessian);
    if (!(phi > 0) || !std::isfinite(point.value))
      throw std::invalid_argument("the frailties were not found");
    slopes = model.frailty_slopes();
    slopes.col(sample.x.cols) /= 2 * phi;
    variances = model.hazard_variances(rows, from, to);
  });
  return record({{"slopes"_key, to_array(slopes)}, {"variances"_key, to_array(variances)}});
}

py::dict at_zero(py::handle origin, Index strata, py::handle parameters, py::handle covariance) {
  const Vector row = to_vector(view<double>(origin));
  Vector x = to_vector(view<double>(parameters));
  const Index baseline = x.size() - row.size();
  if (row.size() > 0 && baseline != strata && baseline != 2 * strata)
    throw py::value_error("malformed origin");
  Matrix cov = RowMatrix::Map(view<double>(covariance, x.size() * x.size()).data(), x.size(), x.size());
  move_to_zero(row, strata, x, cov);
  return record({{"x"_key, to_array(x)}, {"cov"_key, to_array(cov)}});
}

const Area area("frailty", [](py::module_& module) {
  py::class_<SemiparametricModel, Model>(module, "Semiparametric", py::module_local()).def(py::init<bool>());
  py::class_<ParametricModel, Model>(module, "Parametric", py::module_local())
      .def(py::init([](const std::string& dist, bool truncated, bool fixed_theta) {
        return std::make_unique<ParametricModel>(parametric::family_named(dist), truncated, fixed_theta);
      }));
  module.def("at_zero", &at_zero);
  module.def("uncertainty", &uncertainty);
});

}  // namespace
}  // namespace raphson::bindings::frailty
