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

py::array exposures(py::handle rows, const py::array& pairs, const py::array& functions,
                    const py::array& parameters, const py::array& logs, const py::array& values) {
  const auto offsets = view<double>(rows.attr("offsets"_key));
  const Index count = std::ssize(offsets), size = logs.size();
  const Spans spans{view<std::int32_t>(rows.attr("first"_key), count),
                    view<std::int32_t>(rows.attr("stop"_key), count),
                    view<std::int32_t>(rows.attr("bounds"_key))};
  if (spans.bounds.empty() || spans.bounds.back() != size || !std::ranges::is_sorted(spans.bounds))
    throw py::value_error("malformed bounds");
  const auto x = view_rows(rows.attr("x"_key), count);
  const auto terms = read_terms(pairs, x.cols(), functions.shape(1));
  const RowMatrix course = view_rows(functions, size), summed = view_rows(values, size);
  const Vector theta = to_vector(view<double>(parameters, x.cols() + std::ssize(terms)));
  const Vector log_factors = to_vector(view<double>(logs));
  if (count == 0 || size == 0) return from_rows(RowMatrix::Zero(count, summed.cols()));
  return from_rows(run_released(1, [&](Team& team) -> RowMatrix {
    const Predictors predictors({x.data(), count, x.cols(), x.cols()}, offsets, course, terms, theta);
    if (!predictors.is_finite()) return RowMatrix::Constant(count, summed.cols(), kNaN);
    return sum_over_times(predictors, spans, log_factors + predictors.common, summed, team);
  }));
}

const Area area("varying", [](py::module_& module) {
  py::class_<VaryingModel, Model>(module, "Varying", py::module_local())
      .def(py::init(&make_model))
      .def("jumps", &jumps);
  module.def("exposures", &exposures);
});

}  // namespace
}  // namespace raphson::bindings::varying
