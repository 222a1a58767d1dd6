#include "batch/carrier_tests.hpp"
#include "batch/interaction.hpp"
#include "batch/score_tests.hpp"
#include "bindings/regression_batch.hpp"

namespace raphson::bindings::screen {
namespace {

using namespace raphson::batch;
using regression_batch::make_report;
using regression_batch::read_estimate;
using regression_batch::read_specification;

py::dict null_fit(const Model& model, py::handle settings, py::handle rows, Index added, bool with_dispersion,
                  int threads) {
  const Sample sample = read_sample(rows);
  const Specification specification = read_specification(model, settings, sample.x.cols + added, sample);
  double dispersion = kNaN;
  const Estimate estimate = run_released(threads, [&](Team& team) {
    Regression regression(specification, team);
    regression.assign(sample);
    const Estimate& null = regression.fit();
    if (with_dispersion && std::isfinite(null.loglik)) dispersion = regression.dispersion(null.x);
    return null;
  });
  return record({{"estimate"_key, to_record(estimate)}, {"dispersion"_key, dispersion}});
}

// Reads what both kinds of screen take from Python's Testing, and gives them the arrays of `results`.
template <class AnyScreen>
void prepare(AnyScreen& screen, const py::array& columns, py::handle testing, py::dict& results) {
  screen.features.table = table(columns);
  screen.features.missing = static_cast<Missing>(testing.attr("missing"_key).cast<int>());
  screen.saddlepoint = testing.attr("saddlepoint"_key).cast<bool>();
  screen.dispersion = testing.attr("dispersion"_key).cast<double>();
  const Index count = screen.features.table.cols;
  screen.report = make_report(results, count, 1, false);
  screen.evidence = {.z = add_result<double>(results, "z", {count}),
                     .p = add_result<double>(results, "p", {count}),
                     .log10_p = add_result<double>(results, "log10_p", {count}),
                     .carriers = add_result<std::int32_t>(results, "n_carriers", {count}),
                     .carrier_events = add_result<std::int32_t>(results, "n_carrier_events", {count})};
}

py::object features(const Model& model, py::handle settings, py::handle sample, py::handle null,
                    const py::array& columns, py::handle kept, py::handle testing, int threads,
                    py::handle watch) {
  Screen screen;
  py::dict results;
  prepare(screen, columns, testing, results);
  screen.sample = read_sample(sample);
  const Index rows = screen.sample.size(), covariates = screen.sample.x.cols,
              count = screen.features.table.cols;
  const auto treatment = view<double>(testing.attr("treatment"_key), rows);
  screen.specification =
      read_specification(model, settings, covariates + 1 + !treatment.empty(), screen.sample);
  screen.null = read_estimate(null, screen.specification.parameters(covariates));
  screen.features.rows = view_codes(kept, rows, screen.features.table.rows);
  if (kept.is_none() && screen.features.table.rows != rows)
    throw py::value_error("an array has the wrong length");
  screen.test = static_cast<Test>(testing.attr("test"_key).cast<int>());
  screen.fits_features = testing.attr("fits_features"_key).cast<bool>();
  try {
    run_batch(count, ScoreTests::capacity(covariates), threads, watch,
              treatment.empty() ? fit_features(screen) : fit_interactions(screen, treatment));
  } catch (const UnusableFeature& feature) {
    return py::int_(feature.column);
  }
  return results;
}

std::unique_ptr<NullRows> make_null_rows(const Model& model, py::handle settings, py::handle rows,
                                         int threads) {
  const Sample sample = read_sample(rows);
  const Specification specification = read_specification(model, settings, sample.x.cols + 1, sample);
  return run_released(threads,
                      [&](Team& team) { return std::make_unique<NullRows>(specification, sample, team); });
}

py::dict test_by_carriers(const NullRows& null, const py::array& columns, double missing_code,
                          py::handle testing, int threads, py::handle watch) {
  CarrierScreen screen{
      .null = null, .features = {}, .missing_code = missing_code, .report = {}, .evidence = {}};
  py::dict results;
  prepare(screen, columns, testing, results);
  const Table& features = screen.features.table;
  if (!null.usable || features.rows != null.x.rows()) throw py::value_error("an array has the wrong length");
  screen.tested = add_result<bool>(results, "tested", {features.cols});
  screen.means = add_result<double>(results, "mean", {features.cols});
  screen.missing = add_result<std::int32_t>(results, "n_missing", {features.cols});
  run_batch(features.cols, carrier_grain(features), threads, watch, test_carriers(screen));
  return results;
}

const Area area("screen", [](py::module_& module) {
  module.def("null_fit", &null_fit);
  module.def("features", &features);
  py::class_<NullRows>(module, "NullRows", py::module_local())
      .def(py::init(&make_null_rows))
      .def_readonly("usable", &NullRows::usable)
      .def("test", &test_by_carriers);
});

}  // namespace
}  // namespace raphson::bindings::screen
