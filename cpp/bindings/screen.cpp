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

// The sum of the slopes' squares over the sum of the informations: about 1 if the model holds.
double find_dispersion(const Sample& sample, const Vector& slopes, const Vector& informations) {
  double squares = 0;
  for (Index row = 0; row < sample.size(); ++row) {
    if (sample.weight(row) > 0) squares += slopes[row] / sample.weight(row) * slopes[row];
  }
  return squares / informations.sum();
}

py::dict null_fit(const Model& model, py::handle settings, py::handle rows, Index added, bool with_rows,
                  int threads) {
  const Sample sample = read_sample(rows);
  const Specification specification = read_specification(model, settings, sample.x.cols + added, sample);
  double dispersion = kNaN;
  Vector slopes, informations;
  const Estimate estimate = run_released(threads, [&](Team& team) {
    Regression regression(specification, team);
    regression.assign(sample);
    const Estimate& null = regression.fit();
    if (with_rows && std::isfinite(null.loglik)) {
      regression.predictor_derivatives(null.x, slopes, informations);
      dispersion = find_dispersion(sample, slopes, informations);
    }
    return null;
  });
  return record({{"estimate"_key, to_record(estimate)},
                 {"dispersion"_key, dispersion},
                 {"informations"_key, to_array(informations)}});
}

Features read_features(const py::array& columns, py::handle kept, Index rows) {
  const Table cells = table(columns);
  if (kept.is_none() && cells.rows != rows) throw py::value_error("an array has the wrong length");
  return {.table = cells, .rows = view_codes(kept, rows, cells.rows)};
}

// Reads what both kinds of screen take from Python's Testing, and gives them the arrays of `results`.
template <class AnyScreen>
void prepare(AnyScreen& screen, Index count, py::handle testing, py::dict& results) {
  screen.features.missing = static_cast<Missing>(testing.attr("missing"_key).cast<int>());
  screen.saddlepoint = testing.attr("saddlepoint"_key).cast<bool>();
  screen.dispersion = testing.attr("dispersion"_key).cast<double>();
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
  screen.sample = read_sample(sample);
  screen.features = read_features(columns, kept, screen.sample.size());
  prepare(screen, screen.features.table.cols, testing, results);
  const Index rows = screen.sample.size(), covariates = screen.sample.x.cols,
              count = screen.features.table.cols;
  const auto treatment = view<double>(testing.attr("treatment"_key), rows);
  screen.specification =
      read_specification(model, settings, covariates + 1 + !treatment.empty(), screen.sample);
  screen.null = read_estimate(null, screen.specification.parameters(covariates));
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

py::dict describe(py::handle rows, const py::array& columns, py::handle kept) {
  const Sample sample = read_sample(rows);
  const Features features = read_features(columns, kept, sample.size());
  py::dict results;
  auto* means = add_result<double>(results, "mean", {features.table.cols});
  auto* missing = add_result<std::int32_t>(results, "n_missing", {features.table.cols});
  run_released(1, [&](Team& team) {
    Vector values(sample.size());
    for (Index feature = 0; feature < features.table.cols; ++feature) {
      team.poll();
      features.copy(feature, sample, values.data());
      const Presence presence = find_presence(values.data(), sample);
      means[feature] = presence.mean;
      missing[feature] = presence.missing;
    }
  });
  return results;
}

py::array spaced_probes(Index rows) {
  const Departures::Probes probes = Departures::spaced_probes(rows);
  return py::array_t<std::int32_t>(probes.size(), probes.data());
}

Departures make_departures(Index rows, double missing_code, py::handle given) {
  Departures::Probes probes = Departures::spaced_probes(rows);
  std::ranges::copy(view_codes(given, std::ssize(probes), rows), probes.begin());
  return {rows, missing_code, probes};
}

void append_dense(Departures& departures, const py::array& columns) {
  const Table cells = table(columns);
  if (cells.rows != departures.rows()) throw py::value_error("an array has the wrong length");
  const WithoutGil released;
  for (Index col = 0; col < cells.cols; ++col) departures.append(cells, col);
}

void append_sparse(Departures& departures, const py::array& positions, const py::array& values) {
  const auto rows = view<std::uint32_t>(positions);
  const auto calls = view<std::int8_t>(values, std::ssize(rows));
  const WithoutGil released;
  if (std::ranges::adjacent_find(rows, std::greater_equal()) != rows.end() ||
      (!rows.empty() && rows.back() >= departures.rows()))
    throw std::invalid_argument("the file is damaged: a variant's samples are out of order");
  departures.append(rows, calls.data());
}

std::unique_ptr<NullRows> make_null_rows(const Model& model, py::handle settings, py::handle rows,
                                         py::handle null, py::handle kept, Index height, int threads) {
  const Sample sample = read_sample(rows);
  const Specification specification = read_specification(model, settings, sample.x.cols + 1, sample);
  const Estimate estimate = read_estimate(null, specification.parameters(sample.x.cols));
  const Positions places = view_codes(kept, sample.size(), height);
  if (kept.is_none() && height != sample.size()) throw py::value_error("an array has the wrong length");
  return run_released(threads, [&](Team& team) {
    return std::make_unique<NullRows>(specification, sample, estimate, places, height, team);
  });
}

py::dict test_by_carriers(const NullRows& null, py::handle columns, py::handle testing, int threads,
                          py::handle watch) {
  CarrierScreen screen{.null = null, .features = {}, .report = {}, .evidence = {}};
  Table& shape = screen.features.table;
  if (py::isinstance<Departures>(columns)) {
    screen.departures = columns.cast<const Departures*>();
    shape = {.rows = screen.departures->rows(), .cols = screen.departures->cols()};
  } else {
    shape = table(py::reinterpret_borrow<py::array>(columns));
  }
  if (!null.usable || shape.rows != null.height) throw py::value_error("an array has the wrong length");
  py::dict results;
  prepare(screen, shape.cols, testing, results);
  screen.tested = add_result<bool>(results, "tested", {shape.cols});
  screen.means = add_result<double>(results, "mean", {shape.cols});
  screen.missing = add_result<std::int32_t>(results, "n_missing", {shape.cols});
  run_batch(shape.cols, 2 * Departures::kMostColumns, threads, watch, test_carriers(screen));
  return results;
}

const Area area("screen", [](py::module_& module) {
  module.def("null_fit", &null_fit);
  module.def("features", &features);
  module.def("describe", &describe);
  py::class_<Departures>(module, "Departures", py::module_local())
      .def(py::init(&make_departures))
      .def_static("spaced_probes", &spaced_probes)
      .def("__len__", &Departures::cols)
      .def("is_full", &Departures::is_full)
      .def("clear", &Departures::clear)
      .def("append", &append_dense)
      .def("append_sparse", &append_sparse);
  py::class_<NullRows>(module, "NullRows", py::module_local())
      .def(py::init(&make_null_rows))
      .def_readonly("usable", &NullRows::usable)
      .def("test", &test_by_carriers);
});

}  // namespace
}  // namespace raphson::bindings::screen
