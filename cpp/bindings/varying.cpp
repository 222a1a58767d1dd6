#include "bindings/regression.hpp"
#include "survival/varying/likelihood.hpp"
#include "survival/varying/model.hpp"

namespace raphson::bindings::varying {
namespace {

using raphson::varying::Jumps;
using raphson::varying::Predictors;
using raphson::varying::Settings;
using raphson::varying::Spans;
using raphson::varying::Term;
using raphson::varying::VaryingLikelihood;
using raphson::varying::VaryingModel;

Eigen::Map<const RowMatrix> view_rows(const py::array& array, Index rows) {
  const Index cols = array.shape(1);
  return {view<double>(array, rows * cols).data(), rows, cols};
}

py::array from_rows(const RowMatrix& values) {
  return py::array_t<double>({values.rows(), values.cols()}, values.data());
}

// Each is a column and a function.
std::vector<Term> read_terms(const py::array& pairs, Index cols, Index functions) {
  const auto cells = view<std::int64_t>(pairs, 2 * pairs.shape(0));
  std::vector<Term> terms;
  for (std::size_t k = 0; k < cells.size(); k += 2) {
    if (std::min(cells[k], cells[k + 1]) < 0 || cells[k] >= cols || cells[k + 1] >= functions)
      throw py::value_error("a term is out of range");
    terms.push_back({cells[k], cells[k + 1]});
  }
  return terms;
}

std::unique_ptr<VaryingModel> make_model(bool efron, const py::array& terms, const py::array& times,
                                         const py::array& values) {
  return std::make_unique<VaryingModel>(std::make_shared<Settings>(
      Settings{efron, read_terms(terms, std::numeric_limits<Index>::max(), values.shape(1)),
               to_vector(view<double>(times)), view_rows(values, times.size())}));
}

py::dict jumps(const VaryingModel& model, const py::array& parameters) {
  const auto& data = model.data();
  if (data.events.empty()) throw py::value_error("the model has no events");
  const Vector x = to_vector(view<double>(parameters, model.size()));
  const Jumps found = run_released(
      1, [&](Team& team) { return Jumps(VaryingLikelihood(model.settings(), data, team).jumps(x)); });
  return record({{"times"_key, to_array<double>(data.times)},
                 {"bounds"_key, to_array<std::int32_t>(data.bounds)},
                 {"centre"_key, to_array(data.x.centre())},
                 {"offset"_key, data.offset_centre},
                 {"functions"_key, from_rows(data.functions)},
                 {"logs"_key, to_array(found.logs)},
                 {"variances"_key, to_array(found.variances)},
                 {"own"_key, to_array(found.own)},
                 {"spared"_key, to_array(found.spared)},
                 {"means"_key, from_rows(found.means)},
                 {"event_means"_key, from_rows(found.event_means)}});
}

// Rows that cover some indices, and their predictors there.
struct Covering {
  Covering(py::handle rows, const py::array& pairs, const py::array& functions, const py::array& parameters)
      : offsets(view<double>(rows.attr("offsets"_key))), course(view_rows(functions, functions.shape(0))) {
    const Index count = std::ssize(offsets);
    spans = {view<std::int32_t>(rows.attr("first"_key), count),
             view<std::int32_t>(rows.attr("stop"_key), count), view<std::int32_t>(rows.attr("bounds"_key))};
    if (spans.bounds.empty() || spans.bounds.back() != course.rows() || !std::ranges::is_sorted(spans.bounds))
      throw py::value_error("malformed bounds");
    const auto columns = view_rows(rows.attr("x"_key), count);
    x = {columns.data(), count, columns.cols(), columns.cols()};
    terms = read_terms(pairs, x.cols, course.cols());
    coef = to_vector(view<double>(parameters, x.cols + std::ssize(terms)));
  }

  // Unless there is nothing to sum, runs work(predictors, team). Returns false if they are not finite.
  bool run(const std::function<void(const Predictors&, Team&)>& work) const {
    return x.rows == 0 || course.rows() == 0 || run_released(1, [&](Team& team) {
             const Predictors predictors(x, offsets, course, terms, coef);
             if (predictors.is_finite()) work(predictors, team);
             return predictors.is_finite();
           });
  }

  std::span<const double> offsets;
  RowMatrix course;
  Spans spans;
  RowBlock x;
  std::vector<Term> terms;
  Vector coef;
};

py::array exposures(py::handle rows, const py::array& pairs, const py::array& functions,
                    const py::array& parameters, const py::array& logs, const py::array& values) {
  const Covering covering(rows, pairs, functions, parameters);
  const RowMatrix summed = view_rows(values, covering.course.rows());
  const Vector log_factors = to_vector(view<double>(logs, summed.rows()));
  RowMatrix found = RowMatrix::Zero(covering.x.rows, summed.cols());
  const auto sum = [&](const Predictors& predictors, Team& team) {
    found = sum_over_times(predictors, covering.spans, log_factors + predictors.common, summed, team);
  };
  if (!covering.run(sum)) found.setConstant(kNaN);
  return from_rows(found);
}

py::tuple risk_sets(py::handle rows, const py::array& pairs, const py::array& functions,
                    const py::array& parameters) {
  const Covering covering(rows, pairs, functions, parameters);
  Vector logs = Vector::Constant(covering.course.rows(), -kInfinity);
  RowMatrix means = RowMatrix::Zero(logs.size(), covering.x.cols);
  const auto sum = [&](const Predictors& predictors, Team& team) {
    sum_over_rows(predictors, covering.spans, covering.x, logs, means, team);
    logs += predictors.common;
  };
  if (!covering.run(sum)) logs.setConstant(kNaN);
  return py::make_tuple(to_array(logs), from_rows(means));
}

const Area area("varying", [](py::module_& module) {
  py::class_<VaryingModel, Model>(module, "Varying", py::module_local())
      .def(py::init(&make_model))
      .def("jumps", &jumps);
  module.def("exposures", &exposures);
  module.def("risk_sets", &risk_sets);
});

}  // namespace
}  // namespace raphson::bindings::varying
