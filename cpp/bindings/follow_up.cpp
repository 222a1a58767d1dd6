#include "survival/follow_up.hpp"

#include "bindings/convert.hpp"
#include "bindings/record.hpp"

namespace raphson::bindings::follow_up {
namespace {

py::object clean_copies(const py::array& time, const py::array& event, bool positive) {
  const Table ends = table(time), flags = table(event);
  if (flags.rows != ends.rows) throw py::value_error("an array has the wrong length");
  Team alone;
  const Extent range = extent(ends, alone);
  const bool in_range = (positive ? range.low > 0 : range.low >= 0) && range.high < kInfinity;
  if (!in_range) return py::none();
  py::array_t<double> times(ends.rows);
  py::array_t<bool> events(ends.rows);
  if (!copy_follow_up(ends, flags, times.mutable_data(), events.mutable_data())) return py::none();
  return record({{"time"_key, times}, {"event"_key, events}});
}

const Area area("follow_up", [](py::module_& module) { module.def("clean_copies", &clean_copies); });

}  // namespace
}  // namespace raphson::bindings::follow_up
