#include "bindings/regression_batch.hpp"

#include <numeric>

#include "batch/many.hpp"
#include "regression/effective_clusters.hpp"

namespace raphson::bindings::regression_batch {

using namespace raphson::batch;

Specification read_specification(const Model& model, py::handle given, Index cols, const Sample& sample) {
  Specification read{.model = &model,
                     .robust = static_cast<Robust>(given.attr("robust"_key).cast<int>()),
                     .options = {},
                     .strata = sample.strata};
  read.options = read_options(given.attr("options"_key), read.parameters(cols));
  return read;
}

Estimate read_estimate(py::handle given, Index parameters) {
  Estimate estimate;
  estimate.outcome = static_cast<Outcome>(given.attr("outcome"_key).cast<int>());
  estimate.x = to_vector(view<double>(given.attr("x"_key), parameters));
  estimate.loglik = given.attr("loglik"_key).cast<double>();
  for (const py::handle j : given.attr("aliased"_key)) {
    estimate.aliased.push_back(j.cast<Index>());
    if (j.cast<Index>() < 0 || j.cast<Index>() >= parameters) throw py::value_error("malformed estimate");
  }
  return estimate;
}

Report make_report(py::dict& results, Index count, Index width, bool with_cov) {
  return {.width = width,
          .params = add_result<double>(results, "params", {count, width}),
          .variances = add_result<double>(results, "variances", {count, width}),
          .cov = with_cov ? add_result<double>(results, "cov", {count, width, width}) : nullptr,
          .loglik = add_result<double>(results, "loglik", {count}),
          .loglik_null = add_result<double>(results, "loglik_null", {count}),
          .rows = add_result<std::int32_t>(results, "n", {count}),
          .events = add_result<std::int32_t>(results, "n_events", {count}),
          .iterations = add_result<std::int32_t>(results, "n_iter", {count}),
          .outcome = add_result<std::int8_t>(results, "outcome", {count})};
}

namespace {

// Positions in [0, count), or None.
Positions view_positions(py::handle positions, Index count) {
  const Index size = std::ssize(view<std::int32_t>(positions));
  return size == 0 ? Positions() : view_codes(positions, size, count);
}

// From Python's Partition, of items in [0, count).
Partition read_partition(py::handle parts, Index count, bool may_lack_order = false) {
  const py::object order = parts.attr("order"_key);
  const Partition partition{view_positions(order, count), view<std::int32_t>(parts.attr("bounds"_key))};
  const auto bounds = partition.bounds;
  if (bounds.empty() || !std::ranges::is_sorted(bounds) || bounds.front() < 0 ||
      bounds.back() > (may_lack_order && order.is_none() ? count : std::ssize(partition.order)))
    throw py::value_error("malformed groups");
  return partition;
}

// From Python's Resampling.
Resampling read_resampling(py::handle plan, Index rows) {
  Resampling read;
  read.seed = plan.attr("seed"_key).cast<std::uint64_t>();
  const py::object clusters = plan.attr("clusters"_key);
  if (!clusters.is_none()) read.clusters = read_partition(clusters, rows);
  read.pools = read_partition(plan.attr("pools"_key), clusters.is_none() ? rows : read.clusters.count());
  read.own = view<bool>(plan.attr("own"_key), rows);
  return read;
}

// A call that fits one model to many samples.
struct ManyCall : Many {
  ManyCall(const Model& model, py::handle settings, py::handle rows) {
    sample = read_sample(rows);
    specification = read_specification(model, settings, sample.x.cols, sample);
  }

  Index parameters() const { return specification.parameters(sample.x.cols); }

  py::dict run(Index count, Index rows_each, bool with_cov, int threads, py::handle watch,
               const WorkerFactory& workers) {
    py::dict results;
    report = make_report(results, count, parameters(), with_cov);
    run_batch(count, grain_for((rows_each + 32) * (sample.x.cols + 4)), threads, watch, workers);
    return results;
  }
};

py::dict groups(const Model& model, py::handle settings, py::handle sample, py::handle parts, bool with_cov,
                int threads, py::handle watch) {
  ManyCall call(model, settings, sample);
  const Partition partition = read_partition(parts, call.sample.x.rows, true);
  const Index rows_each = call.sample.x.rows / std::max<Index>(1, partition.count());
  return call.run(partition.count(), rows_each, with_cov, threads, watch, fit_groups(call, partition));
}

py::dict outcomes(const Model& model, py::handle settings, py::handle sample, py::handle responses,
                  Index count, bool with_cov, int threads, py::handle watch) {
  ManyCall call(model, settings, sample);
  const Index rows = call.sample.size();
  const Response columns = read_response(responses, count * rows);
  return call.run(count, rows, with_cov, threads, watch, fit_outcomes(call, columns));
}

py::dict replicates(const Model& model, py::handle settings, py::handle sample, py::handle original,
                    py::handle plan, Index first, Index count, int threads, py::handle watch) {
  ManyCall call(model, settings, sample);
  const Replicates drawn{.resampling = read_resampling(plan, call.sample.x.rows),
                         .first = first,
                         .original = read_estimate(original, call.parameters())};
  return call.run(count, call.sample.x.rows, false, threads, watch, fit_replicates(call, drawn));
}

py::array_t<std::int32_t> draw(py::handle plan, Index rows, Index replicate) {
  std::vector<std::int32_t> drawn, starts;
  read_resampling(plan, rows).draw(replicate, drawn, starts);
  return to_array(Positions(drawn));
}

py::dict count_clusters(py::handle rows, py::handle parts, const py::array& estimated, bool stratified) {
  const Sample sample = read_sample(rows);
  const Partition groups = read_partition(parts, sample.x.rows, true);
  const Index fits = groups.count(), cols = sample.x.cols;
  const auto marks = view<bool>(estimated, fits * cols);
  py::array_t<Index> clusters(fits);
  py::array_t<double> effective({fits, cols}), spent({fits, cols});
  Index* counts = clusters.mutable_data();
  Eigen::Map<RowMatrix> effective_rows(effective.mutable_data(), fits, cols),
      spent_rows(spent.mutable_data(), fits, cols);
  run_released(1, [&](Team& team) {
    Subset subset;
    std::vector<std::int32_t> consecutive;
    for (Index fit = 0; fit < fits; ++fit) {
      team.poll();
      consecutive.resize(groups.order.empty() ? groups.bounds[fit + 1] - groups.bounds[fit] : 0);
      std::iota(consecutive.begin(), consecutive.end(), groups.bounds[fit]);
      const Sample& own = subset.assign(sample, groups.order.empty() ? Positions(consecutive) : groups[fit]);
      const EffectiveClusters found =
          effective_clusters(own, marks.subspan(fit * cols, cols), stratified, team);
      counts[fit] = own.cluster.empty() ? own.x.rows : own.clusters;
      effective_rows.row(fit) = found.count;
      spent_rows.row(fit) = found.spent;
    }
  });
  return record({{"clusters"_key, clusters}, {"effective"_key, effective}, {"spent"_key, spent}});
}

py::dict partition(const py::array& codes, Index count) {
  const auto values = view<std::int32_t>(codes);
  if (count < 0) throw py::value_error("malformed groups");
  py::array_t<std::int32_t> order(std::ssize(values)), bounds(count + 1);
  sort_by_code(values, {order.mutable_data(), values.size()}, std::span(bounds.mutable_data(), count + 1));
  return record({{"order"_key, order}, {"bounds"_key, bounds}});
}

const Area area("regression_batch", [](py::module_& module) {
  module.def("groups", &groups);
  module.def("outcomes", &outcomes);
  module.def("replicates", &replicates);
  module.def("draw", &draw);
  module.def("count_clusters", &count_clusters);
  module.def("partition", &partition);
});

}  // namespace
}  // namespace raphson::bindings::regression_batch
