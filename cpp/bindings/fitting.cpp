#include "bindings/fitting.hpp"

#include <optional>

#include "bindings/model.hpp"
#include "bindings/tape.hpp"
#include "optimize/least_squares/least_squares.hpp"
#include "tape/curve_group.hpp"

namespace raphson::bindings::fitting {
namespace {

// Calls observe(x, cost, gradient).
class Watcher final : public Observer {
 public:
  explicit Watcher(py::handle observe) : observe_(observe) {}

  bool observe(const Point& point) override {
    const WithGil gil;
    const py::float_ cost(point.value);
    return call_python(observe_, to_python(point.x), cost, to_python(point.gradient)).ptr() == Py_True;
  }

 private:
  py::handle observe_;
};

// What every solve begins with.
struct Job {
  Job(py::handle x0, py::handle lower, py::handle upper, const py::dict& given, py::handle observe)
      : start(to_vector(view<double>(x0))),
        box{to_vector(view<double>(lower, start.size())), to_vector(view<double>(upper, start.size()))},
        settings(given),
        watcher(observe),
        watched(!observe.is_none()) {
    const Index sizes = settings.options.fixed_metric.size();
    if (sizes != 0 && sizes != start.size()) throw py::value_error("x_scale has the wrong length");
  }

  // Solves, and then calls `finish` unless the start was outside the domain.
  template <class Finish>
  Outcome run(SumOfSquares& squares, bool needs_gil, const Finish& finish) {
    squares.data.loss = settings.loss;
    squares.data.scale = settings.f_scale;
    const Index rows = squares.rows();
    if (settings.loss == Loss::custom) {
      rho = make_function(settings.rho, Shape::vector(rows), Shape::matrix(3, rows));
      if (!rho) throw py::value_error("a pickle does not hold a callable loss; fit the curve again");
      squares.data.custom = &custom.emplace(*rho, rows);
    }
    std::optional<WithoutGil> released;
    if (!needs_gil) released.emplace();
    const Outcome outcome = solver.solve(squares, box, start, settings.options, watched ? &watcher : nullptr);
    if (std::isfinite(solver.cost())) finish(outcome);
    return outcome;
  }

  // It is worth a mention only well above the rounding of the terms. Residuals that are all noise bound it.
  double noise(const SumOfSquares& squares) const {
    const double most = std::sqrt(2 * solver.cost() / static_cast<double>(squares.rows()));
    return squares.precision() > 100 * kEpsilon ? std::min(squares.noise(), most) : 0;
  }

  py::dict fields(Outcome outcome, const SumOfSquares& squares) {
    py::dict fields;
    fields["outcome"_key] = static_cast<int>(outcome);
    fields["x"_key] = to_python(solver.x());
    fields["cost"_key] = solver.cost();
    fields["grad"_key] = to_python(solver.centre().gradient);
    fields["nfev"_key] = squares.evaluations();
    fields["njev"_key] = squares.jacobians();
    fields["nit"_key] = solver.iterations();
    fields["verified"_key] = solver.verified();
    fields["noise"_key] = noise(squares);
    return fields;
  }

  Vector start;
  Box box;
  FitSettings settings;
  Watcher watcher;
  bool watched;
  std::unique_ptr<Function> rho;
  std::optional<CustomLoss> custom;
  LeastSquares solver;
};

py::dict solution(const Job& job, const SumOfSquares& squares, Outcome outcome,
                  const Uncertainty& uncertainty, Index calls) {
  return record({{"code"_key, static_cast<int>(outcome)},
                 {"params"_key, to_python(job.solver.x())},
                 {"cost"_key, job.solver.cost()},
                 {"inverse"_key, columns_to_python(uncertainty.inverse)},
                 {"rank"_key, uncertainty.rank},
                 {"unidentified"_key, to_tuple(uncertainty.unidentified)},
                 {"iterations"_key, job.solver.iterations()},
                 {"calls"_key, calls},
                 {"verified"_key, job.solver.verified()},
                 {"noise"_key, job.noise(squares)}});
}

// `counted` is null for a model that takes no differences.
py::dict fit(Job& job, Residuals& residuals, const Observations& data, bool needs_gil,
             const Counted* counted) {
  DenseSquares squares;
  squares.reset(residuals, job.start.size(), job.settings.linear_solver);
  squares.data = data;
  Uncertainty uncertainty;
  Outcome outcome{};
  try {
    outcome = job.run(squares, needs_gil, [&](Outcome /*ended*/) {
      squares.find_uncertainty(job.solver.centre(), job.box, uncertainty);
    });
  } catch (const OutOfEvaluations&) {
    outcome = Outcome::max_evaluations;
  }
  return solution(job, squares, outcome, uncertainty,
                  counted != nullptr ? counted->calls() : squares.evaluations());
}

py::dict fit_curve(py::handle model, const py::object& jac, const py::object& y, const py::object& weights,
                   const py::object& root, const py::object& p0, const py::object& lower,
                   const py::object& upper, const py::dict& settings, const py::object& observe) {
  const auto observed = view<double>(y);
  const Index rows = std::ssize(observed);
  const Observations data{observed.data(), view<double>(weights, rows).data()};
  Job job(p0, lower, upper, settings, observe);
  if (PyCapsule_CheckExact(model.ptr())) {
    if (job.settings.max_calls >= 0) job.settings.options.max_evaluations = job.settings.max_calls;
    return fit(job, *model.cast<py::capsule>().get_pointer<Residuals>(), data, false, nullptr);
  }
  ModelFunctions functions(model, jac, true, rows, job.start.size());
  Counted counted(&functions.values(), rows, false, job.settings.max_calls);
  FunctionResiduals residuals(counted, functions.jacobian(), job.box, rows,
                              view<double>(root, rows * rows).data());
  return fit(job, residuals, data, functions.needs_gil(), &counted);
}

py::dict solve_dense(py::handle fun, const py::object& jac, Index rows, const py::object& x0,
                     const py::object& lower, const py::object& upper, const py::dict& settings,
                     const py::object& observe) {
  Job job(x0, lower, upper, settings, observe);
  ModelFunctions functions(fun, jac, false, rows, job.start.size());
  const Index cols = job.start.size();
  FunctionResiduals residuals(functions.values(), functions.jacobian(), job.box, rows);
  DenseSquares squares;
  squares.reset(residuals, cols, job.settings.linear_solver);
  py::array_t<double> values(rows), jacobian({rows, cols});
  double *values_out = values.mutable_data(), *jacobian_out = jacobian.mutable_data();
  Uncertainty uncertainty;
  const Outcome outcome = job.run(squares, functions.needs_gil(), [&](Outcome /*ended*/) {
    job.solver.recentre();
    squares.find_uncertainty(job.solver.centre(), job.box, uncertainty);
    squares.write_jacobian(job.solver.centre(), jacobian_out);
    residuals.centre_values(values_out);
  });
  py::dict fields = job.fields(outcome, squares);
  fields["fun"_key] = values;
  fields["jac"_key] = jacobian;
  Matrix covariance;
  const Index freedom = rows - uncertainty.rank;
  uncertainty.covariance(freedom > 0 ? 2 * job.solver.cost() / static_cast<double>(freedom) : kInfinity,
                         covariance);
  fields["cov"_key] = columns_to_python(covariance);
  fields["unidentified"_key] = to_tuple(uncertainty.unidentified);
  return fields;
}

py::dict solve_sparse(py::handle fun, const py::object& jac, Index rows, const py::object& x0,
                      const py::object& lower, const py::object& upper, const py::dict& settings,
                      const py::object& observe, const py::object& sparsity) {
  Job job(x0, lower, upper, settings, observe);
  ModelFunctions functions(fun, jac, false, rows, job.start.size());
  SparseRows pattern;
  if (!sparsity.is_none()) PythonModel::read_sparse(sparsity, job.start.size(), pattern);
  SparseSquares squares(functions.values(), functions.sparse_jacobian(), std::move(pattern), job.box, rows);
  Vector inverse;
  std::vector<Index> unidentified;
  const Outcome outcome = job.run(squares, functions.needs_gil(), [&](Outcome /*ended*/) {
    job.solver.recentre();
    inverse = squares.inverse_diagonal(job.solver.centre());
    squares.find_unidentified(unidentified);
  });
  py::dict fields = job.fields(outcome, squares);
  fields["inverse_diagonal"_key] = to_python(inverse);
  fields["unidentified"_key] = to_tuple(unidentified);
  const SparseRows& jacobian = squares.jacobian();
  fields["fun"_key] = to_python(squares.values());
  fields["jac"_key] = record({{"starts"_key, to_array<int>(jacobian.starts)},
                              {"columns"_key, to_array<int>(jacobian.columns)},
                              {"values"_key, to_array<double>(jacobian.values)}});
  return fields;
}

py::dict fit_blocks(py::handle problem, const py::object& p0, const py::object& lower,
                    const py::object& upper, const py::dict& settings, const py::object& observe) {
  const auto size = [&](py::handle key) { return problem.attr(key).cast<Index>(); };
  const Blocks blocks{size("shared"_key), size("local"_key), size("groups"_key), size("points"_key)};
  const Index rows = blocks.rows(), width = blocks.width();
  Job job(p0, lower, upper, settings, observe);
  if (job.start.size() != blocks.parameters()) throw py::value_error("an array has the wrong length");
  const py::object model = problem.attr("model"_key), jac = problem.attr("jac"_key);
  std::unique_ptr<tape::BlockModel> compiled;
  std::optional<PythonModel> values, slopes;
  Function* jacobian = nullptr;
  if (PyCapsule_CheckExact(model.ptr())) {
    const tape::Tape& code = open_tape(model);
    if (code.parameters != width || code.outputs != width + 1) throw py::value_error("the tape is another's");
    const py::tuple inputs = problem.attr("inputs"_key);
    if (const auto spreads = view<double>(problem.attr("spreads"_key), blocks.groups * code.inputs);
        spreads.empty()) {
      compiled = std::make_unique<tape::CurveGroup>(
          code, blocks, inputs_of(inputs, code.inputs, blocks.points, blocks.groups),
          view<int>(problem.attr("order"_key), width));
    } else {
      compiled = std::make_unique<tape::ShiftedCurve>(
          code, blocks, inputs_of(inputs, blocks.local, blocks.groups), spreads);
    }
    jacobian = &compiled->jacobian();
  } else {
    values.emplace(model, false, rows, job.start.size());
    if (!jac.is_none()) jacobian = &slopes.emplace(jac, false, rows * width, job.start.size());
  }
  keep_freed_memory(8 * rows * width * Index{sizeof(double)});
  Counted counted(values ? static_cast<Function*>(&*values) : compiled.get(), rows, false,
                  job.settings.max_calls);
  BlockSquares squares(counted, jacobian, blocks, job.box);
  squares.data = {view<double>(problem.attr("y"_key), rows).data(),
                  view<double>(problem.attr("weights"_key), rows).data()};
  Uncertainty uncertainty;
  const Index reported = problem.attr("by_group"_key).cast<bool>() ? blocks.groups : 0;
  py::array_t<double> inverses({reported, width, width}), costs(reported);
  double *inverses_out = inverses.mutable_data(), *costs_out = costs.mutable_data();
  std::fill_n(inverses_out, inverses.size(), kNaN);
  std::fill_n(costs_out, costs.size(), kNaN);
  const Outcome outcome = job.run(squares, !compiled, [&](Outcome /*ended*/) {
    if (!squares.has_centre()) return;
    squares.find_uncertainty(job.solver.centre(), uncertainty);
    if (reported == 0) return;
    squares.write_inverses(inverses_out);
    squares.write_costs(costs_out);
  });
  py::dict fields = solution(job, squares, outcome, uncertainty, counted.calls());
  fields["inverses"_key] = inverses;
  fields["costs"_key] = costs;
  return fields;
}

py::object differentiate(py::handle model, Index rows, const py::object& at, const py::object& lower,
                         const py::object& upper) {
  Point point;
  point.x = to_vector(view<double>(at));
  const Index cols = point.x.size();
  const Box box{to_vector(view<double>(lower, cols)), to_vector(view<double>(upper, cols))};
  ModelFunctions functions(model, py::none(), true, rows, cols);
  FunctionResiduals residuals(functions.values(), nullptr, box, rows);
  DenseSquares squares;
  squares.reset(residuals, cols);
  LeastSquaresOptions options;
  options.central = true;
  squares.start(point, options);
  if (std::isfinite(point.value)) {
    squares.adopt(point);
    // The first differences have shown how long their steps should have been.
    if (squares.errors().maxCoeff() > 1e-8) squares.evaluate(point, Order::hessian);
  }
  py::array_t<double> jacobian({rows, cols});
  squares.write_jacobian(point, jacobian.mutable_data());
  return jacobian;
}

py::object whiten_vectors(const py::array& root, const py::array& vectors) {
  const Index rows = root.shape(0);
  const auto given = view<double>(vectors);
  if (rows == 0 || given.size() % rows != 0) throw py::value_error("an array has the wrong length");
  py::array_t<double> out(std::vector(vectors.shape(), vectors.shape() + vectors.ndim()), given.data());
  whiten(view<double>(root, rows * rows).data(), rows, out.mutable_data(), std::ssize(given) / rows);
  return out;
}

py::object evaluate_curve(py::handle model, Index rows, const py::object& params) {
  const auto x = view<double>(params);
  py::array_t<double> values(rows);
  ModelFunctions(model, py::none(), true, rows, std::ssize(x))
      .values()
      .call(x.data(), nullptr, values.mutable_data());
  return values;
}

py::object covariance(const py::array& inverse, double variance, const py::tuple& unidentified) {
  const Index n = inverse.shape(0);
  Uncertainty uncertainty;
  uncertainty.inverse = Eigen::Map<const Matrix>(view<double>(inverse, n * n).data(), n, n);
  for (const py::handle j : unidentified) {
    if (uncertainty.unidentified.emplace_back(j.cast<std::size_t>()) >= n) throw py::index_error();
  }
  Matrix out;
  uncertainty.covariance(variance, out);
  return columns_to_python(out);
}

py::object freeze(const double* values, Index size) {
  if (size == 0 || !all_finite(values, size)) return py::none();
  py::object frozen = to_python(values, Shape::vector(size));
  py::detail::array_proxy(frozen.ptr())->flags &= ~py::detail::npy_api::NPY_ARRAY_WRITEABLE_;
  return frozen;
}

// The common cases of reading an argument, at a tenth of the cost of NumPy's calls.
py::object frozen_vector(py::handle given) {
  if (PyList_CheckExact(given.ptr()) || PyTuple_CheckExact(given.ptr())) {
    Vector values(PySequence_Fast_GET_SIZE(given.ptr()));
    for (Index k = 0; k < values.size(); ++k) {
      PyObject* item = PySequence_Fast_GET_ITEM(given.ptr(), k);
      int overflow = 0;
      values[k] = PyFloat_Check(item) ? PyFloat_AS_DOUBLE(item)
                  : PyLong_CheckExact(item)
                      ? static_cast<double>(PyLong_AsLongLongAndOverflow(item, &overflow))
                      : kNaN;
      if (overflow != 0 || std::isnan(values[k])) return py::none();
    }
    return freeze(values.data(), values.size());
  }
  if (Py_TYPE(given.ptr()) != py::detail::npy_api::get().PyArray_Type_) return py::none();
  const auto* array = py::detail::array_proxy(given.ptr());
  const bool aligned = (array->flags & py::detail::npy_api::NPY_ARRAY_ALIGNED_) != 0;
  if (array->nd != 1 || !aligned || !py::array_t<double, py::array::c_style>::check_(given))
    return py::none();
  return freeze(reinterpret_cast<const double*>(array->data), array->dimensions[0]);
}

const Area area("fitting", [](py::module_& module) {
  module.def("fit_curve", &fit_curve);
  module.def("fit_blocks", &fit_blocks);
  module.def("solve_dense", &solve_dense);
  module.def("solve_sparse", &solve_sparse);
  module.def("differentiate", &differentiate);
  module.def("whiten", &whiten_vectors);
  module.def("evaluate_curve", &evaluate_curve);
  module.def("covariance", &covariance);
  module.def("frozen_vector", &frozen_vector);
});

}  // namespace
}  // namespace raphson::bindings::fitting
