#include "bindings/convert.hpp"

namespace raphson::bindings {
namespace {

py::tuple array_extent(const py::array& array, int threads) {
  const Table values = table(array);
  // Releasing the GIL costs more than scanning a short array.
  Team alone;
  const Extent found = values.rows * values.cols < 4096
                           ? extent(values, alone)
                           : run_released(threads, [&](Team& team) { return extent(values, team); });
  return py::make_tuple(found.low, found.high);
}

const Area arrays_area("arrays", [](py::module_& module) { module.def("extent", &array_extent); });

}  // namespace
}  // namespace raphson::bindings
