#include "survival/cox/intervals.hpp"

#include "survival/scan.hpp"

namespace raphson::cox {

Intervals::Intervals(const RiskSets& sets) : of_steps(sets.steps) {
  std::vector<std::int32_t> joined_at(sets.has_exits ? sets.order.size() : 0, INT32_MAX);
  std::int32_t first_open = 0, taken = 0;
  const auto now = [&] { return static_cast<std::int32_t>(times.size()); };
  const auto close_all = [&] {
    for (; first_open < taken; ++first_open)
      of_steps[first_open].end = std::min(of_steps[first_open].end, now());
  };
  const auto add = [&](Index step) {
    of_steps[step] = {taken, now(), INT32_MAX};
    if (sets.has_exits) {
      // A row's second step ends both of its intervals.
      const std::int32_t joined = std::min(std::exchange(joined_at[sets.order[step]], taken), taken);
      const std::int32_t ends[] = {INT32_MAX, now()};
      of_steps[joined].end = of_steps[step].end = ends[joined < taken];
    }
    ++taken;
  };
  times.reserve(sets.events);
  scan(sets, sets.runs, Sums(close_all, add), [&](Range events) { times.push_back(events); }, kNothing);
  close_all();
}

}  // namespace raphson::cox
