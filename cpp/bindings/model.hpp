// The functions of a least-squares problem, Python or native, for the core.
#pragma once

#include <array>
#include <cstdlib>
#include <utility>

#include "bindings/callback.hpp"
#include "optimize/least_squares/exploration.hpp"
#include "optimize/least_squares/function_residuals.hpp"
#include "optimize/least_squares/sparse_squares.hpp"

namespace raphson::bindings {

// A model makes and drops the same temporaries at every call, and faulting their pages in again can take
// twice as long as the model. glibc keeps freed memory up to twice the largest block, below 32 MiB, that it
// has been given back (see mallopt's dynamic threshold). This gives it one.
inline void keep_freed_memory(Index bytes) {
  void* volatile untouched = std::malloc(std::min<Index>(bytes, 30 << 20));
  std::free(untouched);
}

// Calls f(x, *args) or, for a curve, f(predictors, *x), with the GIL held. Each result is read before the
// next call to any function, so the callable may reuse its arrays.
class PythonModel final : public Function, public JacobianFunction, public SparseFunction {
 public:
  // A curve's `args` hold its predictors.
  PythonModel(py::handle spec, bool curve, Index rows, Index cols)
      : spec_(spec), first_(spec.attr("first"_key)), curve_(curve), rows_(rows), cols_(cols) {
    if (!curve) arguments_.push_back(nullptr);
    for (const py::handle argument : spec_.args) arguments_.push_back(argument.ptr());
    if (curve) arguments_.resize(1 + cols);
    keep_freed_memory(8 * rows * cols * kCell);
  }

  void call(const double* x, const double* /*direction*/, double* out) override {
    py::object result;
    const bool defined = attempt([&] {
      result = invoke(x);
      if (!is_plain(result, Shape::vector(rows_))) result = convert(result, py::make_tuple(rows_));
    });
    if (!defined) return void(std::fill_n(out, rows_, kNaN));
    const auto* array = py::detail::array_proxy(result.ptr());
    const auto* cells = reinterpret_cast<const double*>(array->data);
    if ((array->flags & py::array::c_style) != 0) {
      std::memcpy(out, cells, rows_ * sizeof(double));
    } else {
      for (Index i = 0; i < rows_; ++i) out[i] = cells[i * (array->strides[0] / kCell)];
    }
  }

  MatrixView call(const double* x) override {
    held_ = py::object();  // so that the new Jacobian can have its memory
    if (!attempt([&] { held_ = invoke(x); })) return {&kNaN, 0, 0};
    if (!is_plain(held_, Shape::matrix(rows_, cols_))) {
      held_ = convert(held_, py::make_tuple(rows_, cols_));
      return {view<double>(held_, rows_ * cols_).data(), cols_, 1};
    }
    const auto* array = py::detail::array_proxy(held_.ptr());
    return {reinterpret_cast<const double*>(array->data), array->strides[0] / kCell,
            array->strides[1] / kCell};
  }

  void call(const double* x, SparseRows& out) override {
    read_sparse(convert(invoke(x), py::make_tuple(rows_, cols_)), cols_, out);
  }

  // `parts` is a CompressedRows, checked by Python.
  static void read_sparse(py::handle parts, Index cols, SparseRows& out) {
    const auto starts = view<int>(parts.attr("starts"_key)), columns = view<int>(parts.attr("columns"_key));
    const auto values = view<double>(parts.attr("values"_key), std::ssize(columns));
    out.cols = cols;
    out.starts.assign(starts.begin(), starts.end());
    out.columns.assign(columns.begin(), columns.end());
    out.values.assign(values.begin(), values.end());
  }

 private:
  static constexpr Index kCell = sizeof(double);

  // Returns false if the point is outside the model's domain.
  template <class Call>
  bool attempt(const Call& call) {
    try {
      call();
      return returned_ = true;
    } catch (const py::error_already_set& error) {
      const std::array others{PyExc_TypeError, PyExc_LookupError, PyExc_AssertionError, PyExc_RuntimeError,
                              PyExc_Warning};
      const bool explored = Exploration::active();
      const bool refused =
          explored && std::ranges::any_of(others, [&](PyObject* kind) { return error.matches(kind); });
      if (!refused && !is_outside_domain(error, returned_, explored)) throw;
    }
    invoke(start_.data());  // a failure that has nothing to do with the point happens here too
    return false;
  }

  py::object invoke(const double* x) {
    if (start_.empty()) start_.assign(x, x + cols_);
    if (!first_.is_none()) return std::exchange(first_, py::none());
    // A curve gets NumPy's scalars, whose arithmetic gives NaN where a float's would raise.
    const auto& numpy = py::detail::npy_api::get();
    const std::span fresh(arguments_.data() + (curve_ ? 1 : 0), curve_ ? cols_ : 1);
    if (!curve_) fresh[0] = to_python(x, Shape::vector(cols_)).release().ptr();
    for (Index j = 0; curve_ && j < cols_; ++j) {
      double value = x[j];
      fresh[j] = numpy.PyArray_Scalar_(&value, float64_.ptr(), nullptr);
    }
    const bool made = std::ranges::find(fresh, nullptr) == fresh.end();
    PyObject* result = made ? vectorcall(spec_.function, arguments_.data(), arguments_.size()) : nullptr;
    for (PyObject* argument : fresh) Py_XDECREF(argument);
    if (result == nullptr) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
  }

  bool is_plain(py::handle result, const Shape& shape) const {
    if (Py_TYPE(result.ptr()) != py::detail::npy_api::get().PyArray_Type_) return false;
    const auto* array = py::detail::array_proxy(result.ptr());
    return array->descr == float64_.ptr() && (array->flags & py::detail::npy_api::NPY_ARRAY_ALIGNED_) != 0 &&
           std::equal(shape.sizes, shape.sizes + shape.dimensions, array->dimensions,
                      array->dimensions + array->nd);
  }

  py::object convert(py::handle result, const py::tuple& shape) const {
    return call_python(spec_.convert, result, spec_.name, shape);
  }

  PythonSpec spec_;
  py::object first_;  // the result of a first call that Python has made, until it is used
  bool curve_, returned_ = false;
  Index rows_, cols_;
  py::dtype float64_ = py::dtype::of<double>();
  std::vector<PyObject*> arguments_;
  std::vector<double> start_;
  py::object held_;
};

// A model and its Jacobian, from their specs.
class ModelFunctions {
 public:
  ModelFunctions(py::handle values, py::handle jacobian, bool curve, Index rows, Index cols) {
    const auto native = [&](py::handle spec, Shape output) -> std::unique_ptr<Function> {
      std::optional<NativeFunction::Predictors> predictors;
      if (curve) predictors = {view<double>(spec.attr("predictors"_key)).data(), static_cast<int>(rows)};
      return std::make_unique<NativeFunction>(spec, Shape::vector(cols), output, predictors);
    };
    needs_gil_ = !is_native(values);
    values_ = needs_gil_ ? std::make_unique<PythonModel>(values, curve, rows, cols)
                         : native(values, Shape::vector(rows));
    if (jacobian.is_none()) return;
    if (is_native(jacobian)) {
      native_jacobian_ = native(jacobian, Shape::matrix(rows, cols));
      jacobian_ = std::make_unique<RowMajorJacobian>(*native_jacobian_, rows, cols);
    } else {
      auto model = std::make_unique<PythonModel>(jacobian, curve, rows, cols);
      sparse_ = model.get();
      jacobian_ = std::move(model);
      needs_gil_ = true;
    }
  }

  Function& values() { return *values_; }
  // Null for differences.
  JacobianFunction* jacobian() { return jacobian_.get(); }
  SparseFunction* sparse_jacobian() { return sparse_; }
  bool needs_gil() const { return needs_gil_; }

 private:
  std::unique_ptr<Function> values_, native_jacobian_;
  std::unique_ptr<JacobianFunction> jacobian_;
  SparseFunction* sparse_ = nullptr;
  bool needs_gil_;
};

}  // namespace raphson::bindings
