#include <pybind11/numpy.h>

#include "bindings/area.hpp"
#include "special/distributions.hpp"

namespace raphson::bindings::special_functions {

const Area area("special", [](py::module_& module) {
  module.def("normal_sf", py::vectorize(special::normal_sf));
  module.def("normal_log_sf", py::vectorize(special::normal_log_sf));
  module.def("normal_quantile", py::vectorize(special::normal_quantile));
  module.def("chi2_sf", py::vectorize(special::chi2_sf));
  module.def("chi2_log_sf", py::vectorize(special::chi2_log_sf));
  module.def("t_quantile", py::vectorize(special::t_quantile));
});

}  // namespace raphson::bindings::special_functions
