#pragma once

#include "bindings/area.hpp"

namespace raphson::bindings {

// While it lives, NumPy's large arrays in this context reuse one another's memory. A model makes and drops
// the same temporaries at every call, and the system allocator would hand their pages back each time:
// faulting them in again takes twice as long as the model itself. The GIL is held to make and to destroy it.
class ArrayPool {
 public:
  ArrayPool();
  ~ArrayPool();
  ArrayPool(const ArrayPool&) = delete;
  ArrayPool& operator=(const ArrayPool&) = delete;

 private:
  bool install(py::handle handler) const;

  PyObject* (*set_handler_)(PyObject*) = nullptr;
  py::object handler_, previous_;
};

}  // namespace raphson::bindings
