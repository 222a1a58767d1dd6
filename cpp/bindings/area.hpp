#pragma once

#include <pybind11/pybind11.h>

#include <vector>

namespace raphson::bindings {

namespace py = pybind11;

// One submodule of the extension. A binding file defines one `const Area` at namespace scope, and describes
// it to type checkers in python/raphson/_core/<name>.pyi.
struct Area {
  using Bind = void (*)(py::module_&);

  Area(const char* name, Bind bind) noexcept : name(name), bind(bind) { all().push_back(this); }

  static std::vector<const Area*>& all() {
    static std::vector<const Area*> areas;
    return areas;
  }

  const char* name;
  Bind bind;
};

}  // namespace raphson::bindings
