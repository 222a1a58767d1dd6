#include "bindings/regression.hpp"
#include "survival/additive/aalen.hpp"
#include "survival/additive/lin_ying.hpp"
#include "survival/additive/model.hpp"
#include "survival/cox/model.hpp"
#include "survival/sample.hpp"

namespace raphson::bindings::additive {
namespace {

using namespace raphson::additive;
using raphson::cox::Data;

py::array_t<double> new_matrix(Index rows, Index cols) { return py::array_t<double>({rows, cols}); }

py::dict aalen(py::handle given, double least_size, bool counts, double origin, const py::function& determine,
               int threads) {
  const Sample sample = read_sample(given);
  const SurvivalRows rows = survival_rows(sample);
  const Index width = sample.x.cols + 1;
  auto model = std::make_unique<raphson::cox::CoxModel>(raphson::cox::Ties::breslow, false);
  const Data& data = model->data();
  const EventTimes times = run_released(threads, [&](Team& team) {
    model->assign(sample, team);
    return EventTimes(data.sets, rows);
  });
  auto jumps = new_matrix(data.sets.events, width);
  double* const first_jump = jumps.mutable_data();
  Increments increments = run_released(
      1, [&](Team& team) { return find_increments(data, least_size, counts, first_jump, team); });
  const Span span(increments, times);
  if (span.times.begin > 0) origin = times.times[span.times.begin - 1];

  const Index count = span.times.size();
  const py::array all_times = to_array<double>(times.times), centre = to_array(data.x.centre());
  py::list stages;
  for (const auto& [first, left_out] : span.stages) {
    stages.append(record({{"first"_key, first}, {"left_out"_key, to_tuple(left_out)}}));
  }
  const py::dict found = determine(all_times[py::slice(span.times.begin, span.times.end, 1)], centre, stages);
  const auto firsts = view<std::int64_t>(found["firsts"_key], width),
             stops = view<std::int64_t>(found["stops"_key], width);
  std::vector<Range> tested(width);
  for (Index j = 0; j < width; ++j) tested[j] = {firsts[j], stops[j]};

  auto cumulative = new_matrix(count, width), errors = new_matrix(count, width);
  py::array_t<double> central(count);
  py::array_t<std::int32_t> ends(count);
  const Functions out{cumulative.mutable_data(), errors.mutable_data(), central.mutable_data(),
                      ends.mutable_data()};
  const Tests tests = run_released(threads, [&](Team& team) {
    return accumulate(data, times, span, origin, tested, increments, out, team);
  });
  return record({{"core"_key, std::move(model)},
                 {"times"_key, all_times},
                 {"first"_key, span.times.begin},
                 {"below_least"_key, span.below_least},
                 {"cumulative"_key, cumulative},
                 {"errors"_key, errors},
                 {"centre"_key, centre},
                 {"jumps"_key, py::object(jumps[py::slice(span.events.begin, span.events.end, 1)])},
                 {"ends"_key, ends},
                 {"central"_key, central},
                 {"sums"_key, to_array(tests.sums)},
                 {"cov"_key, to_array(tests.cov)},
                 {"exposures"_key, to_array(tests.exposures)}});
}

py::dict lin_ying_trace(py::handle given, bool robust, int threads) {
  const Sample sample = read_sample(given);
  const SurvivalRows rows = survival_rows(sample);
  Data data;
  std::vector<std::int32_t> bounds;
  py::array_t<double> trace;
  run_released(threads, [&](Team& team) {
    LinYing model(sample.x, rows, robust, data, team);
    bounds = model.bounds();
    double* out = nullptr;
    {
      const WithGil gil;
      trace = new_matrix(bounds.back(), 4 + 2 * sample.x.cols);
      out = trace.mutable_data();
    }
    model.trace(bounds, out);
  });
  return record({{"centre"_key, to_array(data.x.centre())},
                 {"bounds"_key, to_array<std::int32_t>(bounds)},
                 {"trace"_key, trace}});
}

const Area area("additive", [](py::module_& module) {
  module.def("aalen", &aalen);
  py::class_<LinYingModel, Model>(module, "LinYing", py::module_local()).def(py::init<>());
  module.def("lin_ying_trace", &lin_ying_trace);
});

}  // namespace
}  // namespace raphson::bindings::additive
