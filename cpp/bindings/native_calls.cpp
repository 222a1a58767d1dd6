#include "bindings/native_calls.hpp"

#include <string>

namespace raphson::bindings {
namespace {

constexpr const char* kHookName = "unraisablehook";
int hook_users = 0;  // guarded by the GIL

// The hook also hears of finalisers that fail during the call. numba and Cython name their function by a
// string, where a finaliser is an object; ctypes and cffi name themselves.
bool is_from_callback(py::handle report) {
  const std::string message = py::str(report.attr("err_msg"));
  return py::isinstance<py::str>(report.attr("object")) ||
         message.find("ctypes callback") != std::string::npos ||
         message.find("cffi callback") != std::string::npos;
}

bool is_hook(PyObject* installed, PyCFunction function) {
  return installed != nullptr && PyCFunction_Check(installed) &&
         PyCFunction_GetFunction(installed) == function;
}

}  // namespace

NativeCalls::NativeCalls() {
  static PyMethodDef definition{kHookName, &hook, METH_O, nullptr};
  PyObject* previous = PySys_GetObject(kHookName);
  if (!is_hook(previous, &hook)) {
    const auto ours = py::reinterpret_steal<py::object>(PyCFunction_New(&definition, previous));
    if (!ours || PySys_SetObject(kHookName, ours.ptr()) != 0) throw py::error_already_set();
  }
  ++hook_users;
}

NativeCalls::~NativeCalls() {
  if (--hook_users > 0) return;
  PyObject* installed = PySys_GetObject(kHookName);
  if (is_hook(installed, &hook)) PySys_SetObject(kHookName, PyCFunction_GetSelf(installed));
}

PyObject* NativeCalls::hook(PyObject* previous, PyObject* report) try {
  if (running_ == nullptr || !is_from_callback(report)) return vectorcall(previous, &report, 1);
  const auto field = [&](const char* name) { return py::getattr(report, name); };
  const py::object error = field("exc_value"), traceback = field("exc_traceback");
  if (!traceback.is_none()) PyException_SetTraceback(error.ptr(), traceback.ptr());
  PyErr_SetObject(field("exc_type").ptr(), error.ptr());
  const py::error_already_set caught;
  if (!running_->error_) running_->error_ = caught;
  Py_RETURN_NONE;
} catch (py::error_already_set& error) {
  error.restore();
  return nullptr;
}

}  // namespace raphson::bindings
