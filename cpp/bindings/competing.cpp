#include "bindings/log_rank.hpp"
#include "bindings/regression.hpp"
#include "regression/row_scores.hpp"
#include "survival/competing/absolute_risk.hpp"
#include "survival/competing/gray.hpp"
#include "survival/competing/incidence.hpp"
#include "survival/competing/likelihood.hpp"
#include "survival/competing/model.hpp"
#include "survival/sample.hpp"

namespace raphson::bindings::competing {
namespace {

using namespace raphson::competing;  // NOLINT

// The curves and Gray's test.

std::unique_ptr<History> make_history(py::handle sample, const py::array& codes, int threads) {
  const SurvivalRows rows = survival_rows(read_sample(sample));
  const Positions causes = view_codes(codes, rows.size(), INT32_MAX);
  auto history = std::make_unique<History>();
  run_released(threads, [&](Team& team) { history->assign(rows, causes, team); });
  return history;
}

template <Buffer<double> LifeTable::* kColumn>
py::array copy_of(const LifeTable& table) {
  return to_array<double>(table.*kColumn);
}

py::dict incidence(const LifeTable& table, std::int32_t cause, py::handle units, bool counted, int threads) {
  const History& history = table.history;
  const Units read{view_codes(units, history.rows(), history.rows()), counted};
  py::array_t<double> values(table.times.size()), variances(table.times.size());
  double* out[] = {values.mutable_data(), variances.mutable_data()};
  run_released(threads, [&](Team& team) { aalen_johansen(table, cause, read, out[0], out[1], team); });
  return record({{"values"_key, values}, {"variances"_key, variances}});
}

py::list gray(const History& history, const py::array& group, Index groups, const py::array& wanted,
              double rho) {
  const Positions codes = view_codes(group, history.rows(), groups), causes = view<std::int32_t>(wanted);
  const auto tests = run_released(static_cast<int>(causes.size()), [&](Team& team) {
    return gray_tests(history, codes, groups, causes, rho, team);
  });
  py::list found;
  for (const LogRank& test : tests) found.append(test_record(test));
  return found;
}

// A fitted Fine-Gray model.

// Runs work(likelihood, beta, team) for a model that has events.
void with_likelihood(const FineGrayModel& model, const py::array& coef, int threads,
                     const std::function<void(SubdistributionLikelihood&, const Vector&, Team&)>& work) {
  if (model.data().events == 0) throw py::value_error("the model has no events");
  const Vector beta = to_vector(view<double>(coef, model.size()));
  run_released(threads, [&](Team& team) {
    SubdistributionLikelihood likelihood(model.data(), team);
    work(likelihood, beta, team);
  });
}

py::dict risk_sets(const FineGrayModel& model, const py::array& coef, int threads) {
  const Data& data = model.data();
  Vector totals, shifts(data.strata.size()), expected = Vector::Zero(data.rows);
  Matrix means;
  std::vector<std::int32_t> bounds{0};
  with_likelihood(model, coef, threads, [&](auto& likelihood, const Vector& beta, Team& /*team*/) {
    const Risks& risks = likelihood.risks(beta);
    const RowBlock found = likelihood.means();
    means = RowMatrix::Map(found.data, found.rows, found.stride).leftCols(found.cols);
    totals = risks.totals;
    for (Index i = 0; i < data.active; ++i) expected[data.order[i]] = risks.expected[i];
    for (Index s = 0; s < shifts.size(); ++s) {
      shifts[s] = risks.shifts[s] + data.strata[s].offset;
      bounds.push_back(static_cast<std::int32_t>(data.strata[s].times.end));
    }
  });
  return record({{"times"_key, to_array<double>(data.times)},
                 {"bounds"_key, to_array<std::int32_t>(bounds)},
                 {"events"_key, to_array<double>(data.counts)},
                 {"totals"_key, to_array(totals)},
                 {"shifts"_key, to_array(shifts)},
                 {"centre"_key, to_array(data.x.centre())},
                 {"means"_key, to_array(means)},
                 {"expected"_key, to_array(expected)}});
}

// The score and information with a factor at each event time; and the rows' scores, unless `result` is None.
py::dict weigh_times(const FineGrayModel& model, const py::array& coef, const py::array& factors,
                     py::handle result, int threads) {
  const double* values = view<double>(factors, model.data().size()).data();
  double* out = result.is_none()
                    ? nullptr
                    : cells(py::reinterpret_borrow<py::array>(result), model.rows() * model.size());
  Point point;
  with_likelihood(model, coef, threads, [&](auto& likelihood, const Vector& beta, Team& team) {
    likelihood.weigh_times(values);
    point.x = beta;
    likelihood.evaluate(point, Order::hessian);
    if (out != nullptr) write_scores(likelihood.scores(beta, model.counted), {}, out, team);
  });
  return record(
      {{"score"_key, to_array(Vector(-point.gradient))}, {"information"_key, to_array(point.hessian)}});
}

// Adds to `result` each row's influence on the sum of the baseline's jumps times each column of `factors`.
void influences(const FineGrayModel& model, const py::array& coef, const py::array& factors,
                bool known_censoring, const py::array& result, int threads) {
  const Data& data = model.data();
  const Index cols = factors.shape(1), stride = padded(cols);
  const auto values = RowMatrix::Map(view<double>(factors, data.size() * cols).data(), data.size(), cols);
  double* out = cells(result, data.rows * cols);
  with_likelihood(model, coef, threads, [&](auto& likelihood, const Vector& beta, Team& team) {
    const Risks& risks = likelihood.risks(beta);
    RowMatrix m = RowMatrix::Zero(data.size(), stride);
    m.leftCols(cols) = -(values.array().colwise() / risks.totals.array());
    const Vector zeros = Vector::Zero(stride);
    const RowBlock x{zeros.data(), data.active, cols, 0}, means{m.data(), data.size(), cols, stride};
    Influences found(data, risks);
    write_scores(found.find(x, means, {model.counted, known_censoring}, team), {}, out, team);
  });
}

// Absolute risks. Python has built these tables itself, from checked rows.

RowBlock view_rows(py::handle table) {
  const auto array = py::reinterpret_borrow<py::array>(table);
  return {view<double>(table).data(), array.shape(0), array.shape(1), array.shape(1)};
}

Terms read_terms(py::handle terms) {
  return {view<std::int64_t>(terms.attr("starts"_key)), view<std::int32_t>(terms.attr("causes"_key)),
          view<double>(terms.attr("hazards"_key)), view<bool>(terms.attr("tied"_key))};
}

NewRows read_new_rows(py::handle rows) {
  return {view_rows(rows.attr("risks"_key)), rows.attr("cause"_key).cast<Index>(),
          rows.attr("first"_key).cast<Index>(), view<std::int64_t>(rows.attr("stops"_key)),
          view_rows(rows.attr("windows"_key))};
}

py::array risks(py::handle terms, py::handle new_rows, int threads) {
  const Terms read = read_terms(terms);
  const NewRows rows = read_new_rows(new_rows);
  py::array_t<double> values({rows.risks.rows, std::ssize(rows.stops)});
  double* out = values.mutable_data();
  run_released(threads, [&](Team& team) { absolute_risks(read, rows, out, team); });
  return values;
}

py::array variance_parts(py::handle terms, py::handle jackknife, Index first_unit, Index end_unit,
                         py::handle new_rows, int threads) {
  const Terms read = read_terms(terms);
  const NewRows rows = read_new_rows(new_rows);
  const TermInfluences found{.rates = view<double>(jackknife.attr("rates"_key)),
                             .products = view_rows(jackknife.attr("products"_key)),
                             .slopes = view_rows(jackknife.attr("slopes"_key)),
                             .covariances = view_rows(jackknife.attr("covariances"_key)),
                             .starts = view<std::int64_t>(jackknife.attr("starts"_key)),
                             .units = view<std::int64_t>(jackknife.attr("units"_key)),
                             .causes = view<std::int32_t>(jackknife.attr("causes"_key)),
                             .jumps = view<double>(jackknife.attr("jumps"_key)),
                             .before = view_rows(jackknife.attr("before"_key)),
                             .after = view_rows(jackknife.attr("after"_key))};
  py::array_t<double> parts({rows.risks.rows, std::ssize(rows.stops), found.parts()});
  double* out = parts.mutable_data();
  run_released(threads,
               [&](Team& team) { absolute_risks(read, found, {first_unit, end_unit}, rows, out, team); });
  return parts;
}

py::dict average(py::handle terms, py::handle new_rows, const py::array& shares, const py::array& times,
                 py::handle horizons, const py::array& by_term) {
  const Terms read = read_terms(terms);
  const NewRows rows = read_new_rows(new_rows);
  const Index count = rows.risks.rows, stops = std::ssize(rows.stops);
  py::array_t<double> values({count, stops}), slopes({count, stops, rows.risks.cols});
  const Averaging averaging{.shares = view<double>(shares, count),
                            .times = view<double>(times, std::ssize(read.starts) - 1),
                            .horizons = view<double>(horizons, stops),
                            .values = values.mutable_data(),
                            .by_term = cells(by_term, std::ssize(read.hazards) * stops),
                            .by_predictor = slopes.mutable_data()};
  run_released(1, [&](Team& team) { average_risks(read, rows, averaging, team); });
  return record({{"values"_key, values}, {"slopes"_key, slopes}});
}

const Area area("competing", [](py::module_& module) {
  py::class_<History>(module, "History", py::module_local())
      .def(py::init(&make_history))
      .def("gray_tests", &gray);
  py::class_<LifeTable>(module, "LifeTable", py::module_local())
      .def(py::init<const History&>(), py::keep_alive<1, 2>())
      .def("times", &copy_of<&LifeTable::times>)
      .def("events", &copy_of<&LifeTable::events>)
      .def("survivors", &copy_of<&LifeTable::survivors>)
      .def("bounds", [](const LifeTable& table) { return to_array<std::int32_t>(table.bounds); })
      .def("incidence", &incidence);
  py::class_<FineGrayModel, Model>(module, "FineGray", py::module_local())
      .def(py::init<bool, bool>())
      .def("risk_sets", &risk_sets)
      .def("weigh_times", &weigh_times)
      .def("influences", &influences);
  module.def("absolute_risks", &risks);
  module.def("variance_parts", &variance_parts);
  module.def("average_risks", &average);
});

}  // namespace
}  // namespace raphson::bindings::competing
