#pragma once

#include <optional>
#include <utility>

#include "bindings/gil.hpp"

namespace raphson::bindings {

// Catches the Python exceptions of native functions. numba, ctypes, cffi and Cython cannot pass one through a
// C signature: they give it to sys.unraisablehook, and return as if all were well. So while any of these
// objects lives, that hook is ours, and it passes on what is not from such a call. The GIL is held to make
// and to destroy one.
class NativeCalls {
 public:
  NativeCalls();
  ~NativeCalls();
  NativeCalls(const NativeCalls&) = delete;
  NativeCalls& operator=(const NativeCalls&) = delete;

  // Returns the first exception of `call`, if any. It needs no GIL.
  template <class Call>
  std::optional<py::error_already_set> run(const Call& call) {
    const Running running(this);
    call_or_sleep(call);
    return std::exchange(error_, std::nullopt);
  }

 private:
  struct Running {
    explicit Running(NativeCalls* calls) : outer(std::exchange(running_, calls)) {}
    ~Running() { running_ = outer; }
    NativeCalls* outer;
  };

  static PyObject* hook(PyObject* previous, PyObject* report);

  static inline thread_local NativeCalls* running_ = nullptr;
  std::optional<py::error_already_set> error_;
};

}  // namespace raphson::bindings
