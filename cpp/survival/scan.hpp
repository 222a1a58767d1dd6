// The scan of the risk sets: the one loop that knows how strata, late entry and ties shape them.
//
// A model brings its `sums`: whatever it needs to know of a set of rows, from a count to a scatter matrix.
//
//     sums.clear()       empties the set
//     sums.add(step)     adds the step's row, or takes it out if the step's weight is negative
//     sums.cancelled()   optional: whether rows that left took too many digits with them
//
// At each event time the scan calls before(events), adds the events, and calls after(events). So `before`
// sees those who survive the time, and `after` its whole risk set. `events` are the steps of that time.
//
// For sums that are linear in the rows, with weights exp(eta), see WeightedScan.
#pragma once

#include <ranges>
#include <utility>
#include <vector>

#include "survival/risk_sets.hpp"

namespace raphson {

// Sums have cancelled once they are this small a part of their peak. The scan then forms them afresh.
inline constexpr double kLeastRemainder = 1e-4;

// Sums made of two functions.
template <class Clear, class Add>
struct Sums {
  Sums(Clear clear, Add add) : clear(clear), add(add) {}

  Clear clear;
  Add add;
};

inline constexpr auto kNothing = [](auto... /*arguments*/) {};

// The total weight of a set. The sum is compensated, so heavy rows may leave it.
class TotalWeight {
 public:
  explicit TotalWeight(const RiskSets& sets) : sets_(sets) {}

  void clear() { total_ = lost_ = 0; }
  void add(Index step) {
    const double change = sets_.weight(step), before = std::exchange(total_, total_ + change);
    const double added = total_ - before;
    lost_ += (before - (total_ - added)) + (change - added);
  }
  double value() const { return total_ + lost_; }

 private:
  const RiskSets& sets_;
  double total_ = 0, lost_ = 0;
};

// The rows in a scan's current set. It costs nothing until it is asked.
class Members {
 public:
  explicit Members(const RiskSets& sets) : sets_(sets) {}

  void restart(std::int32_t step) {
    steps_.clear();
    next_ = step;
  }

  // The steps at which they joined, once all steps before `end` are taken.
  const std::vector<std::int32_t>& before(Index end) {
    gone_.resize(sets_.order.size());
    for (; next_ < end; ++next_) {
      if (sets_.weight(next_) > 0) {
        steps_.push_back(next_);
      } else {
        gone_[sets_.order[next_]] = true;
      }
    }
    std::erase_if(steps_, [&](std::int32_t step) { return gone_[sets_.order[step]]; });
    return steps_;
  }

 private:
  const RiskSets& sets_;
  std::vector<bool> gone_;
  std::vector<std::int32_t> steps_;
  std::int32_t next_ = 0;
};

// Where a scan calls `before` and `after`. With `steps`, each untied step counts as a time, event or not,
// which suits work that costs less than a mispredicted branch.
enum class Stops { events, steps };

// Scans consecutive runs, backwards in time. Unless the first restarts, `sums` hold the set before it, and
// have no `cancelled`.
template <Stops kStops = Stops::events, class Set, class Before, class After>
void scan(const RiskSets& sets, std::span<const Run> runs, Set&& sums, const Before& before,
          const After& after) {
  Members members(sets);
  const double* terms = sets.terms.data();
  for (const Run run : runs) {
    if (run.restarts) {
      sums.clear();
      members.restart(run.begin);
    }
    for (Index step = run.begin; step < run.end;) {
      if (kStops == Stops::events && terms[step] == 0) {
        sums.add(step++);
        continue;
      }
      const Range events{step, run.tied ? run.end : step + 1};
      before(events);
      do sums.add(step);
      while (++step < events.end);
      if constexpr (requires { sums.cancelled(); }) {
        if (sets.has_exits && sums.cancelled() && terms[events.begin] > 0) {
          sums.clear();
          for (const Index member : members.before(step)) sums.add(member);
        }
      }
      after(events);
    }
  }
}

// Calls work(events) for each event time of the runs, in the scan's order.
template <Stops kStops = Stops::events, class Work>
void for_each_event_time(const RiskSets& sets, std::span<const Run> runs, const Work& work) {
  scan<kStops>(sets, runs, Sums(kNothing, kNothing), kNothing, work);
}

// Calls work(runs) for each segment that starts among `steps`. A segment is the runs from one restart to the
// next: a stratum, or a part of one that has no row in common with the rest.
template <class Work>
void for_each_segment(const RiskSets& sets, Range steps, const Work& work) {
  const auto next_restart = [&](auto from) {
    return std::ranges::find_if(from, sets.runs.end(), &Run::restarts);
  };
  auto first = next_restart(std::ranges::lower_bound(sets.runs, steps.begin, {}, &Run::begin));
  while (first != sets.runs.end() && first->begin < steps.end) {
    const auto last = next_restart(first + 1);
    work(std::span(first, last));
    first = last;
  }
}

// The transpose of the scan of one segment, forwards in time. It calls visit(step) for each step, and then,
// for an event time, passed(events). A sum over the times passed, with the sign of the step's weight, so adds
// up over a row's steps to the sum over the event times that the row survives.
template <class Visit, class Passed>
void scan_back(const RiskSets& sets, std::span<const Run> segment, const Visit& visit, const Passed& passed) {
  for (const Run run : segment | std::views::reverse) {
    for (Index step = run.end - 1; step >= run.begin; --step) {
      visit(step);
      if (!run.tied && sets.terms[step] > 0) passed(Range{step, step + 1});
    }
    if (run.tied) passed(Range{run.begin, run.end});
  }
}

}  // namespace raphson
