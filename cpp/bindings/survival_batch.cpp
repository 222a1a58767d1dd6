#include <numeric>
#include <string>

#include "batch/survival/effective_clusters.hpp"
#include "batch/survival/many.hpp"
#include "batch/survival/panel.hpp"
#include "batch/survival/screen.hpp"
#include "bindings/batch.hpp"
#include "bindings/estimate.hpp"

namespace raphson::bindings::survival_batch {
namespace {

using namespace raphson::batch;

// From a raphson.survival.refits.model.Sample, which the caller keeps alive.
Sample read_sample(const py::tuple& sample) {
  const Table x = table(sample[0].cast<py::array>());
  const auto clusters = sample[4].cast<Index>();
  return {.x = x,
          .rows = {survival_rows(sample[1].cast<py::tuple>(), x.rows), view<double>(sample[2], x.rows)},
          .cluster = view_codes(sample[3], x.rows, clusters),
          .clusters = clusters,
          .strata_origins = {}};
}

// From a raphson.survival.refits.model.Model, for a model with this many columns.
Specification read_model(const py::tuple& model, Index cols, const Sample& sample) {
  Specification read;
  if (!model[0].is_none()) read.family = &parametric::family_named(model[0].cast<std::string>());
  read.ties = static_cast<raphson::cox::Ties>(model[1].cast<int>());
  read.firth = model[3].cast<py::tuple>()[5].cast<bool>();
  read.robust = static_cast<Robust>(model[2].cast<int>());
  read.strata = sample.rows.strata;
  read.options = estimation_options(model[3].cast<py::tuple>(), read.parameters(cols, read.strata));
  return read;
}

// What a batch needs of a raphson.survival.estimate.Estimate.
Estimate read_estimate(const py::tuple& fields, Index parameters) {
  Estimate estimate;
  estimate.outcome = static_cast<Outcome>(fields[0].cast<int>());
  estimate.x = to_vector(view<double>(fields[2], parameters));
  estimate.loglik = fields[6].cast<double>();
  for (const py::handle j : fields[9]) {
    estimate.aliased.push_back(j.cast<Index>());
    if (j.cast<Index>() < 0 || j.cast<Index>() >= parameters) throw py::value_error("malformed estimate");
  }
  return estimate;
}

// Positions in [0, count), or None.
Positions view_positions(py::handle positions, Index count) {
  const Index size = std::ssize(view<std::int32_t>(positions));
  return size == 0 ? Positions() : view_codes(positions, size, count);
}

// From (order, bounds), of items in [0, count).
Partition read_partition(const py::tuple& parts, Index count, bool may_lack_order = false) {
  const Partition partition{view_positions(parts[0], count), view<std::int32_t>(parts[1])};
  const auto bounds = partition.bounds;
  if (bounds.empty() || !std::ranges::is_sorted(bounds) || bounds.front() < 0 ||
      bounds.back() > (may_lack_order && parts[0].is_none() ? count : std::ssize(partition.order)))
    throw py::value_error("malformed groups");
  return partition;
}

// From a raphson.survival.refits.resampling.Resampling.
Resampling read_resampling(const py::tuple& plan, Index rows) {
  Resampling read;
  read.seed = plan[0].cast<std::uint64_t>();
  if (!plan[2].is_none()) read.clusters = read_partition(plan[2].cast<py::tuple>(), rows);
  read.pools = read_partition(plan[1].cast<py::tuple>(), plan[2].is_none() ? rows : read.clusters.count());
  read.own = view<bool>(plan[3], rows);
  return read;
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

// A call that fits one model to many samples.
struct ManyCall : Many {
  ManyCall(const py::tuple& model, const py::tuple& rows) {
    sample = read_sample(rows);
    specification = read_model(model, sample.x.cols, sample);
  }

  Index parameters() const { return specification.parameters(sample.x.cols, specification.strata); }

  py::dict run(Index count, Index rows_each, bool with_cov, int threads, py::handle watch,
               const WorkerFactory& workers) {
    py::dict results;
    report = make_report(results, count, parameters(), with_cov);
    run_batch(count, grain_for((rows_each + 32) * (sample.x.cols + 4)), threads, watch, workers);
    return results;
  }
};

py::dict groups(const py::tuple& model, const py::tuple& sample, const py::tuple& parts, bool with_cov,
                int threads, py::handle watch) {
  ManyCall call(model, sample);
  const Partition partition = read_partition(parts, call.sample.x.rows, true);
  const Index rows_each = call.sample.x.rows / std::max<Index>(1, partition.count());
  return call.run(partition.count(), rows_each, with_cov, threads, watch, fit_groups(call, partition));
}

py::dict outcomes(const py::tuple& model, const py::tuple& sample, Index count, const py::array& time,
                  const py::array& event, py::handle entry, py::handle upper, bool with_cov, int threads,
                  py::handle watch) {
  ManyCall call(model, sample);
  const Index rows = call.sample.x.rows, cells = count * rows;
  const Outcomes columns{.time = view<double>(time, cells),
                         .entry = view<double>(entry, cells),
                         .upper = view<double>(upper, cells),
                         .event = view<bool>(event, cells)};
  return call.run(count, rows, with_cov, threads, watch, fit_outcomes(call, columns));
}

py::dict replicates(const py::tuple& model, const py::tuple& sample, const py::tuple& original,
                    const py::tuple& plan, Index first, Index count, int threads, py::handle watch) {
  ManyCall call(model, sample);
  const Replicates drawn{.resampling = read_resampling(plan, call.sample.x.rows),
                         .first = first,
                         .original = read_estimate(original, call.parameters())};
  return call.run(count, call.sample.x.rows, false, threads, watch, fit_replicates(call, drawn));
}

py::array_t<std::int32_t> draw(const py::tuple& plan, Index rows, Index replicate) {
  std::vector<std::int32_t> drawn, starts;
  read_resampling(plan, rows).draw(replicate, drawn, starts);
  return to_array(Positions(drawn));
}

py::tuple count_clusters(const py::tuple& rows, const py::tuple& parts, const py::array& estimated,
                         bool stratified) {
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
      const EffectiveClusters found = effective_clusters(own, marks.subspan(fit * cols, cols), stratified);
      counts[fit] = own.cluster.empty() ? own.x.rows : own.clusters;
      effective_rows.row(fit) = found.count;
      spent_rows.row(fit) = found.spent;
    }
  });
  return py::make_tuple(clusters, effective, spent);
}

py::tuple partition(const py::array& codes, Index count) {
  const auto values = view<std::int32_t>(codes);
  if (count < 0) throw py::value_error("malformed groups");
  py::array_t<std::int32_t> order(std::ssize(values)), bounds(count + 1);
  sort_by_code(values, {order.mutable_data(), values.size()}, std::span(bounds.mutable_data(), count + 1));
  return py::make_tuple(order, bounds);
}

py::tuple null_fit(const py::tuple& model, const py::tuple& rows, bool with_dispersion, int threads) {
  const Sample sample = read_sample(rows);
  const Specification specification = read_model(model, sample.x.cols + 1, sample);
  double dispersion = kNaN;
  const Estimate estimate = run_released(threads, [&](Team& team) {
    const auto regression = Regression::make(specification, team);
    regression->assign(sample);
    const Estimate& null = regression->fit();
    if (with_dispersion && std::isfinite(null.loglik)) dispersion = regression->dispersion(null.x);
    return null;
  });
  return py::make_tuple(to_tuple(estimate, Matrix()), dispersion);
}

py::object features(const py::tuple& model, const py::tuple& sample, const py::tuple& null,
                    const py::array& columns, py::handle kept, py::handle settings, int threads,
                    py::handle watch) {
  Screen screen;
  screen.sample = read_sample(sample);
  const Index covariates = screen.sample.x.cols;
  screen.specification = read_model(model, covariates + 1, screen.sample);
  screen.null = read_estimate(null, screen.specification.parameters(covariates, screen.specification.strata));
  screen.features = table(columns);
  screen.feature_rows = view_codes(kept, screen.sample.x.rows, screen.features.rows);
  if (kept.is_none() && screen.features.rows != screen.sample.x.rows)
    throw py::value_error("an array has the wrong length");
  screen.test = static_cast<Test>(settings.attr("test").cast<int>());
  screen.fits_features = settings.attr("fits_features").cast<bool>();
  screen.saddlepoint = settings.attr("saddlepoint").cast<bool>();
  screen.dispersion = settings.attr("dispersion").cast<double>();
  screen.drop_missing = settings.attr("drop_missing").cast<bool>();
  py::dict results;
  const Index count = screen.features.cols;
  screen.report = make_report(results, count, 1, false);
  screen.evidence = {.z = add_result<double>(results, "z", {count}),
                     .p = add_result<double>(results, "p", {count}),
                     .log10_p = add_result<double>(results, "log10_p", {count}),
                     .carriers = add_result<std::int32_t>(results, "n_carriers", {count}),
                     .carrier_events = add_result<std::int32_t>(results, "n_carrier_events", {count})};
  try {
    run_batch(count, Panel::capacity(covariates), threads, watch, fit_features(screen));
  } catch (const UnusableFeature& feature) {
    return py::int_(feature.column);
  }
  return results;
}

const Area area("survival_batch", [](py::module_& module) {
  module.def("groups", &groups);
  module.def("outcomes", &outcomes);
  module.def("replicates", &replicates);
  module.def("draw", &draw);
  module.def("count_clusters", &count_clusters);
  module.def("partition", &partition);
  module.def("null_fit", &null_fit);
  module.def("features", &features);
});

}  // namespace
}  // namespace raphson::bindings::survival_batch
