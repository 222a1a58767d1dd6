#pragma once

#include <cstdint>
#include <vector>

#include "linalg/buffer.hpp"
#include "parallel/team.hpp"
#include "survival/rows.hpp"

namespace raphson {

// The earliest time that ties with `time`: times that differ only by rounding are equal. Distinct whole
// numbers, such as timestamps in milliseconds, never are.
inline double earliest_tie(double time) {
  const double size = std::abs(time);
  return time - (size < 0x1p53 ? std::min(1e-12 * size, 0.25) : 1e-12 * size);
}

// Consecutive steps of a sweep.
struct Run {
  Index size() const { return end - begin; }

  std::int32_t begin, end;
  bool tied;      // two or more events at one time, and nothing else; otherwise no two of its events tie
  bool restarts;  // the risk set is emptied first: a new stratum, or a time that no row spans
};

// Every risk set, as one sweep backwards in time through each stratum. A step adds a row to the current set
// or, with a negative weight, takes out one whose entry time has passed. Events come last among the steps of
// their time, so an event's risk set is the current set after its step, or after its run if it is tied.
//
// Rows that are in no risk set (zero weight, or at risk at no event) take no step and influence nothing.
// Models read the sets through scan.hpp.
struct RiskSets {
  void assign(const SurvivalRows& rows, Index cols, Team& team);
  // The same for counts[i] copies of each of the rows behind `whole`, which has no exits, without a sort.
  // `total` is their sum. Rows that take no step are left out of `order`. Copies of an event that ties with
  // no other row follow each other untied, which is Efron's treatment of them and no other method's.
  void repeat(const RiskSets& whole, const SurvivalRows& rows, std::span<const std::int32_t> counts,
              Index total, Index cols, Team& team);

  Index chunks() const { return std::ssize(chunk_starts) - 1; }
  std::span<const Run> chunk_runs(Index chunk) const {
    return {runs.data() + chunk_starts[chunk], runs.data() + chunk_starts[chunk + 1]};
  }
  Range chunk_steps(Index chunk) const {
    return {chunk_runs(chunk).front().begin, chunk_runs(chunk).back().end};
  }
  double weight(Index step) const { return weights.empty() ? 1 : weights[step]; }
  double weight_of(Range steps) const {
    double total = 0;
    for (Index step = steps.begin; step < steps.end; ++step) total += weight(step);
    return total;
  }
  // A constant within a stratum cancels from the likelihood, and so must not cost the predictors digits.
  double centred_offset(const SurvivalRows& rows, Index row) const {
    if (rows.offset.empty()) return 0;
    return rows.offset[row] - (stratum_offsets.empty() ? offset_centre : stratum_offsets[rows.stratum[row]]);
  }

  Index steps = 0;
  Buffer<std::int32_t> order;  // the row of each step, and then the rows that take none
  std::vector<Run> runs;
  std::vector<std::int32_t> chunk_starts;  // tasks of whole runs, sized for `cols` covariates

  // For each step:
  Buffer<double> weights;  // empty if all are 1
  Buffer<double> offsets;  // see `centred_offset`; empty if there are none
  Buffer<double> terms;    // an event's weight, or in a tied run their mean; 0 for other steps
  Buffer<double> waiting;  // the weight of the earlier events in its tied run; empty without ties

  std::vector<double> stratum_offsets;  // a typical offset in each stratum; empty if `offset_centre` will do
  double offset_centre = 0;             // a typical offset of all the steps
  bool has_exits = false;               // some steps take rows out
  Index events = 0, tied_runs = 0;
  double event_weight = 0;

 private:
  void clear(Index most_steps);
  // Finds all that follows from the runs and their marked steps.
  void complete(const SurvivalRows& rows, Index cols, Team& team);
};

}  // namespace raphson
