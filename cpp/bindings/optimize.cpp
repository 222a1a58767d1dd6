#include <array>
#include <optional>

#include "bindings/model.hpp"
#include "bindings/settings.hpp"
#include "linalg/column_block.hpp"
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

// Making a key costs more than storing under it, so these are made once.
struct Keys {
  static py::handle key(const char* name) { return PyUnicode_InternFromString(name); }

  py::handle x = key("x"), fun = key("fun"), jac = key("jac"), hess = key("hess"), hess_inv = key("hess_inv"),
             final_simplex = key("final_simplex"), nit = key("nit"), nfev = key("nfev"), njev = key("njev"),
             nhev = key("nhev"), verified = key("verified"), noise = key("noise"),
             unidentified = key("unidentified");
};

void write_result(Minimum& found, const MinimizeOptions& options, const py::dict& result) {
  static const Keys keys;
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
  result[keys.x] = to_python(point.x);
  result[keys.fun] = point.value;
  if (point.known >= Order::gradient) result[keys.jac] = to_python(point.gradient);
  if (point.known == Order::hessian) result[keys.hess] = columns_to_python(point.hessian);
  if (found.inverse_hessian.size() > 0) {
    const py::object matrix = columns_to_python(found.inverse_hessian);
    result[keys.hess_inv] =
        limited ? py::make_tuple(matrix, to_python(Vector::Ones(point.x.size())), 1).cast<py::object>()
                : matrix;
  } else if (found.metric.size() > 0) {
    result[keys.hess_inv] = py::make_tuple(keep(std::move(found.steps), std::move(found.changes)),
                                           to_python(found.metric), found.theta);
  }
  if (found.simplex.size() > 0) {
    result[keys.final_simplex] =
        py::make_tuple(columns_to_python(found.simplex), to_python(found.simplex_values));
  }
  result[keys.verified] = found.verified;
  result[keys.noise] = found.noise;
  result[keys.unidentified] = to_tuple(found.unidentified);
  result[keys.nit] = found.iterations;
  result[keys.nfev] = found.values;
  result[keys.njev] = found.gradients;
  result[keys.nhev] = found.hessians;
}

py::tuple run_minimize(py::handle fun, py::handle jac, py::handle hess, bool sparse, py::handle hessp,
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
    PythonModel hessian(hess.cast<py::tuple>(), false, n, n);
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
  return py::make_tuple(static_cast<int>(found.outcome), found.interrupted);
}

py::tuple run_root(const py::object& f, const py::object& fprime, const py::object& fprime2, int method,
                   double low, double high, double x0, double x1, double xtol, double rtol, int maxiter) {
  const auto value = make_function(f, {}, {}), slope = make_function(fprime, {}, {});
  const auto curvature = make_function(fprime2, {}, {});
  std::optional<WithoutGil> released;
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

bool is_all_finite(py::handle array) {
  const auto values = view<double>(array);
  return all_finite(values.data(), std::ssize(values));
}

const Area area("optimize", [](py::module_& module) {
  module.def("minimize", &run_minimize);
  module.def("find_root", &run_root);
  module.def("read_pairs", &read_pairs);
  module.def("all_finite", &is_all_finite);
  module.def("open_capsule", &open_capsule);
});

}  // namespace
}  // namespace raphson::bindings::optimize
