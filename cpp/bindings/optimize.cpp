#include <array>
#include <optional>

#include "bindings/model.hpp"
#include "bindings/settings.hpp"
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
    const py::gil_scoped_acquire gil;
    const py::object gradient =
        point.known >= Order::gradient ? to_python(sign_ * point.gradient) : py::none();
    return observe_(to_python(point.x), sign_ * point.value, gradient).ptr() == Py_True;
  }

 private:
  py::handle observe_;
  double sign_;
};

py::tuple run_minimize(const py::object& fun, const py::object& jac, const py::object& hess,
                       const py::object& hessp, const py::object& x0, const py::object& lower,
                       const py::object& upper, const py::dict& settings, const py::object& observe) {
  const Vector start = to_vector(view<double>(x0));
  const Index n = start.size();
  const Box box{to_vector(view<double>(lower, n)), to_vector(view<double>(upper, n))};
  const MinimizeOptions options = read_options(settings, n);
  const double sign = options.problem.maximize ? -1 : 1;

  const Shape vector = Shape::vector(n);
  const bool fused = jac.ptr() == Py_True;
  const auto value = make_function(fun, vector, fused ? vector : Shape::scalar(), fused);
  const auto gradient = fused ? nullptr : make_function(jac, vector, vector);
  const auto hessian = make_function(hess, vector, Shape::matrix(n, n));
  const auto product = make_function(hessp, vector, vector);
  PythonObserver observer(observe, sign);

  std::optional<py::gil_scoped_release> released;
  Observer* watching = observe.is_none() ? nullptr : &observer;
  Minimum found;
  if (settings.contains("sparse")) {
    PythonModel sparse(hess, false, n, n);
    const Functions functions{.value = value.get(), .gradient = gradient.get(), .fused = fused};
    found = minimize_sparse(functions, sparse, box, start, options, watching);
  } else {
    if (is_native(fun)) released.emplace();
    found = minimize({value.get(), gradient.get(), hessian.get(), product.get(), fused}, box, start, options,
                     watching);
  }
  released.reset();

  const Point& point = found.point;
  py::dict fields;
  fields["x"] = to_python(point.x);
  fields["fun"] = sign * point.value;
  if (point.known >= Order::gradient) fields["jac"] = to_python(sign * point.gradient);
  if (point.known == Order::hessian) fields["hess"] = columns_to_python(sign * point.hessian);
  if (found.inverse_hessian.size() > 0 && options.method == Method::lbfgs) {
    fields["hess_inv"] =
        py::make_tuple(columns_to_python(found.inverse_hessian), to_python(Vector::Ones(n)), 1);
  } else if (found.inverse_hessian.size() > 0) {
    fields["hess_inv"] = columns_to_python(sign * found.inverse_hessian);
  } else if (found.metric.size() > 0) {
    fields["hess_inv"] = py::make_tuple(keep(std::move(found.steps), std::move(found.changes)),
                                        to_python(found.metric), found.theta);
  }
  if (found.simplex.size() > 0) {
    fields["final_simplex"] =
        py::make_tuple(columns_to_python(found.simplex), to_python(sign * found.simplex_values));
  }
  fields["nit"] = found.iterations;
  fields["nfev"] = found.values;
  fields["njev"] = found.gradients;
  fields["nhev"] = found.hessians;
  return py::make_tuple(static_cast<int>(found.outcome), found.interrupted, fields);
}

py::tuple run_root(const py::object& f, const py::object& fprime, const py::object& fprime2, int method,
                   double low, double high, double x0, double x1, double xtol, double rtol, int maxiter) {
  const auto value = make_function(f, {}, {}), slope = make_function(fprime, {}, {});
  const auto curvature = make_function(fprime2, {}, {});
  std::optional<py::gil_scoped_release> released;
  if (is_native(f)) released.emplace();
  const Root root = find_root({value.get(), slope.get(), curvature.get(), static_cast<RootMethod>(method),
                               low, high, x0, x1, xtol, rtol, maxiter});
  released.reset();
  return py::make_tuple(static_cast<int>(root.outcome), root.x, root.value, root.iterations, root.calls);
}

py::tuple open_capsule(const py::capsule& capsule) {
  const auto address = [](void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
  const char* name = capsule.name();
  return py::make_tuple(address(capsule.get_pointer()), address(PyCapsule_GetContext(capsule.ptr())),
                        name == nullptr ? "" : name);
}

const Area area("optimize", [](py::module_& module) {
  module.def("minimize", &run_minimize);
  module.def("find_root", &run_root);
  module.def("read_pairs", &read_pairs);
  module.def("open_capsule", &open_capsule);
});

}  // namespace
}  // namespace raphson::bindings::optimize
