#include <cmath>

#include "bindings/convert.hpp"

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

// Calls work(row, value) for each cell of a 1-D array.
template <class Work>
void for_each_cell(const Table& column, const Work& work) {
  column.visit([&](auto cells) {
    for (Index row = 0, rows = column.rows; row < rows; ++row) work(row, cells(row, 0));
  });
}

py::object finite_floats(const py::array& array) {
  const Table column = table(array);
  py::array_t<double> copy(column.rows);
  double* out = copy.mutable_data();
  bool finite = true;
  for_each_cell(column, [&](Index row, double value) { finite &= std::isfinite(out[row] = value); });
  return finite ? py::object(copy) : py::none();
}

py::object event_flags(const py::array& array) {
  const Table column = table(array);
  py::array_t<bool> flags(column.rows);
  bool* out = flags.mutable_data();
  bool valid = true;
  for_each_cell(column, [&](Index row, double value) { valid &= value == (out[row] = value > 0); });
  return valid ? py::object(flags) : py::none();
}

// A table over the range takes the place of a sort.
py::object whole_number_groups(const py::array& array) {
  const Table column = table(array);
  Team alone;
  const Extent range = extent(column, alone);
  const double low = range.low, width = range.high - low + 1;
  const double widest = std::min(4 * static_cast<double>(column.rows) + 1024, 0x1p31);
  if (!(width >= 1 && width < widest && std::max(-low, range.high) < 0x1p53 && low == std::floor(low)))
    return py::none();
  py::array_t<std::int32_t> codes(column.rows);
  std::int32_t* out = codes.mutable_data();
  std::vector<std::int32_t> ranks(static_cast<std::size_t>(width));
  bool whole = true;
  for_each_cell(column, [&](Index row, double value) {
    const auto slot = static_cast<std::int32_t>(value - low);
    whole &= low + slot == value;
    ranks[out[row] = slot] = 1;
  });
  if (!whole) return py::none();
  std::vector<std::int64_t> labels;
  for (Index slot = 0; slot < std::ssize(ranks); ++slot) {
    if (ranks[slot] != 0) labels.push_back(static_cast<std::int64_t>(low) + slot);
    ranks[slot] = static_cast<std::int32_t>(labels.size()) - 1;
  }
  if (labels.size() < ranks.size()) {
    for (std::int32_t& code : std::span(out, column.rows)) code = ranks[code];
  }
  return py::make_tuple(codes, to_array<std::int64_t>(labels));
}

const Area arrays_area("arrays", [](py::module_& module) {
  module.def("extent", &array_extent);
  module.def("finite_floats", &finite_floats);
  module.def("event_flags", &event_flags);
  module.def("whole_number_groups", &whole_number_groups);
});

}  // namespace
}  // namespace raphson::bindings
