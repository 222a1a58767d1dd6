#include "bindings/log_rank.hpp"
#include "bindings/regression.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/predictor.hpp"
#include "survival/cox/fitted.hpp"
#include "survival/cox/model.hpp"
#include "survival/life_table.hpp"
#include "survival/sample.hpp"

namespace raphson::bindings::analysis {
namespace {

using raphson::cox::Data;
using raphson::cox::Fitted;

SurvivalRows own_rows(py::handle sample) { return survival_rows(read_sample(sample)); }

py::dict to_record(const EventTimes& times) {
  return record(
      {{"times"_key, to_array<double>(times.times)}, {"bounds"_key, to_array<std::int32_t>(times.bounds)}});
}

// These three read Python's Fitted.
const Data& data_of(py::handle model) {
  return model.attr("core"_key).cast<const raphson::cox::CoxModel&>().data();
}

SurvivalRows rows_of(py::handle model) {
  const SurvivalRows rows = own_rows(model.attr("sample"_key));
  if (rows.size() != data_of(model).rows) throw py::value_error("an array has the wrong length");
  return rows;
}

// Runs work(data, rows, beta, team) for a model that has events.
void with_model(py::handle model,
                const std::function<void(const Data&, const SurvivalRows&, const Vector&, Team&)>& work) {
  const Data& data = data_of(model);
  if (data.sets.events == 0) throw py::value_error("the model has no events");
  const SurvivalRows rows = rows_of(model);
  const Vector beta = to_vector(view<double>(model.attr("coef"_key), data.x.cols()));
  run_released(model.attr("threads"_key).cast<int>(), [&](Team& team) { work(data, rows, beta, team); });
}

Index count_event_times(const RiskSets& sets) {
  Index count = sets.events;
  for (const Run& run : sets.runs) count -= run.tied ? run.size() - 1 : 0;
  return count;
}

py::dict cox_times(py::handle model) { return to_record(EventTimes(data_of(model).sets, rows_of(model))); }

py::dict cox_baseline(py::handle model, bool with_means) {
  const Data& data = data_of(model);
  const Index count = count_event_times(data.sets);
  py::array_t<double> log_hazards(count), variances(count), means({count, with_means ? data.x.cols() : 0});
  double* out[] = {log_hazards.mutable_data(), variances.mutable_data(),
                   with_means ? means.mutable_data() : nullptr};
  with_model(model, [&](auto&... parts) { Fitted(parts...).baseline(out[0], out[1], out[2]); });
  return record({{"centre"_key, to_array(data.x.centre())},
                 {"offset"_key, data.sets.offset_centre},
                 {"log_hazards"_key, log_hazards},
                 {"variances"_key, variances},
                 {"means"_key, means}});
}

void cox_hazard_means(py::handle model, const py::array& indices, const py::array& result) {
  const auto wanted = view<Index>(indices);
  double* out = cells(result, std::ssize(wanted) * data_of(model).x.cols());
  with_model(model, [&](auto& data, auto& rows, auto& beta, Team& team) {
    Team alone(1, [&] { team.poll(); });
    Fitted(data, rows, beta, alone).hazard_means(wanted, out);
  });
}

void cox_predictors(py::handle model, const py::array& result) {
  double* out = cells(result, data_of(model).rows);
  with_model(model, [&](auto& data, auto& rows, auto& beta, Team& team) {
    predictors(data, rows, beta, out, team);
  });
}

void cox_log_expected(py::handle model, const py::array& result) {
  double* out = cells(result, data_of(model).rows);
  with_model(model, [&](auto& data, auto& rows, auto& beta, Team& team) {
    log_expected(data, rows, beta, out, team);
  });
}

void cox_schoenfeld(py::handle model, const py::array& result) {
  const auto events = std::ranges::count(rows_of(model).event, true);
  double* out = cells(result, events * data_of(model).x.cols());
  with_model(model, [&](auto&... parts) { Fitted(parts...).schoenfeld(out); });
}

py::dict cox_trend(py::handle model, const py::array& g) {
  const auto values = view<double>(g, count_event_times(data_of(model).sets));
  raphson::cox::Trend trend;
  with_model(model, [&](auto&... parts) { trend = Fitted(parts...).trend(values); });
  return record({{"score"_key, to_array(trend.score)},
                 {"plain"_key, to_array(trend.information[0])},
                 {"cross"_key, to_array(trend.information[1])},
                 {"square"_key, to_array(trend.information[2])}});
}

void cox_trend_scores(py::handle model, const py::array& g, const py::array& result) {
  const Data& data = data_of(model);
  const auto values = view<double>(g, count_event_times(data.sets));
  double* out = cells(result, data.rows * data.x.cols());
  with_model(model, [&](auto&... parts) { Fitted(parts...).trend_scores(values, out); });
}

py::array predictor(py::handle x, const py::array& centre, const py::array& coef, int threads) {
  const Design covariates = design(x);
  const auto middle = view<double>(centre, covariates.cols), factors = view<double>(coef, covariates.cols);
  py::array_t<double> result(covariates.rows);
  double* out = result.mutable_data();
  run_released(threads, [&](Team& team) { linear_predictor(covariates, middle, factors, out, team); });
  return result;
}

void transform(const py::array& rows, const py::array& matrix, const py::array& shift, int threads) {
  const Index count = rows.shape(0), cols = rows.shape(1);
  double* values = cells(rows, count * cols);
  const auto factors = view<double>(matrix, cols * cols), start = view<double>(shift, cols);
  run_released(threads, [&](Team& team) { transform_rows(values, count, factors.data(), start, team); });
}

py::dict life_table(py::handle sample, int threads) {
  const SurvivalRows rows = own_rows(sample);
  RiskSets sets;
  run_released(threads, [&](Team& team) { sets.assign(rows, 0, team); });
  const EventTimes times(sets, rows);
  py::array_t<double> events(times.size()), survivors(times.size());
  count_risk_sets(sets, times, events.mutable_data(), survivors.mutable_data());
  return record({{"indices"_key, to_record(times)}, {"events"_key, events}, {"survivors"_key, survivors}});
}

py::array follow_up_ends(py::handle sample) {
  const SurvivalRows rows = own_rows(sample);
  std::vector<double> ends(rows.strata, -kInfinity);
  for (Index row = 0; row < rows.size(); ++row) {
    double& end = ends[rows.stratum.empty() ? 0 : rows.stratum[row]];
    if (rows.time[row] > end && rows.weight(row) > 0) end = rows.time[row];
  }
  return to_array<double>(ends);
}

py::dict log_rank_test(py::handle sample, const py::array& group, Index groups, double rho, double gamma,
                       int threads) {
  const SurvivalRows rows = own_rows(sample);
  const auto codes = view_codes(group, rows.size(), groups);
  const LogRank test =
      run_released(threads, [&](Team& team) { return log_rank(rows, codes, groups, rho, gamma, team); });
  return test_record(test);
}

py::dict quadratic_form(const py::array& vector, const py::array& matrix, const py::list& indices,
                        double tolerance) {
  const auto values = view<double>(vector);
  const Index size = std::ssize(values);
  const Eigen::Map<const Matrix> whole(view<double>(matrix, size * size).data(), size, size);
  std::vector<Index> chosen;
  for (const py::handle index : indices) {
    chosen.push_back(index.cast<Index>());
    if (chosen.back() < 0 || chosen.back() >= size) throw py::value_error("an index is out of range");
  }
  const Matrix part = whole(chosen, chosen);
  const Vector own = to_vector(values)(chosen);
  Vector solution = own;
  Matrix inverse(part.rows(), part.rows());
  Cholesky cholesky;
  cholesky.factor(part, tolerance);
  cholesky.solve(solution);
  cholesky.invert(inverse);
  return record({{"value"_key, own.dot(solution)},
                 {"rank"_key, part.rows() - std::ssize(cholesky.dropped())},
                 {"inverse"_key, to_array(inverse)},
                 {"inflation"_key, inverse.diagonal().dot(part.diagonal())}});
}

const Area area("analysis", [](py::module_& module) {
  module.def("cox_times", &cox_times);
  module.def("cox_baseline", &cox_baseline);
  module.def("cox_hazard_means", &cox_hazard_means);
  module.def("cox_predictors", &cox_predictors);
  module.def("cox_log_expected", &cox_log_expected);
  module.def("cox_schoenfeld", &cox_schoenfeld);
  module.def("cox_trend", &cox_trend);
  module.def("cox_trend_scores", &cox_trend_scores);
  module.def("predictor", &predictor);
  module.def("transform", &transform);
  module.def("life_table", &life_table);
  module.def("follow_up_ends", &follow_up_ends);
  module.def("log_rank", &log_rank_test);
  module.def("quadratic_form", &quadratic_form);
});

}  // namespace
}  // namespace raphson::bindings::analysis
