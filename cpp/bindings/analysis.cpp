#include "bindings/estimate.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/predictor.hpp"
#include "linalg/row_scores.hpp"
#include "special/distributions.hpp"
#include "survival/concordance.hpp"
#include "survival/cox/fitted.hpp"
#include "survival/cox/likelihood.hpp"
#include "survival/life_table.hpp"
#include "survival/log_rank.hpp"
#include "survival/parametric/centring.hpp"

namespace raphson::bindings::analysis {
namespace {

using raphson::cox::Data;
using raphson::cox::Fitted;

// The core writes its results straight into arrays that NumPy has allocated.
double* cells(const py::array& array, Index size) {
  view<double>(array, size);
  return static_cast<double*>(py::array(array).mutable_data());
}

SurvivalRows own_rows(const py::tuple& columns) { return survival_rows(columns, py::len(columns[0])); }

py::tuple to_tuple(const EventTimes& times) {
  return py::make_tuple(to_array<double>(times.times), to_array<std::int32_t>(times.bounds));
}

const Data& data_of(const py::tuple& model) {
  const auto* data = model[0].cast<const Data*>();
  if (data == nullptr) throw py::type_error("the model has no data");
  return *data;
}

// Runs work(data, rows, beta, team) for a model that has events.
void with_model(const py::tuple& model,
                const std::function<void(const Data&, const SurvivalRows&, const Vector&, Team&)>& work) {
  const Data& data = data_of(model);
  if (data.sets.events == 0) throw py::value_error("the model has no events");
  const SurvivalRows rows = survival_rows(model[1], data.rows);
  const Vector beta = to_vector(view<double>(model[2], data.x.cols()));
  run_released(model[3].cast<int>(), [&](Team& team) { work(data, rows, beta, team); });
}

Index count_event_times(const RiskSets& sets) {
  Index count = sets.events;
  for (const Run& run : sets.runs) count -= run.tied ? run.size() - 1 : 0;
  return count;
}

py::tuple cox_times(const py::tuple& model) {
  const Data& data = data_of(model);
  return to_tuple(EventTimes(data.sets, survival_rows(model[1], data.rows)));
}

py::tuple cox_baseline(const py::tuple& model) {
  const Data& data = data_of(model);
  const Index count = count_event_times(data.sets);
  py::array_t<double> log_hazards(count), variances(count), means({count, data.x.cols()});
  double* out[] = {log_hazards.mutable_data(), variances.mutable_data(), means.mutable_data()};
  with_model(model, [&](auto&... parts) { Fitted(parts...).baseline(out[0], out[1], out[2]); });
  return py::make_tuple(to_array(data.x.centre()), data.sets.offset_centre, log_hazards, variances, means);
}

void cox_predictors(const py::tuple& model, const py::array& result) {
  double* out = cells(result, data_of(model).rows);
  with_model(model, [&](auto& data, auto& rows, auto& beta, Team& team) {
    predictors(data, rows, beta, out, team);
  });
}

void cox_log_expected(const py::tuple& model, const py::array& result) {
  double* out = cells(result, data_of(model).rows);
  with_model(model, [&](auto& data, auto& rows, auto& beta, Team& team) {
    log_expected(data, rows, beta, out, team);
  });
}

void cox_scores(const py::tuple& model, bool weighted, const py::array& result) {
  double* out = cells(result, data_of(model).rows * data_of(model).x.cols());
  with_model(model, [&](auto& data, auto& rows, auto& beta, Team& team) {
    raphson::cox::PartialLikelihood likelihood(data, team);
    write_scores(likelihood.scores(beta), weighted ? std::span<const double>() : rows.weights, out, team);
  });
}

void cox_schoenfeld(const py::tuple& model, const py::array& result) {
  const auto events = std::ranges::count(own_rows(model[1]).event, true);
  double* out = cells(result, events * data_of(model).x.cols());
  with_model(model, [&](auto&... parts) { Fitted(parts...).schoenfeld(out); });
}

py::tuple cox_trend(const py::tuple& model, const py::array& g) {
  const auto values = view<double>(g, count_event_times(data_of(model).sets));
  raphson::cox::Trend trend;
  with_model(model, [&](auto&... parts) { trend = Fitted(parts...).trend(values); });
  return py::make_tuple(to_array(trend.score), to_array(trend.information[0]), to_array(trend.information[1]),
                        to_array(trend.information[2]));
}

void cox_trend_scores(const py::tuple& model, const py::array& g, const py::array& result) {
  const Data& data = data_of(model);
  const auto values = view<double>(g, count_event_times(data.sets));
  double* out = cells(result, data.rows * data.x.cols());
  with_model(model, [&](auto&... parts) { Fitted(parts...).trend_scores(values, out); });
}

// On centred columns.
void aft_scores(const parametric::Data& data, const std::string& dist, const py::array& parameters,
                py::handle divisors, const py::array& result, int threads) {
  const parametric::Model model = data.model(parametric::family_named(dist));
  Vector x = to_vector(view<double>(parameters, model.size()));
  const auto weights = view<double>(divisors, data.x.rows());
  double* out = cells(result, data.x.rows() * model.size());
  run_released(threads, [&](Team& team) {
    parametric::centre(model, x);
    parametric::RowTerms terms;
    terms.set(model, x);
    write_scores(terms.scores(), weights, out, team);
  });
}

py::array predictor(const py::array& x, const py::array& centre, const py::array& coef, int threads) {
  const Table covariates = table(x);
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

py::tuple count_pairs(const py::tuple& columns, const py::array& risks, py::handle cluster, Index clusters,
                      int threads) {
  const SurvivalRows rows = own_rows(columns);
  const auto values = view<double>(risks, rows.size());
  const auto codes = view_codes(cluster, rows.size(), clusters);
  const Concordance found =
      run_released(threads, [&](Team& team) { return concordance(rows, values, codes, clusters, team); });
  return py::make_tuple(found.concordant, found.discordant, found.tied, found.variance);
}

py::tuple life_table(const py::tuple& columns, int threads) {
  const SurvivalRows rows = own_rows(columns);
  RiskSets sets;
  run_released(threads, [&](Team& team) { sets.assign(rows, 0, team); });
  const EventTimes times(sets, rows);
  py::array_t<double> events(times.size()), survivors(times.size());
  count_risk_sets(sets, times, events.mutable_data(), survivors.mutable_data());
  return py::make_tuple(to_tuple(times), events, survivors);
}

py::array follow_up_ends(const py::tuple& columns) {
  const SurvivalRows rows = own_rows(columns);
  std::vector<double> ends(rows.strata, -kInfinity);
  for (Index row = 0; row < rows.size(); ++row) {
    double& end = ends[rows.stratum.empty() ? 0 : rows.stratum[row]];
    if (rows.time[row] > end && rows.weight(row) > 0) end = rows.time[row];
  }
  return to_array<double>(ends);
}

py::tuple log_rank_test(const py::tuple& columns, const py::array& group, Index groups, double rho,
                        double gamma, int threads) {
  const SurvivalRows rows = own_rows(columns);
  const auto codes = view_codes(group, rows.size(), groups);
  const LogRank test =
      run_released(threads, [&](Team& team) { return log_rank(rows, codes, groups, rho, gamma, team); });
  return py::make_tuple(test.statistic, test.df,
                        special::chi2_sf(test.statistic, static_cast<double>(test.df)),
                        to_array(test.observed), to_array(test.expected));
}

py::tuple quadratic_form(const py::array& vector, const py::array& matrix, const py::list& places,
                         double tolerance) {
  const auto values = view<double>(vector);
  const Index size = std::ssize(values);
  const Eigen::Map<const Matrix> whole(view<double>(matrix, size * size).data(), size, size);
  std::vector<Index> chosen;
  for (const py::handle place : places) {
    chosen.push_back(place.cast<Index>());
    if (chosen.back() < 0 || chosen.back() >= size) throw py::value_error("a place is out of range");
  }
  const Matrix part = whole(chosen, chosen);
  const Vector own = to_vector(values)(chosen);
  Vector solution = own;
  Matrix inverse(part.rows(), part.rows());
  Cholesky cholesky;
  cholesky.factor(part, tolerance);
  cholesky.solve(solution);
  cholesky.invert(inverse);
  return py::make_tuple(own.dot(solution), part.rows() - std::ssize(cholesky.dropped()), to_array(inverse),
                        inverse.diagonal().dot(part.diagonal()));
}

const Area area("analysis", [](py::module_& module) {
  module.def("cox_times", &cox_times);
  module.def("cox_baseline", &cox_baseline);
  module.def("cox_predictors", &cox_predictors);
  module.def("cox_log_expected", &cox_log_expected);
  module.def("cox_scores", &cox_scores);
  module.def("cox_schoenfeld", &cox_schoenfeld);
  module.def("cox_trend", &cox_trend);
  module.def("cox_trend_scores", &cox_trend_scores);
  module.def("aft_scores", &aft_scores);
  module.def("predictor", &predictor);
  module.def("transform", &transform);
  module.def("count_pairs", &count_pairs);
  module.def("life_table", &life_table);
  module.def("follow_up_ends", &follow_up_ends);
  module.def("log_rank", &log_rank_test);
  module.def("quadratic_form", &quadratic_form);
});

}  // namespace
}  // namespace raphson::bindings::analysis
