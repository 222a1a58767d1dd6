#include <string>

#include "bindings/regression.hpp"
#include "survival/parametric/flexible/model.hpp"
#include "survival/parametric/flexible/prediction.hpp"
#include "survival/parametric/model.hpp"
#include "survival/parametric/turnbull.hpp"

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

flexible::Structure read_structure(const std::string& law, py::handle knots, const py::sequence& columns,
                                   py::handle centres) {
  flexible::Structure structure;
  structure.law = &flexible::law_named(law);
  const auto places = view<double>(knots), middles = view<double>(centres);
  structure.knots.assign(places.begin(), places.end());
  structure.covariates = std::ssize(middles);
  for (const py::handle given : columns) {
    const auto field = [&](const auto& name) { return given.attr(name).template cast<Index>(); };
    const flexible::Column column{static_cast<flexible::Predictor>(field("predictor"_key) & 3),
                                  field("basis"_key),
                                  field("covariate"_key),
                                  field("stratum"_key),
                                  field("logarithmic"_key) != 0,
                                  given.attr("known"_key).cast<double>()};
    if (column.basis >= structure.bases() || column.covariate >= structure.covariates ||
        std::min(column.basis, column.covariate) < flexible::kNone ||
        (column.logarithmic && column.basis < 0))
      throw py::value_error("a column is out of range");
    structure.columns.push_back(column);
    structure.known += std::isnan(column.known) ? 0 : 1;
  }
  if (structure.own() < 1) throw py::value_error("a model needs an intercept");
  structure.find_shifts(middles);
  return structure;
}

py::list list_shifts(const flexible::FlexibleModel& model) {
  py::list shifts;
  for (const auto& [level, slope, centre] : model.shifts())
    shifts.append(py::make_tuple(level, slope, centre));
  return shifts;
}

py::array_t<double> tabulate_grid(const flexible::FlexibleModel& model, int function, const py::array& y,
                                  py::handle eta, py::handle covariates, py::handle strata, py::handle own,
                                  bool derivatives, int threads) {
  const flexible::Structure& structure = model.structure();
  if (y.ndim() != 2) throw py::value_error("expected a 2-D array");
  const Index rows = y.shape(0), times = y.shape(1), size = rows * times;
  const flexible::Grid grid{rows,
                            times,
                            view<double>(y).data(),
                            view<double>(eta, rows).data(),
                            view<double>(covariates, rows * structure.covariates).data(),
                            view<std::int32_t>(strata, rows).data()};
  const double* parameters = view<double>(own, structure.own()).data();
  const auto wanted = static_cast<parametric::Function>(function);
  const Index slopes = derivatives ? structure.own() : 0,
              signs = wanted == parametric::Function::hazard ? 1 : 0;
  py::array_t<double> result({1 + slopes + signs, rows, times});
  double* out = result.mutable_data();
  run_released(threads, [&](Team& team) {
    flexible::tabulate(structure, wanted, grid, parameters, out, derivatives ? out + size : nullptr,
                       signs > 0 ? out + (1 + slopes) * size : nullptr, team);
  });
  return result;
}

py::dict fit_turnbull(py::handle first, py::handle end, py::handle weights, py::handle survivors) {
  const auto rows = static_cast<Index>(py::len(weights)), ends = static_cast<Index>(py::len(survivors)) + 1;
  const Brackets brackets{view_codes(first, rows, ends), view_codes(end, rows, ends), view<double>(weights),
                          view<double>(survivors)};
  const Jumps found = run_released(1, [&](Team& team) { return turnbull(brackets, team); });
  return record({{"jumps"_key, to_array(found.x)},
                 {"loglik"_key, found.loglik},
                 {"n_iter"_key, found.iterations},
                 {"outcome"_key, static_cast<int>(found.outcome)}});
}

const Area area("parametric", [](py::module_& module) {
  module.attr("families") = describe_families();
  py::class_<AftModel, Model>(module, "Aft", py::module_local()).def(py::init([](const std::string& dist) {
    return std::make_unique<AftModel>(family_named(dist));
  }));
  py::class_<flexible::FlexibleModel, Model>(module, "Flexible", py::module_local())
      .def(py::init(
          [](const std::string& law, py::handle knots, const py::sequence& columns, py::handle centres) {
            return std::make_unique<flexible::FlexibleModel>(read_structure(law, knots, columns, centres));
          }))
      .def("shifts", &list_shifts)
      .def("tabulate", &tabulate_grid);
  module.def("turnbull", &fit_turnbull);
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
