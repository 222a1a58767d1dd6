// The first pass over the rows: their risks, the hazards and the log-likelihood.
#include "survival/cox/sweep.hpp"

#include <ranges>

#include "survival/cox/sweep_steps.hpp"

namespace raphson::cox {
namespace {

// Writes `sum` plus the values so far to `sums`, for `count` values that are kStep apart, and returns the
// last. Adding them in fours shortens the chain of dependent additions.
template <Index kStep>
double running_sums(const double* values, Index count, double sum, double* sums) {
  Index i = 0;
  for (; count >= 4; count -= 4, i += 4 * kStep) {
    const double one = values[i], two = one + values[i + kStep], three = two + values[i + 2 * kStep],
                 four = three + values[i + 3 * kStep];
    sums[i] = sum + one;
    sums[i + kStep] = sum + two;
    sums[i + 2 * kStep] = sum + three;
    sums[i + 3 * kStep] = sum += four;
  }
  for (; count > 0; --count, i += kStep) sums[i] = sum += values[i];
  return sum;
}

// Turns a block's x'beta into its risks, and returns the sum of w eta over its events, by lanes.
Pack exponentiate(const RiskSets& sets, Range block, double* risks) {
  Pack event_etas = 0.0;
  for (Index i = block.begin; i < block.end; i += Pack::kSize) {
    Pack eta = Pack::load(risks + i);
    if (!sets.offsets.empty()) eta += Pack::load(&sets.offsets[i]);
    event_etas += before(block.end, i, events_at(sets, i) * eta);
    (weights_at(sets, i) * exp(max(eta, kLowestEta))).store(risks + i);
  }
  return event_etas;
}

// The sum of weight log(total) over a block, by lanes. Weights of 0 and 1 need only the log of a product.
Pack weighted_logs(const double* weights, const double* totals, Range block) {
  Pack product = 1.0, least = 1.0, fractions = 0.0;
  for (Index i = block.begin; i < block.end; i += Pack::kSize) {
    const Pack weight = before(block.end, i, Pack::load(weights + i)), total = Pack::load(totals + i);
    product *= fma(weight, total, 1.0 - weight);
    least = min(least, total);
    fractions += abs(weight * (1.0 - weight));
  }
  if (!(fractions > 0.0).any() && !(least < 1e-9).any() && product.sum() < kInfinity) return log(product);
  Pack sum = 0.0;
  for (Index i = block.begin; i < block.end; i += Pack::kSize)
    sum = fma(before(block.end, i, Pack::load(weights + i)), log(Pack::load(totals + i)), sum);
  return sum;
}

}  // namespace

bool Sweep::find_value(const Data& data, Point& point, Team& team) {
  // Beyond this a raised risk, times the square of its row, is no longer negligible.
  if (point.x.cwiseAbs().dot(data.x.spread()) > 1e100) return false;
  const Index count = data.sets.chunks();
  pad(point.x, beta_);
  for (Buffer<double>* steps : {&risks_, &totals_, &hazards_})
    steps->reset(data.sets.steps + count * Pack::kSize);
  chunks_.resize(count);
  scratch_.resize(team.size());

  team.for_each(count, [&](Index index, int /*worker*/) { find_risks(data, index); });
  pass_sets_forward(data);
  team.for_each(count, [&](Index index, int /*worker*/) { find_hazards(data, index); });
  pass_hazards_back();
  point.value = 0;
  double hazard_sum = 0;
  for (const Chunk& chunk : chunks_) {
    point.value -= chunk.loglik;
    hazard_sum += chunk.hazard_sum;
  }
  return std::isfinite(point.value) && hazard_sum < kMostHazard;
}

void Sweep::find_risks(const Data& data, Index index) {
  const RiskSets& sets = data.sets;
  Chunk& chunk = chunks_[index];
  const Range steps = sets.chunk_steps(index);
  const auto runs = sets.chunk_runs(index) | std::views::reverse;
  const auto restart = std::ranges::find_if(runs, &Run::restarts);
  chunk.restarts = restart != runs.end();
  chunk.last_restart = chunk.restarts ? restart->begin : steps.begin;
  chunk.tail_total = 0;
  chunk.tail_sum.setZero(beta_.size());
  const bool continued = index + 1 < sets.chunks();

  double* risks = of_chunk(risks_, index);
  Pack event_etas = 0.0;
  const bool null_model = sets.offsets.empty() && beta_.isZero(0);
  for_each_block(steps, [&](Range block) {
    if (null_model) {
      for (Index i = block.begin; i < block.end; i += Pack::kSize) weights_at(sets, i).store(risks + i);
    } else {
      multiply(data.x.block(block), beta_.data(), risks + block.begin);
      event_etas += exponentiate(sets, block, risks);
    }
    if (const Range tail{std::max(block.begin, chunk.last_restart), block.end};
        continued && tail.size() > 0) {
      add_weighted_rows(data.x.block(tail), risks + tail.begin, chunk.tail_sum.data());
      Pack total = 0.0;
      for (Index i = tail.begin; i < tail.end; i += Pack::kSize)
        total += before(tail.end, i, Pack::load(risks + i));
      chunk.tail_total += total.sum();
    }
  });
  chunk.loglik = event_etas.sum();
}

void Sweep::pass_sets_forward(const Data& data) {
  chunks_[0].start_total = 0;
  chunks_[0].start_mean.setZero(beta_.size());
  for (Index index = 1; index < data.sets.chunks(); ++index) {
    const Chunk& previous = chunks_[index - 1];
    const double kept = previous.restarts ? 0 : previous.start_total, total = kept + previous.tail_total;
    chunks_[index].start_total = total;
    chunks_[index].start_mean = kept / total * previous.start_mean + previous.tail_sum / total;
  }
}

void Sweep::find_hazards(const Data& data, Index index) {
  const RiskSets& sets = data.sets;
  Chunk& chunk = chunks_[index];
  const auto [begin, end] = sets.chunk_steps(index);
  const double* risks = of_chunk(risks_, index);
  double* totals = of_chunk(totals_, index);
  double* hazards = of_chunk(hazards_, index);  // holds each term's S, then its h, then H

  chunk.ties.clear();
  double total = chunk.start_total;
  for (const Run& run : sets.chunk_runs(index)) {
    if (run.restarts) total = 0;
    totals[run.begin] = total;
    total = running_sums<1>(risks + run.begin, run.size(), total, totals + run.begin + 1);
    if (run.tied) chunk.ties.emplace_back(data.ties, run.size(), totals[run.begin], total);
  }
  Pack(1.0).store(totals + end);
  for (Index i = begin; i < end; i += Pack::kSize)
    (Pack::load(totals + i) + Pack::load(risks + i)).store(hazards + i);
  for_each_tie(sets, index, chunk.ties,
               [&](const Run& run, Tie& tie) { tie.write_totals(hazards + run.begin); });
  Pack(1.0).store(hazards + end);

  Pack log_totals = 0.0, hazard_sum = 0.0;
  for_each_block({begin, end}, [&](Range block) {
    log_totals += weighted_logs(sets.terms.data(), hazards, block);
    for (Index i = block.begin; i < block.end; i += Pack::kSize) {
      const Pack hazard = before(block.end, i, Pack::load(&sets.terms[i])) / Pack::load(hazards + i);
      hazard_sum += hazard;
      hazard.store(hazards + i);
    }
  });
  chunk.loglik -= log_totals.sum();
  chunk.hazard_sum = hazard_sum.sum();

  for_each_tie(sets, index, chunk.ties, [&](const Run& run, Tie& tie) {
    tie.sum_hazards(hazards + run.begin, sets.terms[run.begin]);
  });
  accumulate_hazards(data, index);
}

void Sweep::accumulate_hazards(const Data& data, Index index) {
  Chunk& chunk = chunks_[index];
  double* hazards = of_chunk(hazards_, index);
  double hazard = 0;
  auto tie = chunk.ties.end();
  for (const Run& run : data.sets.chunk_runs(index) | std::views::reverse) {
    if (run.tied) {
      hazard += (--tie)->hazard_with;
      std::fill(hazards + run.begin, hazards + run.end, hazard);
      hazard += tie->hazard_without;
    } else {
      hazard = running_sums<-1>(hazards + run.end - 1, run.size(), hazard, hazards + run.end - 1);
    }
    if (run.restarts) hazard = 0;
  }
  chunk.head_hazard = hazard;
}

void Sweep::pass_hazards_back() {
  double hazard = 0;
  for (Chunk& chunk : chunks_ | std::views::reverse) {
    chunk.later_hazard = hazard;
    hazard = chunk.head_hazard + (chunk.restarts ? 0 : hazard);
  }
}

}  // namespace raphson::cox
