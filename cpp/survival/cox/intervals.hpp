#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "survival/risk_sets.hpp"

namespace raphson::cox {

// A row, by its step, and the event times at which it is at risk, apart from that of its own event.
struct Interval {
  bool spans(Range times) const { return std::max(begin - times.begin, times.end - end) <= 0; }
  bool meets(Range times) const {
    return std::max<Index>(begin, times.begin) < std::min<Index>(end, times.end);
  }

  std::int32_t step, begin, end;
};

// The risk sets as intervals, for methods that build each set by additions alone. The event times are the
// leaves of a binary tree, and a row joins at the highest nodes whose times it spans: at most 2 log2(times)
// of them.
struct Intervals {
  explicit Intervals(const RiskSets& sets);

  std::vector<Range> times;   // the steps of each event time, in the scan's order
  Buffer<Interval> of_steps;  // empty for a step that leaves
};

inline std::array<Range, 2> halves(Range times) {
  const Index middle = times.begin + times.size() / 2;
  return {Range{times.begin, middle}, Range{middle, times.end}};
}

// Copies the intervals that pass a test, without a branch for each: it would be mispredicted.
template <class Test>
void pick(std::span<const Interval> intervals, const Test& passes, std::vector<Interval>& picked) {
  picked.resize(intervals.size());
  std::size_t count = 0;
  for (const Interval& interval : intervals) {
    picked[count] = interval;
    count += passes(interval);
  }
  picked.resize(count);
}

// Picks the intervals that a node leaves to its child `half`.
inline void pass_down(std::span<const Interval> intervals, Range times, Range half,
                      std::vector<Interval>& passed) {
  pick(
      intervals, [=](const Interval& interval) { return interval.meets(half) > interval.spans(times); },
      passed);
}

}  // namespace raphson::cox
