#include "bindings/regression.hpp"
#include "survival/concordance.hpp"
#include "survival/metrics/auc.hpp"
#include "survival/metrics/censoring.hpp"
#include "survival/sample.hpp"

namespace raphson::bindings::metrics {
namespace {

using raphson::metrics::Auc;
using raphson::metrics::Censoring;

py::dict count_pairs(py::handle sample, const py::array& risks, const py::array& influence, int threads) {
  const Sample read = read_sample(sample);
  const SurvivalRows rows = survival_rows(read);
  const PairedRows paired{.risks = view<double>(risks, rows.size()),
                          .as_event = read.response["as_event"],
                          .as_survivor = read.response["as_survivor"],
                          .cluster = read.cluster};
  const Index units = read.cluster.empty() ? rows.size() : read.clusters;
  const std::span out(cells(influence, units), units);
  const Concordance found =
      run_released(threads, [&](Team& team) { return concordance(rows, paired, out, team); });
  return record(
      {{"concordant"_key, found.concordant}, {"discordant"_key, found.discordant}, {"tied"_key, found.tied}});
}

Censoring estimate_censoring(py::handle sample, const py::array& cases, double unit, int threads) {
  const SurvivalRows rows = survival_rows(read_sample(sample));
  const auto marks = view<bool>(cases, rows.size());
  return run_released(threads, [&](Team& team) { return Censoring(rows, marks, unit, team); });
}

py::array weigh(const Censoring& censoring, double horizon) {
  py::array_t<double> weights(censoring.size());
  censoring.weigh(horizon, weights.mutable_data());
  return weights;
}

void add_estimation(const Censoring& censoring, double horizon, const py::array& terms) {
  censoring.add_estimation(horizon, cells(terms, censoring.size()));
}

void rank_risks(Auc& auc, const py::array& risks, int threads) {
  const auto values = view<double>(risks, auc.size());
  run_released(threads, [&](Team& team) { auc.rank(values, team); });
}

const Area area("metrics", [](py::module_& module) {
  module.def("count_pairs", &count_pairs);
  py::class_<Censoring>(module, "Censoring", py::module_local())
      .def(py::init(&estimate_censoring))
      .def("order", [](const Censoring& censoring) { return to_array(censoring.order()); })
      .def("inverses", [](const Censoring& censoring) { return to_array(censoring.inverses()); })
      .def("weigh", &weigh)
      .def("add_estimation", &add_estimation);
  py::class_<Auc>(module, "Auc", py::module_local())
      .def(py::init<Index>())
      .def("rank", &rank_risks)
      .def("evaluate",
           [](Auc& auc, const py::array& weights) { return auc.evaluate(cells(weights, auc.size())); });
});

}  // namespace
}  // namespace raphson::bindings::metrics
