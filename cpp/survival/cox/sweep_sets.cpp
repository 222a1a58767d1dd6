// What the Sweep knows of single event times and rows.
#include <atomic>

#include "survival/cox/sweep.hpp"
#include "survival/cox/sweep_steps.hpp"
#include "survival/event_times.hpp"

namespace raphson::cox {

bool Sweep::resolve_sets(const Data& data, Point& point, Team& team) {
  if (!find_value(data, point, team)) return false;
  if (!data.sets.has_exits) return true;
  constexpr double kMostShrinkage = 1e7;  // from a set to a later one, which then keeps about eight digits
  double largest = 0;
  bool resolved = true;
  for (Index index = 0; index < data.sets.chunks(); ++index) {
    const double *totals = of_chunk(totals_, index), *risks = of_chunk(risks_, index);
    for (const Run& run : data.sets.chunk_runs(index)) {
      if (run.restarts) largest = 0;
      for (Index i = run.begin; i < run.end; ++i) {
        const double total = totals[i] + risks[i];
        largest = std::max(largest, total);
        resolved &= data.sets.terms[i] == 0 || largest < kMostShrinkage * total;
      }
    }
  }
  return resolved;
}

bool Sweep::write_log_expected(const Data& data, double* out, Team& team) const {
  const RiskSets& sets = data.sets;
  std::atomic<bool> known = true;
  team.for_each(sets.chunks(), [&](Index index, int /*worker*/) {
    const Chunk& chunk = chunks_[index];
    const double lowest = std::exp(kLowestEta + 1);
    for_each_block(sets.chunk_steps(index), [&](Range block) {
      double logs[kBlockRows];
      for (Index i = block.begin; i < block.end; i += Pack::kSize) {
        const Pack risk = Pack::load(of_chunk(risks_, index) + i) / weights_at(sets, i);
        const Pack later = chunk.later_hazard - before(chunk.last_restart, i, chunk.later_hazard);
        const Pack expected = risk * (Pack::load(of_chunk(hazards_, index) + i) + later);
        if ((before(block.end, i, lowest - min(risk, expected)) > 0.0).any()) known = false;
        log(expected).store(logs + i - block.begin);
      }
      for (Index i = block.begin; i < block.end; ++i) out[sets.order[i]] = logs[i - block.begin];
    });
  });
  return known;
}

void Sweep::find_means(const Data& data, Index index, Buffer<double>& means) const {
  const Range steps = data.sets.chunk_steps(index);
  const Index stride = padded(data.x.cols());
  means.reset((steps.size() + 1) * stride);
  std::copy_n(chunks_[index].start_mean.data(), stride, means.data());
  for_each_block(steps, [&](Range block) {
    double old_shares[kBlockRows], new_shares[kBlockRows];
    find_shares(index, block, old_shares, new_shares);
    running_means(data.x.block(block), old_shares, new_shares, &means[(block.begin - steps.begin) * stride],
                  nullptr);
  });
}

void Sweep::emit_risk_sets(const Data& data, bool with_means, Team& team, const RiskSetSink& sink) const {
  std::vector<Buffer<double>> buffers(team.size());
  team.for_each(data.sets.chunks(), [&](Index index, int worker) {
    if (with_means) find_means(data, index, buffers[worker]);
    const Index first = data.sets.chunk_steps(index).begin, stride = padded(data.x.cols());
    const auto mean_before = [&](Index step) {
      return with_means ? &buffers[worker][(step - first) * stride] : nullptr;
    };
    const double *totals = of_chunk(totals_, index), *risks = of_chunk(risks_, index);
    for (const Run& run : data.sets.chunk_runs(index)) {
      for_each_event_time(data.sets, run, [&](Range events) {
        const double total = totals[events.end - 1] + risks[events.end - 1];
        sink(index, {events, std::log(total), totals[events.begin] / total, mean_before(events.end),
                     mean_before(events.begin)});
      });
    }
  });
}

Matrix Sweep::information(const Data& data, const double* factors, Team& team) {
  const RiskSets& sets = data.sets;
  std::vector<std::vector<Tie>> plain_ties(sets.chunks());
  team.for_each(sets.chunks(), [&](Index index, int /*worker*/) {
    const double *totals = of_chunk(totals_, index), *risks = of_chunk(risks_, index);
    double* hazards = of_chunk(hazards_, index);
    for (auto [i, end] = sets.chunk_steps(index); i < end; ++i)
      hazards[i] = sets.terms[i] > 0 ? factors[i] * sets.terms[i] / (totals[i] + risks[i]) : 0;
    plain_ties[index] = chunks_[index].ties;
    for_each_tie(sets, index, chunks_[index].ties,
                 [&](const Run& run, Tie& tie) { tie.scale(factors[run.begin]); });
    accumulate_hazards(data, index);
  });
  pass_hazards_back();
  team.for_each(sets.chunks(), [&](Index index, int worker) {
    find_derivatives(data, index, Order::hessian, team, worker);
    chunks_[index].ties = std::move(plain_ties[index]);
  });
  Matrix sum;
  sum_information(data.x.cols(), sum);
  return sum;
}

}  // namespace raphson::cox
