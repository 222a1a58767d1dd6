#pragma once

#include <cmath>
#include <utility>

#include "parallel/sort.hpp"
#include "regression/sample.hpp"
#include "survival/risk_sets.hpp"

namespace raphson::competing {

// A row enters or leaves. The key is the time, and the tag is one of these or else the cause, from 1.
using Move = SortItem;
using Moves = std::span<const Move>;
inline constexpr std::int32_t kEnters = -1, kCensored = 0;

// The moves of the rows of positive weight, by stratum and then forwards in time. Unlike RiskSets it keeps
// the order of censorings and entries between the events, as weights for competing risks depend on it.
class History {
 public:
  // `causes` has the tag with which each row leaves.
  void assign(const SurvivalRows& rows, Positions causes, Team& team);

  Index rows() const { return rows_; }
  Index strata() const { return std::ssize(bounds_) - 1; }
  Moves of(Index stratum) const {
    return {moves_.data() + bounds_[stratum], moves_.data() + bounds_[stratum + 1]};
  }
  // The number of moves, and one's place among them.
  Index size() const { return bounds_.back(); }
  Index position(const Move& move) const { return &move - moves_.data(); }
  // If not, every row is at risk from the start.
  bool has_entries() const { return has_entries_; }
  bool is_weighted() const { return !weights_.empty(); }
  double weight(const Move& move) const { return weights_.empty() ? 1 : weights_[position(move)]; }
  double largest_weight() const { return weights_.empty() ? 1 : std::ranges::max(weights_); }

 private:
  Index rows_ = 0;
  bool has_entries_ = false;
  Buffer<Move> moves_;
  Buffer<double> weights_;
  std::vector<std::int32_t> bounds_;
};

// Calls work(time, moves) for each distinct time.
template <class Work>
void for_each_time(Moves moves, const Work& work) {
  for (auto first = moves.begin(), last = first; first != moves.end(); first = last) {
    const double time = key_value(first->key);
    do ++last;
    while (last != moves.end() && earliest_tie(key_value(last->key)) <= time);
    work(time, Moves(first, last));
  }
}

// The total of a set's values. It is compensated, so large ones may leave, and it is zero when all have.
class Tally {
 public:
  void add(double value) { change(value, 1); }
  void remove(double value) { change(-value, -1); }
  double value() const { return count_ == 0 ? 0 : total_ + lost_; }

 private:
  void change(double value, Index count) {
    const double before = std::exchange(total_, total_ + value), added = total_ - before;
    lost_ += (before - (total_ - added)) + (value - added);
    count_ += count;
  }

  double total_ = 0, lost_ = 0;
  Index count_ = 0;
};

// The weights of a stratum's rows at one time.
struct Counts {
  double at_risk = 0, events = 0, censored = 0, entering = 0;
  double survivors = 0;  // at risk, but without an event
  double next = 0;       // at risk just afterwards
};

// Calls work(time, moves, counts) for each distinct time of a stratum.
template <class Work>
void for_each_count(const History& history, Index stratum, const Work& work) {
  Tally at_risk;
  for (const Move& move : history.has_entries() ? Moves() : history.of(stratum))
    at_risk.add(history.weight(move));
  for_each_time(history.of(stratum), [&](double time, Moves moves) {
    Counts counts{.at_risk = at_risk.value()};
    for (const Move& move : moves) {
      if (move.tag == kEnters) continue;
      const double weight = history.weight(move), event = weight * std::min(move.tag, 1);
      at_risk.remove(weight);
      counts.events += event;
      counts.censored += weight - event;
    }
    counts.survivors = at_risk.value() + counts.censored;
    for (const Move& move : history.has_entries() ? moves : Moves()) {
      if (move.tag != kEnters) continue;
      at_risk.add(history.weight(move));
      counts.entering += history.weight(move);
    }
    counts.next = at_risk.value();
    work(time, moves, counts);
  });
}

}  // namespace raphson::competing
