// The risk sets of a resample, from those of the whole sample.
#include "survival/risk_sets.hpp"

namespace raphson {
namespace {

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

}  // namespace

void RiskSets::repeat(const RiskSets& whole, const SurvivalRows& rows, std::span<const std::int32_t> counts,
                      Index total, Index cols, Team& team) {
  clear(total + kSpareSteps);
  repeat_steps(*this, whole, counts);
  complete(rows, cols, team);
}

}  // namespace raphson
