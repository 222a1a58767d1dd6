// What the bindings of all regression models share.
#pragma once

#include "bindings/convert.hpp"
#include "optimize/estimator.hpp"
#include "survival/rows.hpp"

namespace raphson::bindings {

// Codes in [0, count), or None.
inline std::span<const std::int32_t> view_codes(py::handle codes, Index rows, Index count) {
  const auto values = view<std::int32_t>(codes, rows);
  std::uint32_t largest = 0;
  for (const std::int32_t code : values) largest = std::max(largest, static_cast<std::uint32_t>(code));
  if (count < 1 || largest >= count) throw py::value_error("a group's code is out of range");
  return values;
}

// From the tuple (time, event, entry, weights, offset, stratum codes, number of strata), which the caller
// keeps alive.
inline SurvivalRows survival_rows(const py::tuple& columns, Index rows) {
  if (columns.size() != 7 || columns[0].is_none() || columns[1].is_none())
    throw py::value_error("malformed rows");
  const auto strata = columns[6].cast<Index>();
  return {.time = view<double>(columns[0], rows),
          .event = view<bool>(columns[1], rows),
          .entry = view<double>(columns[2], rows),
          .weights = view<double>(columns[3], rows),
          .offset = view<double>(columns[4], rows),
          .stratum = view_codes(columns[5], rows, strata),
          .strata = strata};
}

// From a raphson.survival.options.Options, for a model with this many parameters.
inline EstimationOptions estimation_options(const py::tuple& options, Index parameters) {
  EstimationOptions parsed;
  parsed.method = static_cast<EstimationMethod>(options[0].cast<int>());
  parsed.limits.max_iterations = options[1].cast<int>();
  parsed.limits.step_tolerance = options[2].cast<double>();
  parsed.init = to_vector(view<double>(options[3], parameters));
  parsed.ridge = to_vector(view<double>(options[4], parameters));
  return parsed;
}

inline py::tuple to_tuple(const std::vector<Index>& indices) {
  py::tuple tuple(indices.size());
  for (std::size_t k = 0; k < indices.size(); ++k) tuple[k] = indices[k];
  return tuple;
}

// The fields of a raphson.survival.estimate.Estimate. `robust_cov` is empty unless it was asked for.
inline py::tuple to_tuple(const Estimate& estimate, const Matrix& robust_cov) {
  const bool robust = robust_cov.size() > 0;
  const py::array naive_cov = to_array(estimate.cov);
  return py::make_tuple(static_cast<int>(estimate.outcome), estimate.iterations, to_array(estimate.x),
                        robust ? py::array(to_array(robust_cov)) : naive_cov, naive_cov, robust,
                        estimate.loglik, estimate.loglik_start, estimate.score_start,
                        to_tuple(estimate.aliased), to_tuple(estimate.infinite));
}

}  // namespace raphson::bindings
