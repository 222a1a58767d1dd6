#include "survival/hazards.hpp"

#include "bindings/convert.hpp"

namespace raphson::bindings::hazards {
namespace {

using Contiguous = py::array_t<double, py::array::c_style>;  // an argument that is not becomes a copy

std::span<double> cells_of(Contiguous& array) { return {array.mutable_data(), std::size_t(array.size())}; }

py::array scaled(const py::array& predictors, const Contiguous& logs) {
  const auto eta = view<double>(predictors);
  const Index rows = std::ssize(eta), cols = logs.shape(1), stride = logs.shape(0) == 1 ? 0 : cols;
  py::array_t<double> found({rows, cols});
  scale_hazards(eta, view<double>(logs, stride == 0 ? cols : rows * cols).data(), stride, cols,
                found.mutable_data());
  return found;
}

py::array survival(Contiguous cumulative) {
  to_survival(cells_of(cumulative));
  return cumulative;
}

py::tuple band(int scale, const Contiguous& values, const Contiguous& halves) {
  const std::vector shape(values.shape(), values.shape() + values.ndim());
  py::array_t<double> lower(shape), upper(shape);
  hazard_band(view<double>(values), view<double>(halves, values.size()).data(), static_cast<BandScale>(scale),
              lower.mutable_data(), upper.mutable_data());
  return py::make_tuple(lower, upper);
}

py::array residuals(int kind, Contiguous logs, const py::array& event) {
  to_residuals(static_cast<Residual>(kind), view<bool>(event, logs.size()).data(), cells_of(logs));
  return logs;
}

const Area area("hazards", [](py::module_& module) {
  module.def("scaled", &scaled);
  module.def("to_survival", &survival);
  module.def("band", &band);
  module.def("residuals", &residuals);
});

}  // namespace
}  // namespace raphson::bindings::hazards
