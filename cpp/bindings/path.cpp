// Penalised paths, and the scores of their held-out rows.
#include "regression/path/path.hpp"

#include <string>

#include "batch/folds.hpp"
#include "bindings/batch.hpp"
#include "bindings/regression.hpp"
#include "regression/glm/loss.hpp"
#include "survival/competing/loss.hpp"
#include "survival/concordance.hpp"
#include "survival/cox/loss.hpp"
#include "survival/sample.hpp"

namespace raphson::bindings::path {
namespace {

using raphson::path::Columns;
using raphson::path::LossModel;
using raphson::path::Options;
using raphson::path::Path;
using PathPoint = raphson::path::Point;

Columns read_columns(py::handle x) {
  Columns read;
  read.dense = table(x.attr("dense"_key));
  read.places = view<std::int32_t>(x.attr("places"_key));
  read.starts = view<std::int64_t>(x.attr("starts"_key), read.cols() + 1);
  read.cell_rows = view<std::int32_t>(x.attr("rows"_key), read.starts.back());
  read.values = view<double>(x.attr("values"_key), read.starts.back());
  const py::array dense = x.attr("dense"_key);
  if ((dense.flags() & py::array::f_style) == 0) throw py::value_error("expected contiguous columns");
  read.dense.row_stride = dense.itemsize();
  return read;
}

Options read_path_options(py::handle options, Index cols) {
  const auto factors = view<double>(options.attr("factors"_key));
  return {.l1_ratio = options.attr("l1_ratio"_key).cast<double>(),
          .factors = factors,
          .groups = view_codes(options.attr("groups"_key), cols, std::ssize(factors)),
          .standardize = options.attr("standardize"_key).cast<bool>(),
          .lambdas = view<double>(options.attr("lambdas"_key)),
          .relative = options.attr("relative"_key).cast<bool>(),
          .tolerance = options.attr("tol"_key).cast<double>()};
}

py::dict to_path_record(const Path& path) {
  const auto column = [&](double PathPoint::* field) {
    return to_array(
        Vector(Vector::NullaryExpr(std::ssize(path.points), [&](Index k) { return path.points[k].*field; })));
  };
  std::vector<std::int64_t> starts{0};
  std::vector<std::int32_t> columns;
  std::vector<double> coef;
  for (const PathPoint& point : path.points) {
    columns.insert(columns.end(), point.columns.begin(), point.columns.end());
    coef.insert(coef.end(), point.coef.begin(), point.coef.end());
    starts.push_back(std::ssize(coef));
  }
  return record({{"lambdas"_key, column(&PathPoint::lambda)},
                 {"intercept"_key, column(&PathPoint::intercept)},
                 {"deviance"_key, column(&PathPoint::deviance)},
                 {"residuals"_key, column(&PathPoint::residual)},
                 {"starts"_key, to_array<std::int64_t>(starts)},
                 {"columns"_key, to_array<std::int32_t>(columns)},
                 {"values"_key, to_array<double>(coef)},
                 {"null_deviance"_key, path.null_deviance},
                 {"evaluations"_key, path.evaluations}});
}

double concordant_part(const Sample& rows, std::span<const double> risks, Team& team) {
  std::vector<double> influence(risks.size());
  const Concordance pairs = concordance(survival_rows(rows), {risks, {}, {}, {}}, influence, team);
  return (pairs.concordant + pairs.tied / 2) / (pairs.concordant + pairs.tied + pairs.discordant);
}

Sample read_path_rows(py::handle rows, const Columns& columns) {
  const Sample sample = read_sample(rows);
  if (sample.size() != columns.rows()) throw py::value_error("an array has the wrong length");
  return sample;
}

py::dict solve(const LossModel& model, py::handle x, py::handle rows, py::handle settings, int threads) {
  const Columns columns = read_columns(x);
  const Sample sample = read_path_rows(rows, columns);
  const Options options = read_path_options(settings, columns.cols());
  return to_path_record(run_released(
      threads, [&](Team& team) { return solve_path(columns, model, sample, options, {}, team); }));
}

// `job` is Python's. `at_once` folds run at a time, and share the threads.
py::dict solve_folds(const LossModel& model, py::handle job, Index first, Index count, int at_once,
                     int threads, py::handle watch) {
  const Columns columns = read_columns(job.attr("x"_key));
  const Sample sample = read_path_rows(job.attr("sample"_key), columns);
  const Options options = read_path_options(job.attr("settings"_key), columns.cols());
  const py::object ranked = job.attr("ranking"_key);
  const Sample ranking = ranked.is_none() ? Sample() : read_path_rows(ranked, columns);
  py::dict results;
  const std::vector<Index> shape{count, std::ssize(options.lambdas)};
  const batch::Folds folds{.x = columns,
                           .model = model,
                           .sample = sample,
                           .options = options,
                           .codes = view<std::int32_t>(job.attr("codes"_key), columns.rows()),
                           .first = first,
                           .ranking = ranked.is_none() ? nullptr : &ranking,
                           .concordance = concordant_part,
                           .threads = threads / at_once,
                           .scores = add_result<double>(results, "scores", shape),
                           .residuals = add_result<double>(results, "residuals", shape)};
  run_batch(count, 1, at_once, watch, [&](Team& alone) { return batch::fold_worker(folds, alone); });
  return results;
}

void copy_columns(const py::array& from, py::handle rows, py::array to, int threads) {
  if (to.nbytes() != from.nbytes() || (to.flags() & py::array::f_style) == 0)
    throw py::value_error("expected contiguous columns");
  const Table cells = table(from);
  const Positions order = view_codes(rows, cells.rows, cells.rows);
  auto* out = static_cast<std::byte*>(to.mutable_data());
  run_released(threads, [&](Team& team) { raphson::path::copy_by_columns(cells, order, out, team); });
}

py::tuple compress_columns(py::handle row_starts, py::handle row_columns, py::handle row_values,
                           py::handle rows, Index cols) {
  const auto starts = view<std::int64_t>(row_starts);
  const Index count = starts.back();
  const Positions columns = view_codes(row_columns, count, cols);
  const auto values = view<double>(row_values, count);
  const Positions order = view_codes(rows, std::ssize(starts) - 1, std::ssize(starts) - 1);
  py::array_t<std::int64_t> new_starts(cols + 1);
  py::array_t<std::int32_t> new_rows(count);
  py::array_t<double> new_values(std::ssize(values));
  const auto span = [](auto& array) { return std::span(array.mutable_data(), array.size()); };
  raphson::path::compress_by_columns(starts, columns, values, order, span(new_starts), span(new_rows),
                                     span(new_values));
  return py::make_tuple(new_starts, new_rows, new_values);
}

const Area area("path", [](py::module_& module) {
  const py::class_<LossModel> loss(module, "Loss", py::module_local());
  module.def("cox", [](int ties) { return raphson::cox::loss_model(static_cast<raphson::cox::Ties>(ties)); });
  module.def("fine_gray", &raphson::competing::fine_gray_loss);
  module.def("glm", [](const std::string& family, const std::string& link, double shape) {
    return raphson::glm::loss_model(raphson::glm::family_named(family, link), shape);
  });
  module.def("solve", solve);
  module.def("solve_folds", solve_folds);
  module.def("copy_columns", copy_columns);
  module.def("compress_columns", compress_columns);
});

}  // namespace
}  // namespace raphson::bindings::path
