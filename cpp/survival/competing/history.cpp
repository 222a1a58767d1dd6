#include "survival/competing/history.hpp"

#include <numeric>

namespace raphson::competing {

void History::assign(const SurvivalRows& rows, Positions causes, Team& team) {
  rows_ = rows.size();
  has_entries_ = !rows.entry.empty();
  const std::int32_t each = has_entries_ ? 2 : 1;
  bounds_.assign(rows.strata + 1, 0);
  for (Index row = 0; row < rows_; ++row)
    bounds_[rows.stratum_of(row) + 1] += rows.weight(row) > 0 ? each : 0;
  const Index count = std::reduce(bounds_.begin(), bounds_.end(), Index{0});
  if (count > INT32_MAX) throw std::length_error("there are too many rows with entry times");
  std::exclusive_scan(bounds_.begin(), bounds_.end(), bounds_.begin(), 0);
  moves_.reset(2 * count);  // the sort needs as many spare
  for (std::int32_t row = 0; row < rows_; ++row) {
    if (rows.weight(row) == 0) continue;
    std::int32_t& next = bounds_[rows.stratum_of(row) + 1];
    moves_[next++] = {sort_key(rows.time[row]), row, causes[row]};
    if (has_entries_) moves_[next++] = {sort_key(rows.entry[row]), row, kEnters};
  }
  sort_groups(moves_.data(), moves_.data() + count, bounds_, team);
  weights_.reset(rows.weights.empty() ? 0 : count);
  for (Index i = 0; i < weights_.size(); ++i) weights_[i] = rows.weights[moves_[i].row];
}

}  // namespace raphson::competing
