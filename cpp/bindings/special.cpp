#include <pybind11/numpy.h>

#include "bindings/area.hpp"
#include "special/distributions.hpp"

namespace raphson::bindings::special_functions {

// A function of floats or arrays. The overload for floats spares them a conversion to arrays and back.
template <class... Numbers>
void define(py::module_& module, const char* name, double (*function)(Numbers...)) {
  module.def(name, function, (void(sizeof(Numbers)), py::arg().noconvert())...);
  module.def(name, py::vectorize(function));
}

const Area area("special", [](py::module_& module) {
  define(module, "normal_sf", special::normal_sf);
  define(module, "normal_log_sf", special::normal_log_sf);
  define(module, "normal_quantile", special::normal_quantile);
  define(module, "chi2_sf", special::chi2_sf);
  define(module, "chi2_log_sf", special::chi2_log_sf);
  define(module, "f_sf", special::f_sf);
  define(module, "t_quantile", special::t_quantile);
});

}  // namespace raphson::bindings::special_functions
