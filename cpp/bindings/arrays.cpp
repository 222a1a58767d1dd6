#include <cmath>

#include "bindings/convert.hpp"
#include "linalg/covariates.hpp"
#include "survival/risk_sets.hpp"

namespace raphson::bindings {
namespace {

py::tuple array_extent(const py::array& array, int threads) {
  const Table values = table(array);
  // Releasing the GIL costs more than scanning a short array.
  Team alone;
  const Extent found = values.rows * values.cols < 4096
                           ? extent(values, alone)
                           : run_released(threads, [&](Team& team) { return extent(values, team); });
  return py::make_tuple(found.low, found.high);
}

py::array earliest_ties(const py::array& array) {
  const Table column = table(array);
  py::array_t<double> ties(column.rows);
  column.visit([&, out = ties.mutable_data()](auto cells) {
    for (Index row = 0; row < column.rows; ++row) {
      const double time = cells(row, 0);
      out[row] = std::isinf(time) ? time : earliest_tie(time);
    }
  });
  return ties;
}

py::array central_row(const py::array& array, py::handle weights) {
  const Table x = table(array);
  const auto sizes = view<double>(weights, x.rows);
  std::vector<std::int32_t> present;
  for (std::int32_t row = 0; row < x.rows; ++row) {
    if (sizes.empty() || sizes[row] > 0) present.push_back(row);
  }
  Vector centre = Vector::Zero(x.cols);
  write_central_row(x, present, centre.data());
  return to_array(centre);
}

// A table over the range takes the place of a sort.
py::object whole_number_groups(const py::array& array) {
  const Table column = table(array);
  Team alone;
  const Extent range = extent(column, alone);
  const double low = range.low, width = std::trunc(range.high) - std::trunc(low) + 1;
  const double widest = std::min(4 * static_cast<double>(column.rows) + 1024, 0x1p31);
  const bool narrow = width >= 1 && width < widest && std::max(-low, range.high) < 0x1p53;  // false for NaN
  if (!narrow) return py::none();
  py::array_t<std::int32_t> codes(column.rows);
  std::int32_t* out = codes.mutable_data();
  std::vector<std::int32_t> ranks(static_cast<std::size_t>(width));
  const auto first = static_cast<std::int64_t>(low);
  bool whole = false;
  column.visit([&whole, first, out, used = ranks.data(), rows = column.rows](const auto cells) {
    Index fractions = 0;
    for (Index row = 0; row < rows; ++row) {
      const double value = cells(row, 0);
      used[out[row] = static_cast<std::int32_t>(static_cast<std::int64_t>(value) - first)] = 1;
      fractions += value != std::trunc(value);
    }
    whole = fractions == 0;
  });
  if (!whole) return py::none();
  std::vector<std::int64_t> labels;
  for (Index slot = 0; slot < std::ssize(ranks); ++slot) {
    if (ranks[slot] != 0) labels.push_back(first + slot);
    ranks[slot] = static_cast<std::int32_t>(labels.size()) - 1;
  }
  if (labels.size() < ranks.size()) {
    for (std::int32_t& code : std::span(out, column.rows)) code = ranks[code];
  }
  return py::make_tuple(codes, to_array<std::int64_t>(labels));
}

const Area arrays_area("arrays", [](py::module_& module) {
  module.def("extent", &array_extent);
  module.def("earliest_ties", &earliest_ties);
  module.def("central_row", &central_row);
  module.def("whole_number_groups", &whole_number_groups);
});

}  // namespace
}  // namespace raphson::bindings
