// The chance K(t) that a row is under observation at t, but for a constant, in each group of rows.
//
// Without late entry it is the Kaplan-Meier curve of the censoring times, whose risk sets include the events
// that tie with them, as in Fine and Gray (1999). With it, K(t) = Y(t) / S(t-), which is Geskus's (2011)
// product of the curves of censoring and of entry. An entry is a negative censoring, so pieces of one
// subject's follow-up cancel where they meet, and are not late entry.
#pragma once

#include "survival/competing/history.hpp"

namespace raphson::competing {

class Censoring {
 public:
  // A time at which rows are censored or enter. Each group also starts with one.
  struct Change {
    double time;
    double level;  // K afterwards
    double rate;   // the net share of the rows that is lost
    double slope;  // of -log K in the weight that is lost
    // It starts anew with each group, and after all at risk have had events. Only its own levels compare.
    std::int32_t epoch;
  };

  // Where a row's follow-up lies among the changes.
  struct Span {
    std::int32_t entry;   // its own entry, or else its group's start
    std::int32_t before;  // the last one before its time
    std::int32_t last;    // the last one at which it is at risk
  };

  // The history's strata are the groups. With `exact`, K is Y / S even without late entry.
  void assign(const History& history, bool exact);

  const std::vector<Change>& changes() const { return changes_; }
  // That of the row which leaves at this position in the history.
  const Span& span(Index position) const { return spans_[position]; }
  std::int32_t start(Index group) const { return groups_[group].start; }
  // The last change of a group before a time, given one that is no later.
  std::int32_t before(Index group, double time, std::int32_t from) const;
  // The last change at which an event at that time is at risk, given the last one before it.
  std::int32_t last(Index group, double time, std::int32_t before) const;
  // K after one change over K after an earlier one.
  double ratio(std::int32_t later, std::int32_t earlier) const {
    const Change &to = changes_[later], &from = changes_[earlier];
    return to.epoch == from.epoch && from.level > 0 ? to.level / from.level : 0;
  }

 private:
  struct Group {
    std::int32_t start, end;
    bool exact;
  };

  std::vector<Change> changes_;
  std::vector<Group> groups_;
  Buffer<Span> spans_;
  Buffer<std::int32_t> entries_;  // by row
};

}  // namespace raphson::competing
