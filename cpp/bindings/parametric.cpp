#include <string>

#include "bindings/regression.hpp"
#include "survival/parametric/model.hpp"

namespace raphson::bindings::aft {
namespace {

using namespace raphson::parametric;

py::dict describe_families() {
  py::dict all;
  for (const Family* family : families()) {
    all[py::str(family->traits.name)] =
        record({{"has_scale"_key, family->traits.has_scale}, {"has_shape"_key, family->traits.has_shape}});
  }
  return all;
}

py::array_t<double> tabulate(const std::string& dist, int function, py::handle at, double shape,
                             bool derivatives, int threads) {
  const Family& family = family_named(dist);
  const auto z = view<double>(at);
  const Index size = std::ssize(z), parts = derivatives ? family.function_parts() : 1;
  py::array_t<double> result({parts, size});
  double* out = result.mutable_data();
  run_released(threads, [&](Team& team) {
    const Chunks chunks(size, 4096, size);
    team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
      for_each_block(chunks[chunk], [&](Range block) {
        Terms terms;
        family.tabulate(static_cast<parametric::Function>(function), z.subspan(block.begin, block.size()),
                        shape, terms);
        for (Index k = 0; k < parts; ++k)
          std::copy_n(terms.parts[k], block.size(), out + k * size + block.begin);
      });
    });
  });
  return result;
}

const Area area("parametric", [](py::module_& module) {
  module.attr("families") = describe_families();
  py::class_<AftModel, Model>(module, "Aft", py::module_local()).def(py::init([](const std::string& dist) {
    return std::make_unique<AftModel>(family_named(dist));
  }));
  module.def("tabulate", &tabulate);
  module.def("quantile", [](const std::string& dist, double p, double shape) {
    return family_named(dist).quantile(p, shape);
  });
  module.def("log_moment", [](const std::string& dist, double sigma, double shape) {
    return family_named(dist).log_moment(sigma, shape);
  });
});

}  // namespace
}  // namespace raphson::bindings::aft
