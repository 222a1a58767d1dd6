// A compiled function of a vector, as a native function with a signature of raphson.h.
#include "bindings/tape.hpp"
#include "raphson.h"

namespace raphson::bindings::vector_function {
namespace {

// The tape has no rows, so its code for them only copies scalars to the outputs. Threads may share it.
void write_outputs(int n, const double* x, double* out, void* data) {
  const auto& code = *static_cast<const tape::Tape*>(data);
  thread_local std::vector<double> cells;
  cells.resize(code.scalars * Pack::kSize);
  const auto slot = [first = cells.data()](Index k) { return first + k * Pack::kSize; };
  for (Index j = 0; j < n; ++j) Pack(x[j]).store(slot(j));
  for (Index k = 0; k < std::ssize(code.constants); ++k) Pack(code.constants[k]).store(slot(n + k));
  for (const auto& [kernel, target, a, b, c] : code.per_point)
    kernel({slot(a)}, {slot(b)}, {slot(c)}, slot(target), 1);
  for (const auto& copy : code.per_row) out[copy.out - code.first_output()] = *slot(copy.a);
}

double only_output(int n, const double* x, void* data) {
  double value = kNaN;
  write_outputs(n, x, &value, data);
  return value;
}

py::capsule as_native(const py::object& code, bool scalar) {
  const tape::Tape& opened = open_tape(code);
  if (opened.inputs > 0 || (scalar && opened.outputs != 1))
    throw py::value_error("the tape has another shape");
  const py::capsule native(
      scalar ? reinterpret_cast<void*>(&only_output) : reinterpret_cast<void*>(&write_outputs),
      scalar ? RAPHSON_VALUE_SIGNATURE : RAPHSON_GRADIENT_SIGNATURE,
      [](PyObject* self) { delete static_cast<tape::Tape*>(PyCapsule_GetContext(self)); });
  PyCapsule_SetContext(native.ptr(), new tape::Tape(opened));
  return native;
}

const Area area("vector_function", [](py::module_& module) { module.def("as_native", &as_native); });

}  // namespace
}  // namespace raphson::bindings::vector_function
