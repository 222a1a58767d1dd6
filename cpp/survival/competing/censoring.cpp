#include "survival/competing/censoring.hpp"

namespace raphson::competing {
namespace {

// Whether the group gains rows at any time after its first event.
bool has_late_entry(const History& history, Index group) {
  if (!history.has_entries()) return false;
  bool started = false, gains = false;
  for_each_count(history, group, [&](double /*time*/, Moves /*moves*/, const Counts& counts) {
    started |= counts.events > 0;
    gains |= started && counts.entering > counts.censored * (1 + 1e-12);
  });
  return gains;
}

}  // namespace

void Censoring::assign(const History& history, bool always_exact) {
  changes_.clear();
  changes_.reserve(history.rows() + history.strata());
  groups_.clear();
  spans_.reset(history.size());
  entries_.reset(history.has_entries() ? history.rows() : 0);
  std::int32_t epoch = 0;
  const auto latest = [&] { return static_cast<std::int32_t>(changes_.size() - 1); };
  for (Index group = 0; group < history.strata(); ++group) {
    changes_.push_back({-kInfinity, 1, 0, 0, ++epoch});
    const std::int32_t start = latest();
    const bool exact = always_exact || has_late_entry(history, group);
    double survival = 1;
    for_each_count(history, group, [&](double time, Moves moves, const Counts& counts) {
      const std::int32_t before = latest();
      if (exact && moves.data() == history.of(group).data()) changes_.back().level = counts.at_risk;
      if (exact && counts.events > 0) survival *= counts.survivors / counts.at_risk;
      const bool restarts = exact && survival < 1e-100;
      if (restarts) survival = 1;
      if (counts.censored > 0 || counts.entering > 0 || restarts) {
        const double exposed = exact ? counts.survivors : counts.at_risk, level = changes_.back().level;
        const double divisor = exact ? counts.next : exposed;
        Change change{time, exact ? counts.next / survival : 1, 0, 0, epoch += restarts};
        if (exposed > 0) {
          change.rate = (counts.censored - counts.entering) / exposed;
          change.slope = divisor > 0 ? 1 / divisor : 0;
          if (!exact && level > 0) change.level = level * (counts.next + counts.events) / exposed;
        }
        changes_.push_back(change);
      }
      for (const Move& move : moves) {
        if (move.tag == kEnters) entries_[move.row] = latest();
        spans_[history.position(move)] = {history.has_entries() ? entries_[move.row] : start, before,
                                          exact && move.tag > 0 ? before : latest()};
      }
    });
    groups_.push_back({start, latest() + 1, exact});
  }
}

std::int32_t Censoring::before(Index group, double time, std::int32_t from) const {
  const auto is_earlier = [limit = earliest_tie(time)](const Change& change) { return change.time < limit; };
  const Change *first = &changes_[from] + 1, *end = changes_.data() + groups_[group].end;
  const Change* near = first + std::min<Index>(8, end - first);  // where it usually is
  const Change* found = first + std::count_if(first, near, is_earlier);
  if (found == near) found = std::partition_point(near, end, is_earlier);
  return static_cast<std::int32_t>(found - changes_.data() - 1);
}

std::int32_t Censoring::last(Index group, double time, std::int32_t before) const {
  const Group& own = groups_[group];
  return before + (!own.exact && before + 1 < own.end && earliest_tie(changes_[before + 1].time) <= time);
}

}  // namespace raphson::competing
