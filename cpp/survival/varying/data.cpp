#include "survival/varying/data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "survival/event_times.hpp"

namespace raphson::varying {

void Data::assign(const Settings& settings, const SurvivalRows& rows, Team& team) {
  RiskSets sets;
  sets.assign(rows, 0, team);
  const EventTimes line(sets, rows);
  times.assign(line.times.begin(), line.times.end());
  bounds = line.bounds;
  functions.resize(size(), settings.values.cols());
  for (Index j = 0; j < size() && functions.cols() > 0; ++j) {
    const Index place = std::ranges::lower_bound(settings.times, times[j]) - settings.times.begin();
    functions.row(j) = settings.values.row(std::min(place, settings.times.size() - 1));
  }

  // The steps that add rows are in order of time.
  order.clear();
  for (auto* column : {&first, &stop}) column->clear();
  for (auto* column : {&weights, &offsets}) column->clear();
  event_starts.assign(size() + 1, 0);
  std::vector<bool> taken(rows.size());
  for (Index step = 0; step < sets.steps; ++step) {
    if (sets.weight(step) < 0) continue;
    const std::int32_t row = sets.order[step], last = line.indices[step];
    const double offset = rows.offset.empty() ? 0 : rows.offset[row];
    const auto end = static_cast<std::int32_t>(last + !rows.event[row]);
    if (order.empty()) offset_centre = offset;
    taken[row] = true;
    order.push_back(row);
    stop.push_back(end);
    const Index begin = rows.entry.empty() ? bounds[rows.stratum_of(row)] : line.find(rows, row).begin;
    first.push_back(std::min(static_cast<std::int32_t>(begin), end));
    weights.push_back(rows.weight(row));
    offsets.push_back(offset - offset_centre + std::log(rows.weight(row)));
    event_starts[last + 1] += rows.event[row];
  }
  std::partial_sum(event_starts.begin(), event_starts.end(), event_starts.begin());
  events.resize(event_starts.back());
  std::vector<std::int32_t> next = event_starts;
  for (std::int32_t i = 0; i < active(); ++i) {
    if (rows.event[order[i]]) events[next[stop[i]]++] = i;
  }
  for (std::int32_t row = 0; row < rows.size(); ++row) {
    if (!taken[row]) order.push_back(row);
  }
}

}  // namespace raphson::varying
