#include "bindings/area.hpp"
#include "survival/cox/model.hpp"

namespace raphson::bindings::cox {
namespace {

using raphson::cox::CoxModel;
using raphson::cox::Ties;

const Area area("cox", [](py::module_& module) {
  py::class_<CoxModel, Model>(module, "Cox", py::module_local()).def(py::init([](int ties, bool firth) {
    return std::make_unique<CoxModel>(static_cast<Ties>(ties), firth);
  }));
});

}  // namespace
}  // namespace raphson::bindings::cox
