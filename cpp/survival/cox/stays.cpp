#include "survival/cox/stays.hpp"

namespace raphson::cox {

Stays::Stays(const RiskSets& sets) {
  std::vector<std::int32_t> stay_of_row(sets.has_exits ? sets.order.size() : 0);
  std::size_t first_open = 0;
  const auto now = [&] { return static_cast<std::int32_t>(times.size()); };
  const auto close_all = [&] {
    for (; first_open < stays.size(); ++first_open)
      stays[first_open].end = std::min(stays[first_open].end, now());
  };
  for (const Run& run : sets.runs) {
    if (run.restarts) close_all();
    if (run.tied) times.push_back({run.begin, run.end});
    for (std::int32_t i = run.begin; i < run.end; ++i) {
      if (sets.weight(i) < 0) {
        stays[stay_of_row[sets.order[i]]].end = now();
        continue;
      }
      if (!run.tied && sets.terms[i] > 0) times.push_back({i, i + 1});
      if (sets.has_exits) stay_of_row[sets.order[i]] = static_cast<std::int32_t>(stays.size());
      stays.push_back({i, now(), INT32_MAX});
    }
  }
  close_all();
}

}  // namespace raphson::cox
