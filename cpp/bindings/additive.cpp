#include "bindings/estimate.hpp"
#include "survival/additive/aalen.hpp"
#include "survival/additive/lin_ying.hpp"

namespace raphson::bindings::additive {
namespace {

using namespace raphson::additive;
using raphson::cox::Data;

py::array_t<double> new_matrix(Index rows, Index cols) { return py::array_t<double>({rows, cols}); }

py::tuple aalen(const py::array& x, const py::tuple& columns, double least_size, bool counts, double origin,
                const py::function& determine, int threads) {
  const Table covariates = table(x);
  const SurvivalRows rows = survival_rows(columns, covariates.rows);
  const Index width = covariates.cols + 1;
  auto data = std::make_unique<Data>();
  const EventTimes times = run_released(threads, [&](Team& team) {
    data->assign(covariates, rows, raphson::cox::Ties::breslow, team);
    return EventTimes(data->sets, rows);
  });
  auto jumps = new_matrix(data->sets.events, width);
  double* const first_jump = jumps.mutable_data();
  Increments increments = run_released(
      1, [&](Team& team) { return find_increments(*data, least_size, counts, first_jump, team); });
  const Span span(increments, times);
  if (span.places.begin > 0) origin = times.times[span.places.begin - 1];

  const Index count = span.places.size();
  const py::array all_times = to_array<double>(times.times), centre = to_array(data->x.centre());
  py::list stages;
  for (const auto& [place, left_out] : span.stages) stages.append(py::make_tuple(place, to_tuple(left_out)));
  const py::tuple found =
      determine(all_times[py::slice(span.places.begin, span.places.end, 1)], centre, stages);
  const auto firsts = view<std::int64_t>(found[0], width), stops = view<std::int64_t>(found[1], width);
  std::vector<Range> tested(width);
  for (Index j = 0; j < width; ++j) tested[j] = {firsts[j], stops[j]};

  auto cumulative = new_matrix(count, width), errors = new_matrix(count, width);
  py::array_t<double> central(count);
  py::array_t<std::int32_t> ends(count);
  const Functions out{cumulative.mutable_data(), errors.mutable_data(), central.mutable_data(),
                      ends.mutable_data()};
  const Tests tests = run_released(threads, [&](Team& team) {
    return accumulate(*data, times, span, origin, tested, increments, out, team);
  });
  const py::tuple functions = py::make_tuple(
      cumulative, errors, centre, jumps[py::slice(span.events.begin, span.events.end, 1)], ends, central);
  return py::make_tuple(std::move(data), all_times, span.places.begin, span.below_least, functions,
                        py::make_tuple(to_array(tests.sums), to_array(tests.cov), to_array(tests.exposures)));
}

py::tuple lin_ying(const py::array& x, const py::tuple& columns, int threads) {
  const Table covariates = table(x);
  const SurvivalRows rows = survival_rows(columns, covariates.rows);
  auto data = std::make_unique<Data>();
  Matrix bread;
  const Estimate estimate = run_released(
      threads, [&](Team& team) { return LinYing(covariates, rows, false, *data, team).fit(bread); });
  const py::array centre = to_array(data->x.centre());
  return py::make_tuple(std::move(data), to_tuple(estimate, {}), to_array(bread), centre);
}

py::tuple lin_ying_trace(const py::array& x, const py::tuple& columns, bool robust, int threads) {
  const Table covariates = table(x);
  const SurvivalRows rows = survival_rows(columns, covariates.rows);
  Data data;
  std::vector<std::int32_t> bounds;
  py::array_t<double> trace;
  run_released(threads, [&](Team& team) {
    LinYing model(covariates, rows, robust, data, team);
    bounds = model.bounds();
    double* out = nullptr;
    {
      const WithGil gil;
      trace = new_matrix(bounds.back(), 4 + 2 * covariates.cols);
      out = trace.mutable_data();
    }
    model.trace(bounds, out);
  });
  return py::make_tuple(to_array(data.x.centre()), to_array<std::int32_t>(bounds), trace);
}

const Area area("additive", [](py::module_& module) {
  module.def("aalen", &aalen);
  module.def("lin_ying", &lin_ying);
  module.def("lin_ying_trace", &lin_ying_trace);
});

}  // namespace
}  // namespace raphson::bindings::additive
