// The Model, and all that is done with one fit of it. Each kind of model binds only its constructor.
#include "bindings/regression.hpp"

#include "regression/centring.hpp"
#include "regression/fit.hpp"
#include "regression/row_scores.hpp"

namespace raphson::bindings {

Positions view_codes(py::handle codes, Index rows, Index count) {
  const auto values = view<std::int32_t>(codes, rows);
  std::uint32_t largest = 0;
  for (const std::int32_t code : values) largest = std::max(largest, static_cast<std::uint32_t>(code));
  if (count < 1 || largest >= count) throw py::value_error("a group's code is out of range");
  return values;
}

double* cells(const py::array& array, Index size) {
  view<double>(array, size);
  return static_cast<double*>(py::array(array).mutable_data());
}

Response read_response(py::handle sample, Index rows) {
  Response response{view<double>(sample.attr("y"_key), rows), view<bool>(sample.attr("event"_key), rows), {}};
  for (const auto& [name, values] : py::dict(sample.attr("further"_key))) {
    if (!values.is_none())
      response.further.push_back({name.cast<std::string_view>(), view<double>(values, rows)});
  }
  return response;
}

Sample read_sample(py::handle sample) {
  Sample read;
  const auto rows = static_cast<Index>(py::len(sample.attr("y"_key)));
  const py::object x = sample.attr("x"_key);
  read.x = x.is_none() ? Table{.rows = rows} : design(x);
  if (read.size() != rows) throw py::value_error("an array has the wrong length");
  read.response = read_response(sample, rows);
  read.weights = view<double>(sample.attr("weights"_key), rows);
  read.offset = view<double>(sample.attr("offset"_key), rows);
  read.strata = sample.attr("strata"_key).cast<Index>();
  read.stratum = view_codes(sample.attr("stratum"_key), rows, read.strata);
  read.clusters = sample.attr("clusters"_key).cast<Index>();
  read.cluster = view_codes(sample.attr("cluster"_key), rows, read.clusters);
  return read;
}

EstimationOptions read_options(py::handle options, Index parameters) {
  EstimationOptions read;
  read.method = static_cast<EstimationMethod>(options.attr("method"_key).cast<int>());
  read.limits.max_iterations = options.attr("max_iter"_key).cast<int>();
  read.limits.step_tolerance = options.attr("tol"_key).cast<double>();
  read.init = to_vector(view<double>(options.attr("init"_key), parameters));
  read.ridge = to_vector(view<double>(options.attr("ridge"_key), parameters));
  return read;
}

py::dict to_record(const Estimate& estimate, const Matrix& robust_cov) {
  const bool robust = robust_cov.size() > 0;
  const py::array naive_cov = to_array(estimate.cov);
  return record({{"outcome"_key, static_cast<int>(estimate.outcome)},
                 {"n_iter"_key, estimate.iterations},
                 {"x"_key, to_array(estimate.x)},
                 {"cov"_key, robust ? py::array(to_array(robust_cov)) : naive_cov},
                 {"naive_cov"_key, naive_cov},
                 {"robust"_key, robust},
                 {"loglik"_key, estimate.loglik},
                 {"loglik_start"_key, estimate.loglik_start},
                 {"score_start"_key, estimate.score_start},
                 {"aliased"_key, to_tuple(estimate.aliased)},
                 {"infinite"_key, to_tuple(estimate.infinite)}});
}

namespace regression {
namespace {

py::dict to_records(const Fit& found) {
  py::dict details;
  for (const auto& [name, value] : found.details) {
    const auto convert = []<class T>(const T& part) -> py::object {
      if constexpr (std::is_same_v<T, double>) {
        return py::float_(part);
      } else {
        return to_array(part);
      }
    };
    details[name] = std::visit(convert, value);
  }
  return record({{"estimate"_key, to_record(found.estimate, found.robust_cov)}, {"details"_key, details}});
}

void assign(Model& model, py::handle rows, int threads) {
  const Sample sample = read_sample(rows);
  run_released(threads, [&](Team& team) { model.assign(sample, team); });
}

py::dict fit(Model& model, py::handle rows, py::handle settings, bool robust, int threads) {
  const Sample sample = read_sample(rows);
  EstimationOptions options = read_options(settings, model.traits.parameters(sample.x.cols, sample.strata));
  return to_records(run_released(threads, [&](Team& team) {
    model.assign(sample, team);
    return raphson::fit(model, std::move(options), robust ? &sample : nullptr, team);
  }));
}

py::dict refit(const Model& model, py::handle settings, const py::sequence& held, int threads) {
  EstimationOptions options = read_options(settings, model.size());
  options.held.values = options.init;
  for (const py::handle& index : held) {
    const Index j = options.held.indices.emplace_back(index.cast<Index>());
    if (j < 0 || j >= options.init.size()) throw py::value_error("a held parameter is out of range");
  }
  const Fit found =
      run_released(threads, [&](Team& team) { return raphson::fit(model, options, nullptr, team); });
  return to_record(found.estimate);
}

void scores(const Model& model, const py::array& parameters, py::handle divisors, const py::array& result,
            int threads) {
  Vector x = to_vector(view<double>(parameters, model.size()));
  const auto weights = view<double>(divisors, model.rows());
  double* out = cells(result, model.rows() * model.size());
  if (model.sorted().events == 0) throw py::value_error("the model has no events");
  run_released(threads, [&](Team& team) {
    centre(model, x);
    write_scores(model.fitter(team)->scores(x), weights, out, team);
  });
}

py::tuple score_moments(const Model& model, const py::array& parameters, py::handle rows, double unit,
                        int threads) {
  const Sample sample = read_sample(rows);
  if (sample.size() != model.rows() || model.sorted().events == 0)
    throw py::value_error("the model has no such rows");
  Point point;
  point.x = to_vector(view<double>(parameters, model.size()));
  const Matrix cov = run_released(threads, [&](Team& team) {
    centre(model, point.x);
    const auto fitter = model.fitter(team);
    fitter->evaluate(point, Order::gradient);
    const Matrix bread = unit * Matrix::Identity(model.size(), model.size());
    return sandwich(bread, {}, fitter->scores(point.x), sample.cluster, sample.clusters, team);
  });
  return py::make_tuple(to_array(Vector(-unit * point.gradient)), to_array(cov));
}

py::array_t<double> covariates(const Model& model) {
  const Model::Sorted sorted = model.sorted();
  py::array_t<double> x({model.rows(), sorted.x.cols()});
  sorted.x.restore(sorted.order, Eigen::Map<RowMatrix>(x.mutable_data(), model.rows(), sorted.x.cols()));
  return x;
}

// The fields of a SparseMatrix, or None if the model's copy is dense.
py::object compact_covariates(const Model& model) {
  const Model::Sorted sorted = model.sorted();
  if (!sorted.x.is_compact()) return py::none();
  DesignCopy memory;
  const Design x = sorted.x.restore(sorted.order, model.rows(), memory);
  const auto copy = [](const auto* values, Index size) { return to_array(std::span(values, size)); };
  const Index count = x.starts[x.rows];
  py::array dense = copy(reinterpret_cast<const double*>(x.dense.data), x.rows * x.dense.cols);
  return py::make_tuple(x.cols, dense.reshape({x.rows, x.dense.cols}), to_array(x.dense_columns),
                        copy(x.starts, x.rows + 1), copy(x.columns, count), copy(x.values, count));
}

const Area area("regression", [](py::module_& module) {
  py::class_<Model::Traits>(module, "Traits", py::module_local())
      .def_readonly("intercepts", &Model::Traits::intercepts)
      .def_readonly("free_baselines", &Model::Traits::free_baselines)
      .def_readonly("models_clusters", &Model::Traits::models_clusters)
      .def_readonly("penalised", &Model::Traits::penalised);
  py::class_<Model>(module, "Model", py::module_local())
      .def_readonly("traits", &Model::traits)
      .def("assign", &assign)
      .def("fit", &fit)
      .def("refit", &refit)
      .def("scores", &scores)
      .def("centre", [](const Model& model) { return to_array(model.sorted().x.centre()); })
      .def("score_moments", &score_moments)
      .def("covariates", &covariates)
      .def("compact_covariates", &compact_covariates);
});

}  // namespace
}  // namespace regression
}  // namespace raphson::bindings
