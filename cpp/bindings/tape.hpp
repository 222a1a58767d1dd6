// What the bindings that run a compiled model share.
#pragma once

#include <vector>

#include "bindings/convert.hpp"
#include "tape/tape.hpp"

namespace raphson::bindings {

inline constexpr const char* kTapeCapsule = "raphson.Tape";

inline const tape::Tape& open_tape(py::handle capsule) {
  const void* pointer = PyCapsule_GetPointer(capsule.ptr(), kTapeCapsule);
  if (pointer == nullptr) throw py::error_already_set();
  return *static_cast<const tape::Tape*>(pointer);
}

// A table of `rows` by `cols`, where one column may stand for all. The caller keeps `array` alive.
inline Table columns_of(py::handle array, Index rows, Index cols) {
  if (!py::isinstance<py::array>(array)) throw py::type_error("expected an array");
  Table found = table(py::reinterpret_borrow<py::array>(array));
  if (found.rows != rows || (found.cols != cols && found.cols != 1)) {
    throw py::value_error("an array has the wrong shape");
  }
  if (found.cols == 1) found.col_stride = 0;
  return found;
}

inline std::vector<Table> inputs_of(const py::tuple& arrays, Index count, Index rows, Index cols = 1) {
  if (static_cast<Index>(arrays.size()) != count) throw py::value_error("the model needs other columns");
  std::vector<Table> inputs;
  for (const py::handle array : arrays) inputs.push_back(columns_of(array, rows, cols));
  return inputs;
}

}  // namespace raphson::bindings
