#include <string>

#include "bindings/area.hpp"
#include "regression/glm/model.hpp"

namespace raphson::bindings::glm {
namespace {

using raphson::glm::GlmModel;

const Area area("glm", [](py::module_& module) {
  py::class_<GlmModel, Model>(module, "Glm", py::module_local())
      .def(py::init([](const std::string& family, const std::string& link, bool firth) {
        return std::make_unique<GlmModel>(raphson::glm::family_named(family, link), firth);
      }));
});

}  // namespace
}  // namespace raphson::bindings::glm
