#pragma once

#include "bindings/estimate.hpp"

namespace raphson::bindings {

// The positions of the parameters that keep their values in the options' init.
inline std::vector<Index> held_indices(const py::sequence& held, const EstimationOptions& options) {
  std::vector<Index> indices;
  for (const py::handle& index : held) {
    const Index j = indices.emplace_back(index.cast<Index>());
    if (j < 0 || j >= options.init.size()) throw py::value_error("a held parameter is out of range");
  }
  return indices;
}

}  // namespace raphson::bindings
