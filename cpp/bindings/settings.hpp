// The settings that Python has checked, as the core's options, and the positions of parameters in return.
#pragma once

#include <string_view>

#include "bindings/convert.hpp"

namespace raphson::bindings {

// One entry of a dictionary of settings. Enums and flags come as numbers.
struct Setting {
  Setting(py::handle key, py::handle value) : name(PyUnicode_AsUTF8(key.ptr())), value(value) {}

  // Each stores the value in `field` if this is the `wanted` entry.
  template <class T>
  void operator()(std::string_view wanted, T& field) const {
    if (name == wanted) field = static_cast<T>(PyFloat_AsDouble(value.ptr()));
  }
  void operator()(std::string_view wanted, Vector& field) const {
    if (name == wanted) field = to_vector(view<double>(value));
  }

  std::string_view name;
  py::handle value;
};

}  // namespace raphson::bindings
