#include <array>
#include <optional>

#include "bindings/model.hpp"
#include "bindings/settings.hpp"
#include "linalg/column_block.hpp"
#include "optimize/constrained/solve.hpp"
#include "optimize/root.hpp"
#include "optimize/sparse_newton.hpp"

namespace raphson::bindings::optimize {
namespace {

// L-BFGS's memory is large and seldom read, so it stays in a capsule until `read_pairs` is asked for it.
using Pairs = std::array<std::vector<Vector>, 2>;

py::capsule keep(std::vector<Vector> steps, std::vector<Vector> changes) {
  return {new Pairs{std::move(steps), std::move(changes)},
          [](void* pairs) { delete static_cast<Pairs*>(pairs); }};
}

py::list read_pairs(const py::capsule& kept) {
  py::list vectors;
  for (const auto& side : *kept.get_pointer<Pairs>()) {
    for (const Vector& vector : side) vectors.append(to_python(vector));
  }
  return vectors;
}

Matrix rows_as_columns(py::handle array, Index rows, Index cols) {
  return Eigen::Map<const Matrix>(view<double>(array, rows * cols).data(), cols, rows);
}

// `settings` holds what differs from the defaults.
MinimizeOptions read_options(const py::dict& settings, Index n) {
  MinimizeOptions options;
  Tolerances& tests = options.tolerances;
  for (const auto& [key, value] : settings) {
    const Setting read(key, value);
    if (read.name == "inverse_hessian") options.inverse_hessian = rows_as_columns(value, n, n);
    if (read.name == "simplex") options.simplex = rows_as_columns(value, n + 1, n);
    read("method", options.method);
    read("max_iterations", options.max_iterations);
    read("tolerance", options.tolerance);
    read("return_hessian", options.return_hessian);
    read("value_absolute", tests.value_absolute);
    read("value_relative", tests.value_relative);
    read("gradient_absolute", tests.gradient_absolute);
    read("gradient_relative", tests.gradient_relative);
    read("step_absolute", tests.step_absolute);
    read("step_relative", tests.step_relative);
    read("maximize", options.problem.maximize);
    read("max_evaluations", options.problem.max_evaluations);
    read("central", options.problem.central);
    read("absolute_step", options.problem.absolute_step);
    read("relative_step", options.problem.relative_step);
    read("step_multiples", options.problem.step_multiples);
    read("damping", options.damping);
    read("sufficient", options.sufficient);
    read("flatness", options.flatness);
    read("max_trials", options.max_trials);
    read("mending", options.mending);
    read("lu", options.lu);
    read("gamma", options.gamma);
    read("adaptive", options.adaptive);
    read("radius", options.radius);
    read("max_radius", options.max_radius);
    read("acceptance", options.acceptance);
    read("memory", options.memory);
  }
  return options;
}

// Calls observe(x, value, gradient or None), with the caller's sign.
class PythonObserver final : public Observer {
 public:
  PythonObserver(py::handle observe, double sign) : observe_(observe), sign_(sign) {}

  bool observe(const Point& point) override {
    const WithGil gil;
    const py::object gradient =
        point.known >= Order::gradient ? to_python(sign_ * point.gradient) : py::none();
    return call_python(observe_, to_python(point.x), py::float_(sign_ * point.value), gradient).ptr() ==
           Py_True;
  }

 private:
  py::handle observe_;
  double sign_;
};

// The arguments of Python's InverseHessian.
py::object operator_fields(const py::object& pairs, const Vector& metric, double theta) {
  return record({{"pairs"_key, pairs}, {"metric"_key, to_python(metric)}, {"theta"_key, theta}});
}

void write_result(Minimum& found, const MinimizeOptions& options, const py::dict& result) {
  Point& point = found.point;
  // L-BFGS's estimate is an operator, to which Python gives the sign.
  const bool limited = options.method == Method::lbfgs;
  if (options.problem.maximize) {
    point.value = -point.value;
    point.gradient *= -1;
    point.hessian *= -1;
    found.simplex_values *= -1;
    if (!limited) found.inverse_hessian *= -1;
  }
  result["x"_key] = to_python(point.x);
  result["fun"_key] = point.value;
  if (point.known >= Order::gradient) result["jac"_key] = to_python(point.gradient);
  if (point.known == Order::hessian) result["hess"_key] = columns_to_python(point.hessian);
  if (found.inverse_hessian.size() > 0) {
    const py::object matrix = columns_to_python(found.inverse_hessian);
    result["hess_inv"_key] = limited ? operator_fields(matrix, Vector::Ones(point.x.size()), 1) : matrix;
  } else if (found.metric.size() > 0) {
    const py::capsule pairs = keep(std::move(found.steps), std::move(found.changes));
    result["hess_inv"_key] = operator_fields(pairs, found.metric, found.theta);
  }
  if (found.simplex.size() > 0) {
    result["final_simplex"_key] =
        py::make_tuple(columns_to_python(found.simplex), to_python(found.simplex_values));
  }
  result["verified"_key] = found.verified;
  result["noise"_key] = found.noise;
  if (options.return_hessian) result["kink"_key] = found.kink;
  result["unidentified"_key] = to_tuple(found.unidentified);
  result["nit"_key] = found.iterations;
  result["nfev"_key] = found.values;
  result["njev"_key] = found.gradients;
  result["nhev"_key] = found.hessians;
}

py::dict run_minimize(py::handle fun, py::handle jac, py::handle hess, bool sparse, py::handle hessp,
                      py::handle x0, py::handle lower, py::handle upper, const py::dict& settings,
                      py::handle observe, const py::dict& result) {
  const Vector start = to_vector(view<double>(x0));
  const Index n = start.size();
  const Box box{to_vector(view<double>(lower, n)), to_vector(view<double>(upper, n))};
  const MinimizeOptions options = read_options(settings, n);

  const Shape vector = Shape::vector(n);
  const bool fused = jac.ptr() == Py_True;
  const auto value = make_function(fun, vector, fused ? vector : Shape::scalar(), fused);
  const auto gradient = fused ? nullptr : make_function(jac, vector, vector);
  PythonObserver observer(observe, options.problem.maximize ? -1 : 1);
  Observer* watching = observe.is_none() ? nullptr : &observer;

  Minimum found;
  if (sparse) {
    PythonModel hessian(hess, false, n, n);
    const Functions functions{.value = value.get(), .gradient = gradient.get(), .fused = fused};
    found = minimize_sparse(functions, hessian, box, start, options, watching);
  } else {
    const auto hessian = make_function(hess, vector, Shape::matrix(n, n));
    const auto product = make_function(hessp, vector, vector);
    std::optional<WithoutGil> released;
    if (is_native(fun)) released.emplace();
    found = minimize({value.get(), gradient.get(), hessian.get(), product.get(), fused}, box, start, options,
                     watching);
  }
  write_result(found, options, result);
  return record({{"outcome"_key, static_cast<int>(found.outcome)}, {"interrupted"_key, found.interrupted}});
}

// `blocks` holds the Blocks of constraints.py, whose rows have the limits `low` and `high`.
py::dict run_constrained(py::handle fun, py::handle jac, py::handle hess, const py::list& blocks,
                         py::handle low, py::handle high, double allowed, py::handle x0, py::handle lower,
                         py::handle upper, const py::dict& settings, py::handle observe,
                         const py::dict& result) {
  const Vector start = to_vector(view<double>(x0));
  const Index n = start.size();
  const Box box{to_vector(view<double>(lower, n)), to_vector(view<double>(upper, n))};
  const MinimizeOptions options = read_options(settings, n);

  const Shape vector = Shape::vector(n);
  std::vector<std::unique_ptr<Function>> owned;
  bool native = true;
  const auto own = [&](py::handle spec, Shape output, bool fused = false) {
    native &= spec.is_none() || is_native(spec);
    return owned.emplace_back(make_function(spec, vector, output, fused)).get();
  };
  const bool fused = jac.ptr() == Py_True;
  const Functions functions{.value = own(fun, fused ? vector : Shape::scalar(), fused),
                            .gradient = fused ? nullptr : own(jac, vector),
                            .hessian = own(hess, Shape::matrix(n, n)),
                            .fused = fused};
  std::vector<constrained::Block> parts;
  Index count = 0;
  for (const py::handle block : blocks) {
    const auto rows = block.attr("rows"_key).cast<Index>();
    const bool scalar = block.attr("scalar"_key).cast<bool>();
    const py::object matrix = block.attr("matrix"_key);
    parts.push_back(
        {rows, own(block.attr("fun"_key), scalar ? Shape::scalar() : Shape::vector(rows)),
         own(block.attr("jac"_key), block.attr("flat"_key).cast<bool>() ? vector : Shape::matrix(rows, n)),
         matrix.is_none() ? Matrix() : rows_as_columns(matrix, rows, n)});
    count += rows;
  }
  constrained::Constraints constraints(std::move(parts), to_vector(view<double>(low, count)),
                                       to_vector(view<double>(high, count)), box);
  PythonObserver observer(observe, options.problem.maximize ? -1 : 1);
  Observer* watching = observe.is_none() ? nullptr : &observer;

  std::optional<WithoutGil> released;
  if (native) released.emplace();
  constrained::Solution found =
      constrained::solve(functions, constraints, box, start, options, allowed, watching);
  released.reset();
  write_result(found.minimum, options, result);
  return record({{"outcome"_key, static_cast<int>(found.minimum.outcome)},
                 {"interrupted"_key, found.minimum.interrupted},
                 {"values"_key, to_python(found.values)},
                 {"violation"_key, constraints.excess(found.values).lpNorm<Eigen::Infinity>()},
                 {"multipliers"_key, to_python(found.multipliers)}});
}

py::dict run_root(py::handle f, py::handle fprime, py::handle fprime2, py::handle search) {
  const auto value = make_function(f, {}, {}), slope = make_function(fprime, {}, {});
  const auto curvature = make_function(fprime2, {}, {});
  const auto number = [&](py::handle key) { return search.attr(key).cast<double>(); };
  const RootTask task{.value = value.get(),
                      .slope = slope.get(),
                      .curvature = curvature.get(),
                      .method = static_cast<RootMethod>(search.attr("method"_key).cast<int>()),
                      .low = number("low"_key),
                      .high = number("high"_key),
                      .first = number("x0"_key),
                      .second = number("x1"_key),
                      .absolute = number("xtol"_key),
                      .relative = number("rtol"_key),
                      .max_iterations = search.attr("maxiter"_key).cast<int>()};
  std::optional<WithoutGil> released;
  if (is_native(f)) released.emplace();
  const Root root = find_root(task);
  released.reset();
  return record({{"outcome"_key, static_cast<int>(root.outcome)},
                 {"root"_key, root.x},
                 {"fun"_key, root.value},
                 {"iterations"_key, root.iterations},
                 {"calls"_key, root.calls}});
}

py::dict open_capsule(const py::capsule& capsule) {
  const auto address = [](void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
  const char* name = capsule.name();
  return record({{"pointer"_key, address(capsule.get_pointer())},
                 {"context"_key, address(PyCapsule_GetContext(capsule.ptr()))},
                 {"name"_key, std::string_view(name == nullptr ? "" : name)}});
}

bool is_all_finite(py::handle array) {
  const auto values = view<double>(array);
  return all_finite(values.data(), std::ssize(values));
}

const Area area("optimize", [](py::module_& module) {
  module.def("minimize", &run_minimize);
  module.def("minimize_constrained", &run_constrained);
  module.def("find_root", &run_root);
  module.def("read_pairs", &read_pairs);
  module.def("all_finite", &is_all_finite);
  module.def("open_capsule", &open_capsule);
});

}  // namespace
}  // namespace raphson::bindings::optimize
