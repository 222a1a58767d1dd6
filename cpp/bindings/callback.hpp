// The caller's functions, Python or native, as the core's Function. raphson/optimize/callbacks.py describes
// each to this file by a `Spec`: a PythonSpec or a NativeSpec.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#include "bindings/convert.hpp"
#include "bindings/native_calls.hpp"
#include "bindings/record.hpp"
#include "optimize/function.hpp"
#include "optimize/least_squares/exploration.hpp"
#include "parallel/interrupt.hpp"
#include "raphson.h"

namespace raphson::bindings {

// An array's shape, of up to two dimensions. Matrices are row-major.
struct Shape {
  int dimensions = 0;
  Py_intptr_t sizes[2] = {1, 1};

  static Shape scalar() { return {}; }
  static Shape vector(Index size) { return {1, {size, 1}}; }
  static Shape matrix(Index rows, Index cols) { return {2, {rows, cols}}; }
  Index count() const { return sizes[0] * sizes[1]; }
};

// A new float, or array, that holds a copy of `values`. It is on the C API, which is several times quicker
// than py::array_t.
inline py::object to_python(const double* values, const Shape& shape) {
  if (shape.dimensions == 0) return py::float_(*values);
  const auto& numpy = py::detail::npy_api::get();
  PyObject* array =
      numpy.PyArray_NewFromDescr_(numpy.PyArray_Type_, numpy.PyArray_DescrFromType_(numpy.NPY_DOUBLE_),
                                  shape.dimensions, shape.sizes, nullptr, nullptr, 0, nullptr);
  if (array == nullptr) throw py::error_already_set();
  std::copy_n(values, shape.count(), reinterpret_cast<double*>(py::detail::array_proxy(array)->data));
  return py::reinterpret_steal<py::object>(array);
}

inline py::object to_python(const Vector& values) {
  return to_python(values.data(), Shape::vector(values.size()));
}

// Each column becomes a row, which leaves a symmetric matrix as it is.
inline py::object columns_to_python(const Matrix& values) {
  return to_python(values.data(), Shape::matrix(values.cols(), values.rows()));
}

// Whether `error` says only that the point is outside the function's domain. Complex values do, once the
// function has `returned` real ones. At a point that is only `explored`, so do the two errors by which
// `math`, NumPy and scipy refuse an argument.
inline bool is_outside_domain(const py::error_already_set& error, bool returned, bool explored) {
  const bool arithmetic = error.matches(PyExc_ArithmeticError);
  const bool complex = arithmetic && error.matches(PyExc_TypeError);  // callbacks.ComplexError
  return (complex && returned) || (explored && (arithmetic || error.matches(PyExc_ValueError)));
}

struct PythonSpec {
  explicit PythonSpec(py::handle spec)
      : function(spec.attr("function"_key)),
        name(spec.attr("name"_key)),
        convert(spec.attr("convert"_key)),
        args(spec.attr("args"_key)) {}

  py::object function, name, convert;
  py::tuple args;
};

// Each call gets a new array, and its result is copied at once, so the callable may keep, edit or reuse
// either. Calls may come with or without the GIL.
class PythonFunction final : public Function {
 public:
  // A `fused` function returns (value, output), and both are stored.
  PythonFunction(py::handle spec, Shape input, Shape output, bool fused)
      : spec_(spec), input_(input), output_(output), fused_(fused), arguments_(2) {
    for (const py::handle argument : spec_.args) arguments_.push_back(argument.ptr());
  }

  void call(const double* x, const double* direction, double* out) override {
    const WithGil gil;
    try {
      evaluate(x, direction, out);
      returned_ = true;
    } catch (const py::error_already_set& error) {
      if (!is_outside_domain(error, returned_, excursions_ > 0)) throw;
      std::fill_n(out, output_.count() + (fused_ ? 1 : 0), kNaN);
    }
  }

  void count_excursion(int change) override { excursions_ += change; }

 private:
  void evaluate(const double* x, const double* direction, double* out) {
    const py::object first = to_python(x, input_);
    const py::object second = direction == nullptr ? py::object() : to_python(direction, input_);
    const std::size_t skipped = second ? 0 : 1;
    arguments_[1] = second.ptr();
    arguments_[skipped] = first.ptr();
    const auto result = py::reinterpret_steal<py::object>(
        vectorcall(callable(), arguments_.data() + skipped, arguments_.size() - skipped));
    if (!result) throw py::error_already_set();
    if (!fused_) return store(result.ptr(), output_, out);
    PyObject* pair = result.ptr();
    if (!(PyTuple_Check(pair) || PyList_Check(pair)) || PySequence_Fast_GET_SIZE(pair) != 2) {
      throw py::type_error("with jac=True, fun must return a pair: its value and its derivative");
    }
    store(PySequence_Fast_GET_ITEM(pair, 0), Shape::scalar(), out);
    store(PySequence_Fast_GET_ITEM(pair, 1), output_, out + 1);
  }

  py::handle callable() {
    const py::handle given = spec_.function;
    if (excursions_ == 0) return given;
    if (!quiet_) {
      const py::object errstate = py::module_::import("numpy").attr("errstate");
      quiet_ = call_python(call_or_sleep([&] { return errstate(py::arg("all") = "ignore"); }), given);
    }
    return quiet_;
  }

  // Anything but a float, or a float64 array of the right shape, goes through Python's checks.
  void store(PyObject* result, const Shape& shape, double* out) const {
    if (shape.dimensions == 0 && PyFloat_Check(result)) {
      *out = PyFloat_AS_DOUBLE(result);
    } else if (!copy_plain(result, shape, out)) {
      py::list sizes;
      for (int k = 0; k < shape.dimensions; ++k) sizes.append(shape.sizes[k]);
      const py::object array = call_python(spec_.convert, py::handle(result), spec_.name, py::tuple(sizes));
      std::ranges::copy(view<double>(array, shape.count()), out);
    }
  }

  bool copy_plain(PyObject* result, const Shape& shape, double* out) const {
    if (Py_TYPE(result) != py::detail::npy_api::get().PyArray_Type_) return false;
    const auto* array = py::detail::array_proxy(result);
    const bool plain = array->descr == float64_.ptr() && (array->flags & py::array::c_style) != 0 &&
                       std::equal(shape.sizes, shape.sizes + shape.dimensions, array->dimensions,
                                  array->dimensions + array->nd);
    if (plain && shape.count() > 0) std::memcpy(out, array->data, shape.count() * sizeof(double));
    return plain;
  }

  PythonSpec spec_;
  Shape input_, output_;
  bool fused_, returned_ = false;
  int excursions_ = 0;
  py::object quiet_;  // the callable, without NumPy's warnings
  py::dtype float64_ = py::dtype::of<double>();
  std::vector<PyObject*> arguments_;  // two free slots, then `args`, which spec_ keeps alive
};

// A C function with one of the signatures in raphson.h. It needs no GIL.
class NativeFunction final : public Function {
 public:
  // A curve's predictors, which the caller keeps alive.
  struct Predictors {
    const double* values;
    int rows;
  };

  NativeFunction(py::handle spec, Shape input, Shape output, std::optional<Predictors> predictors = {})
      : address_(PyLong_AsVoidPtr(spec.attr("address"_key).ptr())),
        data_(PyLong_AsVoidPtr(spec.attr("data"_key).ptr())),
        inputs_(static_cast<int>(input.count())),
        output_(output),
        predictors_(predictors) {}

  void call(const double* x, const double* direction, double* out) override {
    if (--unpolled_ <= 0) poll();
    if (start_.empty()) start_.assign(x, x + inputs_);
    auto error = calls_.run([&] { evaluate(x, direction, out); });
    if (!error) return;
    const WithGil gil;
    if (is_outside_domain(*error, false, excursions_ > 0 || Exploration::active())) {
      // A failure that has nothing to do with the point happens at the start too.
      error = calls_.run([&] { evaluate(start_.data(), direction, out); });
    }
    if (error) throw py::error_already_set(*error);
    std::fill_n(out, output_.count(), kNaN);
  }

  void count_excursion(int change) override { excursions_ += change; }

 private:
  void evaluate(const double* x, const double* direction, double* out) const {
    if (output_.dimensions == 0) {
      *out = reinterpret_cast<raphson_value*>(address_)(inputs_, x, data_);
      return;
    }
    std::fill_n(out, output_.count(), 0.0);
    if (predictors_) {
      reinterpret_cast<raphson_curve*>(address_)(predictors_->rows, predictors_->values, inputs_, x, out,
                                                 data_);
    } else if (direction != nullptr) {
      reinterpret_cast<raphson_product*>(address_)(inputs_, x, direction, out, data_);
    } else {
      reinterpret_cast<raphson_gradient*>(address_)(inputs_, x, out, data_);
    }
  }

  // Reading the clock can cost more than the function, so quick calls are polled in batches.
  void poll() {
    const auto now = std::chrono::steady_clock::now();
    unpolled_ = now - std::exchange(polled_at_, now) < std::chrono::microseconds(100) ? 32 : 1;
    poll_interrupt();
  }

  void* address_;
  void* data_;
  int inputs_;
  Shape output_;
  std::optional<Predictors> predictors_;
  NativeCalls calls_;
  std::vector<double> start_;
  int excursions_ = 0, unpolled_ = 0;
  std::chrono::steady_clock::time_point polled_at_;
};

inline bool is_native(py::handle spec) { return !spec.is_none() && spec.attr("native"_key).cast<bool>(); }

// Null for None. The caller keeps `spec` alive, and holds the GIL when it makes and destroys the function.
inline std::unique_ptr<Function> make_function(py::handle spec, Shape input, Shape output,
                                               bool fused = false) {
  if (spec.is_none()) return nullptr;
  if (is_native(spec)) return std::make_unique<NativeFunction>(spec, input, output);
  return std::make_unique<PythonFunction>(spec, input, output, fused);
}

}  // namespace raphson::bindings
