#include "survival/hazards.hpp"

#include <optional>
#include <utility>

#include "bindings/convert.hpp"
#include "linalg/predictor.hpp"
#include "survival/steps.hpp"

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

py::tuple band(double critical, int scale, const Contiguous& values, const Contiguous& errors) {
  const std::vector shape(values.shape(), values.shape() + values.ndim());
  py::array_t<double> lower(shape), upper(shape);
  hazard_band(view<double>(values), view<double>(errors, values.size()).data(), critical,
              static_cast<BandScale>(scale), lower.mutable_data(), upper.mutable_data());
  return py::make_tuple(lower, upper);
}

py::array residuals(int kind, Contiguous logs, const py::array& event) {
  to_residuals(static_cast<Residual>(kind), view<bool>(event, logs.size()).data(), cells_of(logs));
  return logs;
}

// A step function for each stratum.
struct Baseline {
  std::span<const double> times, log_hazards;
  std::span<const std::int32_t> bounds;

  // There are none for an unknown stratum.
  Range places(Index stratum) const {
    if (stratum < 0 || stratum + 1 >= std::ssize(bounds)) return {0, 0};
    return {std::max<Index>(bounds[stratum], 0), std::min<Index>(bounds[stratum + 1], std::ssize(times))};
  }
};

// Runs the kernels of a whole prediction in one call, for so few rows that calling them in turn from Python
// would take longer than their work. It declines whatever needs a conversion, an error message or threads.
class Shortcut {
 public:
  Shortcut(const py::array& centre, const py::array& coef, double shift)
      : centre_(centre),
        coef_(coef),
        middle_(view<double>(centre)),
        factors_(view<double>(coef, centre.size())),
        shift_(shift) {}

  py::object linear(py::handle rows) const {
    const auto x = read_rows(rows);
    if (!x) return py::none();
    py::array_t<double> eta(x->rows);
    predict(*x, eta.mutable_data());
    return eta;
  }

  py::object exponential(py::handle rows, double log_factor) const {
    const auto x = read_rows(rows);
    if (!x) return py::none();
    py::array_t<double> found(x->rows);
    double* eta = found.mutable_data();
    predict(*x, eta);
    scale_hazards({eta, std::size_t(x->rows)}, &log_factor, 0, 1, eta);
    return found;
  }

  // `strata` is one code for all rows, or a list of one for each.
  py::object survival(py::handle rows, py::handle at, py::handle strata, const Baseline& baseline) const {
    const auto x = read_rows(rows), times = read_finite(at);
    if (!x || !times || !is_flat(at) || x->rows * times->rows > kMostCells) return py::none();
    const bool shared = !py::isinstance<py::list>(strata);
    const Index cols = times->rows, curves = shared ? 1 : x->rows;
    if (!shared && std::cmp_not_equal(py::len(strata), curves)) return py::none();
    std::vector<double> work((1 + curves) * cols + x->rows);
    const std::span wanted = std::span(work).first(cols), eta = std::span(work).last(x->rows);
    double* logs = work.data() + cols;
    times->visit([&](auto cells) {
      for (Index j = 0; j < cols; ++j) wanted[j] = cells(j, 0);
    });
    std::vector<std::int64_t> above(cols);
    for (Index i = 0; i < curves; ++i) {
      const Range places = baseline.places(shared ? strata.cast<Index>() : strata[py::int_(i)].cast<Index>());
      if (places.size() <= 0) return py::none();
      first_above(baseline.times.data(), places, true, wanted, above.data());
      for (Index j = 0; j < cols; ++j)
        logs[i * cols + j] = above[j] == places.begin ? -kInfinity : baseline.log_hazards[above[j] - 1];
    }
    predict(*x, eta.data());
    Contiguous found({x->rows, cols});
    scale_hazards(eta, logs, shared ? 0 : cols, cols, found.mutable_data());
    to_survival(cells_of(found));
    return found;
  }

 private:
  static constexpr Index kMostCells = 1 << 14;

  static bool is_flat(py::handle array) { return py::reinterpret_borrow<py::array>(array).ndim() == 1; }

  static std::optional<Table> read_finite(py::handle value) {
    if (Py_TYPE(value.ptr()) != py::detail::npy_api::get().PyArray_Type_ ||
        !py::array_t<double>::check_(value))
      return {};
    const auto array = py::reinterpret_borrow<py::array>(value);
    if (array.ndim() < 1 || array.ndim() > 2 || array.size() < 1 || array.size() > kMostCells) return {};
    const Table cells = table(array);
    Team alone;
    const auto [low, high] = extent(cells, alone);
    return low > -kInfinity && high < kInfinity ? std::optional(cells) : std::nullopt;
  }

  std::optional<Table> read_rows(py::handle value) const {
    auto x = read_finite(value);
    if (x && is_flat(value) && factors_.size() > 1) {  // one row
      std::swap(x->rows, x->cols);
      std::swap(x->row_stride, x->col_stride);
    }
    return x && x->cols == std::ssize(factors_) ? x : std::nullopt;
  }

  void predict(const Table& x, double* eta) const {
    Team alone;
    linear_predictor(x, middle_, factors_, eta, alone);
    for (Index i = 0; i < x.rows; ++i) eta[i] += shift_;
  }

  py::array centre_, coef_;  // they own the spans' memory
  std::span<const double> middle_, factors_;
  double shift_;
};

py::cpp_function linear_shortcut(const py::array& centre, const py::array& coef, double shift) {
  return {[rows = Shortcut(centre, coef, shift)](py::handle x) { return rows.linear(x); }};
}

py::cpp_function exponential_shortcut(const py::array& centre, const py::array& coef, double shift,
                                      double log_factor) {
  return {[rows = Shortcut(centre, coef, shift), log_factor](py::handle x) {
    return rows.exponential(x, log_factor);
  }};
}

py::cpp_function survival_shortcut(const py::array& centre, const py::array& coef, double shift,
                                   const py::array& times, const py::array& edges,
                                   const py::array& log_hazards) {
  const Baseline baseline{view<double>(times), view<double>(log_hazards, times.size()),
                          view<std::int32_t>(edges)};
  return {
      [rows = Shortcut(centre, coef, shift), owners = std::tuple(times, edges, log_hazards), baseline](
          py::handle x, py::handle at, py::handle strata) { return rows.survival(x, at, strata, baseline); }};
}

const Area area("hazards", [](py::module_& module) {
  module.def("scaled", &scaled);
  module.def("to_survival", &survival);
  module.def("band", &band);
  module.def("residuals", &residuals);
  module.def("linear_shortcut", &linear_shortcut);
  module.def("exponential_shortcut", &exponential_shortcut);
  module.def("survival_shortcut", &survival_shortcut);
});

}  // namespace
}  // namespace raphson::bindings::hazards
