#include <pybind11/numpy.h>

#include <Eigen/Version>
#include <algorithm>
#include <string_view>

#include "bindings/gil.hpp"
#include "parallel/interrupt.hpp"

PYBIND11_MODULE(RAPHSON_MODULE, module) {
  using raphson::bindings::Area;
  raphson::set_interrupt_check(raphson::bindings::check_signals);
  // Its first use gives up the GIL, which a daemon thread could not safely do.
  pybind11::detail::npy_api::get();
  module.attr("version") = RAPHSON_VERSION;
  module.attr("compiler") = __VERSION__;
  module.attr("eigen_version") = EIGEN_VERSION_STRING;
  // Its Model is the base of other areas' classes.
  std::ranges::stable_partition(
      Area::all(), [](const Area* area) { return std::string_view(area->name) == "regression"; });
  for (const Area* area : Area::all()) {
    auto submodule = module.def_submodule(area->name);
    area->bind(submodule);
  }
}
