#include <Eigen/Version>

#include "bindings/area.hpp"

PYBIND11_MODULE(RAPHSON_MODULE, module) {
  using raphson::bindings::Area;
  module.attr("version") = RAPHSON_VERSION;
  module.attr("compiler") = __VERSION__;
  module.attr("eigen_version") = EIGEN_VERSION_STRING;
  for (const Area* area : Area::all()) {
    auto submodule = module.def_submodule(area->name);
    area->bind(submodule);
  }
}
