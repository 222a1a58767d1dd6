// Giving up and taking the GIL, and calling Python, in ways that are safe while the interpreter exits.
#pragma once

#include <array>
#include <chrono>
#include <exception>
#include <functional>
#include <thread>

#include "bindings/area.hpp"

namespace raphson::bindings {

[[noreturn]] inline void sleep_until_exit() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

// Makes a call that may wait for the GIL. An exiting interpreter ends a daemon thread there by unwinding its
// stack, which would abort the process at our destructors. The thread sleeps instead, as in Python 3.14.
template <class Call>
auto call_or_sleep(const Call& call) {
  try {
    return call();
  } catch (...) {
    if (std::current_exception()) throw;  // that unwinding is no C++ exception
    sleep_until_exit();
  }
}

class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    call_or_sleep([this] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// The thread may already hold the GIL, and need not be one of Python's.
class WithGil {
 public:
  WithGil() {
    const bool interpreter_gone = Py_IsInitialized() == 0 && PyGILState_GetThisThreadState() == nullptr;
    if (interpreter_gone) sleep_until_exit();
    state_ = call_or_sleep(PyGILState_Ensure);
  }
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;
  ~WithGil() {
    call_or_sleep([this] { PyGILState_Release(state_); });
  }

 private:
  PyGILState_STATE state_;
};

// A new reference, or null with Python's error set.
inline PyObject* vectorcall(py::handle callable, PyObject* const* arguments, std::size_t count) {
  return call_or_sleep([&] { return PyObject_Vectorcall(callable.ptr(), arguments, count, nullptr); });
}

// callable(arguments...). The bindings call Python through this, and never through pybind11's operator.
template <class... Objects>
py::object call_python(py::handle callable, const Objects&... arguments) {
  const std::array<PyObject*, sizeof...(arguments)> pointers{arguments.ptr()...};
  PyObject* result = vectorcall(callable, pointers.data(), pointers.size());
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

// Raises KeyboardInterrupt after Ctrl-C. It may be called without the GIL.
void check_signals();

// Makes a call with the GIL, for a thread whose team is at work meanwhile.
void call_beside_team(const std::function<void()>& call);

}  // namespace raphson::bindings
