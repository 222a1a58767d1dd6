#include "survival/risk_sets.hpp"

#include <numeric>
#include <optional>
#include <utility>

#include "linalg/median.hpp"
#include "linalg/rows.hpp"
#include "parallel/sort.hpp"

namespace raphson {
namespace {

// The rows of positive weight, by stratum and then from the latest time to the earliest. Tags mark the
// events.
class SortedRows {
 public:
  SortedRows(const SurvivalRows& rows, std::span<const double> times, Team& team) : items_(2 * rows.size()) {
    const auto item = [&](Index row) {
      return SortItem{~sort_key(times[row]), static_cast<std::int32_t>(row), rows.event[row]};
    };
    bounds_.assign(rows.strata + 1, 0);
    if (rows.stratum.empty() &&
        (rows.weights.empty() || std::ranges::find(rows.weights, 0.0) == rows.weights.end())) {
      bounds_[1] = static_cast<std::int32_t>(rows.size());
      const Chunks chunks(rows.size(), 16384);
      team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
        for (Index row = chunks[chunk].begin, end = chunks[chunk].end; row < end; ++row)
          items_[row] = item(row);
      });
    } else {
      for (Index row = 0; row < rows.size(); ++row) bounds_[rows.stratum_of(row) + 1] += rows.weight(row) > 0;
      std::exclusive_scan(bounds_.begin(), bounds_.end(), bounds_.begin(), 0);
      for (Index row = 0; row < rows.size(); ++row) {
        if (rows.weight(row) > 0) items_[bounds_[rows.stratum_of(row) + 1]++] = item(row);
      }
    }
    sort_groups(items_.data(), items_.data() + rows.size(), bounds_, team);
  }

  std::span<const SortItem> stratum(Index code) const {
    return {items_.data() + bounds_[code], items_.data() + bounds_[code + 1]};
  }

 private:
  Buffer<SortItem> items_;
  std::vector<std::int32_t> bounds_;
};

// Keys of later times are smaller, so this is the largest key that ties with `key`.
std::uint64_t last_tied_key(std::uint64_t key) { return ~sort_key(earliest_tie(key_value(~key))); }

// Whether two sorted keys are of distinct times. Times that tie are under 2^15 doubles apart.
bool are_apart(std::uint64_t key, std::uint64_t next) {
  return next - key > 1 << 15 || next > last_tied_key(key);
}

// Writes the steps and runs. It marks each step in `terms`: 1 for an event, -1 for an exit, otherwise 0.
class StepWriter {
 public:
  StepWriter(RiskSets& sets, const SurvivalRows& rows)
      : sets_(sets), rows_(rows), order_(sets.order.data()), marks_(sets.terms.data()) {
    if (!rows.entry.empty()) joined_.assign(rows.size(), false);
  }

  // `by_entry` is empty if every row is at risk from the start.
  void add_stratum(std::span<const SortItem> by_time, std::span<const SortItem> by_entry) {
    at_risk_ = 0;
    next_exit_ = by_entry.begin();
    last_exit_ = by_entry.end();
    auto waiting = by_time.begin();  // censored rows join at the next event time
    for (auto first = by_time.begin(), last = first; first != by_time.end(); first = last) {
      if (by_entry.empty()) first = add_untied(waiting, first, by_time.end());
      const std::uint64_t tied_key = last_tied_key(first->key);
      std::int32_t events = first->tag;
      for (last = first + 1; last != by_time.end() && last->key <= tied_key; ++last) events += last->tag;
      if (events == 0) continue;

      if (!by_entry.empty()) leave_until(tied_key);
      if (at_risk_ == 0 || sets_.runs.back().tied) start_run(false, at_risk_ == 0);
      for (; waiting != last; ++waiting) {
        if (waiting->tag == 0) join_censored(waiting->row, tied_key);
      }
      if (events > 1) start_run(true, false);
      for (auto item = first; item != last; ++item) {
        if (item->tag != 0) join(item->row, 1);
      }
      sets_.events += events;
    }
    for (; waiting != by_time.end(); ++waiting) idle_.push_back(waiting->row);
  }

  void finish() {
    if (!sets_.runs.empty()) sets_.runs.back().end = step_;
    sets_.steps = step_;
    for (Index row = 0; row < std::ssize(rows_.weights); ++row) {
      if (rows_.weights[row] == 0) idle_.push_back(static_cast<std::int32_t>(row));
    }
    std::ranges::copy(idle_, order_ + step_);
    sets_.order.reset(step_ + std::ssize(idle_));
    sets_.terms.reset(step_);
  }

 private:
  using Item = std::span<const SortItem>::iterator;

  // A short cut through distinct times, where whether each row is an event would be a mispredicted branch. It
  // returns the first item that ties with the next, or else the last.
  Item add_untied(Item& waiting, Item first, Item end) {
    Item last = first;
    while (last + 1 != end && are_apart(last->key, last[1].key)) ++last;
    Item joining = last;
    while (joining != first && joining[-1].tag == 0) --joining;
    if (joining == first) return last;
    if (at_risk_ == 0 || sets_.runs.back().tied) start_run(false, at_risk_ == 0);
    Index step = step_, events = 0;
    for (const SortItem& item : std::span(waiting, joining)) {
      order_[step] = item.row;
      marks_[step++] = item.tag;
      events += item.tag;
    }
    at_risk_ += step - step_;
    step_ = static_cast<std::int32_t>(step);
    sets_.events += events;
    waiting = joining;
    return last;
  }

  void start_run(bool tied, bool restarts) {
    std::vector<Run>& runs = sets_.runs;
    if (!runs.empty() && runs.back().begin == step_) {
      restarts |= runs.back().restarts;
      runs.pop_back();
    }
    if (!runs.empty()) runs.back().end = step_;
    runs.push_back({step_, step_, tied, restarts});
    sets_.tied_runs += tied;
  }

  void join(std::int32_t row, double mark) {
    order_[step_] = row;
    marks_[step_++] = mark;
    ++at_risk_;
    if (!joined_.empty()) joined_[row] = true;
  }

  void join_censored(std::int32_t row, std::uint64_t tied_key) {
    if (joined_.empty() || ~sort_key(rows_.entry[row]) > tied_key) {
      join(row, 0);
    } else {
      idle_.push_back(row);
    }
  }

  // Takes out the rows that enter at this time or later. If that is all of them, a restart does it exactly.
  void leave_until(std::uint64_t tied_key) {
    std::int32_t end = step_;
    for (; next_exit_ != last_exit_ && next_exit_->key <= tied_key; ++next_exit_) {
      if (!joined_[next_exit_->row]) continue;
      order_[end] = next_exit_->row;
      marks_[end++] = -1;
    }
    at_risk_ -= end - step_;
    if (at_risk_ == 0 || end == step_) return;
    if (sets_.runs.back().tied) start_run(false, false);
    step_ = end;
    sets_.has_exits = true;
  }

  RiskSets& sets_;
  const SurvivalRows& rows_;
  std::int32_t* order_;
  double* marks_;
  std::int32_t step_ = 0;
  Index at_risk_ = 0;
  Item next_exit_, last_exit_;
  std::vector<bool> joined_;  // empty without entry times
  std::vector<std::int32_t> idle_;
};

void write_steps(RiskSets& sets, const SurvivalRows& rows, Team& team) {
  const SortedRows by_time(rows, rows.time, team);
  std::optional<SortedRows> by_entry;
  if (!rows.entry.empty()) by_entry.emplace(rows, rows.entry, team);
  StepWriter writer(sets, rows);
  for (Index code = 0; code < rows.strata; ++code) {
    writer.add_stratum(by_time.stratum(code),
                       by_entry ? by_entry->stratum(code) : std::span<const SortItem>());
  }
  writer.finish();
}

constexpr std::int32_t kSpareSteps = 4;

// Writes each of the whole's steps as many times as its row is counted. In `terms`, 1 marks an event.
void repeat_steps(RiskSets& sets, const RiskSets& whole, std::span<const std::int32_t> counts) {
  std::vector<Run>& runs = sets.runs;
  std::int32_t* order = sets.order.data();
  double* marks = sets.terms.data();
  std::int32_t step = 0, needed = 0, events = 0;  // steps from `needed` on have no event after them yet
  bool restarts = false;
  const auto end_stratum = [&] {
    step = needed;
    while (!runs.empty() && runs.back().begin >= step) runs.pop_back();
    if (!runs.empty()) runs.back().end = step;
    restarts = true;
  };
  for (const Run& run : whole.runs) {
    if (run.restarts) end_stratum();
    const std::int32_t begin = step;
    for (Index i = run.begin; i < run.end; ++i) {
      const std::int32_t row = whole.order[i], copies = counts[row], event = whole.terms[i] > 0;
      // Writing a few too many, to be overwritten, saves a mispredicted branch.
      for (std::int32_t k = 0; k == 0 || k < copies; k += kSpareSteps) {
        std::fill_n(order + step + k, kSpareSteps, row);
        std::fill_n(marks + step + k, kSpareSteps, event);
      }
      step += copies;
      events += copies * event;
      needed = std::max(needed, step * std::min(copies, event));
    }
    if (step == begin) continue;
    const bool tied = run.tied && step - begin > 1;
    if (tied || restarts || runs.back().tied) runs.push_back({begin, step, tied, restarts});
    runs.back().end = step;
    restarts = false;
    sets.tied_runs += tied;
  }
  end_stratum();
  sets.steps = step;
  sets.events = events;
  sets.order.reset(step);
  sets.terms.reset(step);
}

// Cuts the runs into tasks. A tied run stays whole.
void cut_chunks(RiskSets& sets, Index cols) {
  sets.chunk_starts.assign(1, 0);
  if (sets.steps == 0) return;
  const Chunks even = row_chunks(sets.steps, cols);
  if (even.count() > 1) {
    std::vector<Run> runs;
    runs.reserve(sets.runs.size() + even.count());
    Index chunk = 0;
    for (Run run : sets.runs) {
      while (run.size() > 0) {
        if (run.begin >= even[chunk].end) sets.chunk_starts.push_back(static_cast<std::int32_t>(runs.size()));
        while (run.begin >= even[chunk].end) ++chunk;
        const auto end =
            static_cast<std::int32_t>(run.tied ? run.end : std::min<Index>(run.end, even[chunk].end));
        runs.push_back({run.begin, end, run.tied, run.restarts});
        run = {end, run.end, run.tied, false};
      }
    }
    sets.runs = std::move(runs);
  }
  sets.chunk_starts.push_back(static_cast<std::int32_t>(sets.runs.size()));
}

// Turns a chunk's marks into its weights and terms, and returns the weight of its events.
double weigh_chunk(RiskSets& sets, const SurvivalRows& rows, Index chunk) {
  const auto [begin, end] = sets.chunk_steps(chunk);
  double* terms = sets.terms.data();
  if (!sets.offsets.empty()) {
    for (Index i = begin; i < end; ++i) sets.offsets[i] = sets.centred_offset(rows, sets.order[i]);
  }
  if (!sets.weights.empty()) {
    for (Index i = begin; i < end; ++i) {
      const double weight = rows.weight(sets.order[i]);
      sets.weights[i] = std::copysign(weight, terms[i]);
      terms[i] = weight * std::max(terms[i], 0.0);
    }
  }
  if (!sets.waiting.empty()) std::fill(&sets.waiting[begin], &sets.waiting[end], 0.0);
  for (const Run& run : sets.chunk_runs(chunk)) {
    if (!run.tied) continue;
    double total = 0;
    for (Index i = run.begin; i < run.end; ++i) sets.waiting[i] = std::exchange(total, total + terms[i]);
    std::fill(terms + run.begin, terms + run.end, total / static_cast<double>(run.size()));
  }
  return Eigen::Map<const Vector>(terms + begin, end - begin).sum();
}

double typical_offset(const RiskSets& sets, const SurvivalRows& rows, Range steps) {
  return median_of_seven(steps.size(), [&](Index k) { return rows.offset[sets.order[steps.begin + k]]; });
}

void centre_offsets(RiskSets& sets, const SurvivalRows& rows) {
  sets.offset_centre = sets.offsets.empty() ? 0 : typical_offset(sets, rows, {0, sets.steps});
  sets.stratum_offsets.clear();
  const auto is_far = [&](double offset) { return std::abs(offset - sets.offset_centre) > 20; };
  if (sets.offsets.empty() || rows.stratum.empty() || std::ranges::none_of(rows.offset, is_far)) return;
  sets.stratum_offsets.assign(rows.strata, sets.offset_centre);
  const auto stratum_at = [&](Index step) { return rows.stratum[sets.order[step]]; };
  Index begin = 0;
  for (const Run& run : sets.runs) {
    if (run.end < sets.steps && stratum_at(run.end) == stratum_at(begin)) continue;
    sets.stratum_offsets[stratum_at(begin)] = typical_offset(sets, rows, {begin, run.end});
    begin = run.end;
  }
}

}  // namespace

void RiskSets::assign(const SurvivalRows& rows, Index cols, Team& team) {
  clear(rows.size() * (rows.entry.empty() ? 1 : 2));
  write_steps(*this, rows, team);
  complete(rows, cols, team);
}

void RiskSets::repeat(const RiskSets& whole, const SurvivalRows& rows, std::span<const std::int32_t> counts,
                      Index total, Index cols, Team& team) {
  clear(total + kSpareSteps);
  repeat_steps(*this, whole, counts);
  complete(rows, cols, team);
}

void RiskSets::clear(Index most_steps) {
  order.reset(most_steps);
  terms.reset(most_steps);
  runs.clear();
  has_exits = false;
  events = tied_runs = 0;
}

void RiskSets::complete(const SurvivalRows& rows, Index cols, Team& team) {
  cut_chunks(*this, cols);
  weights.reset(has_exits || !rows.weights.empty() ? steps : 0);
  offsets.reset(rows.offset.empty() ? 0 : steps);
  waiting.reset(tied_runs > 0 ? steps : 0);
  centre_offsets(*this, rows);
  std::vector<double> parts(chunks());
  team.for_each(chunks(),
                [&](Index chunk, int /*worker*/) { parts[chunk] = weigh_chunk(*this, rows, chunk); });
  event_weight = std::accumulate(parts.begin(), parts.end(), 0.0);
}

}  // namespace raphson
