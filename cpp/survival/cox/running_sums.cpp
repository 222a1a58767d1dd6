#include "survival/cox/running_sums.hpp"

#include <atomic>
#include <ranges>

#include "survival/scan.hpp"

namespace raphson::cox {
namespace {

// Risks are raised to exp(kLowestEta), so that no set is empty; this is negligible while hazards stay under
// kMostHazard.
constexpr double kLowestEta = -600, kMostHazard = 1e230;

// Calls work(run, tie) for each of a chunk's tied runs.
template <class Work>
void for_each_tie(const RiskSets& sets, Index chunk, std::span<Tie> ties, const Work& work) {
  auto run = sets.chunk_runs(chunk).begin();
  for (Tie& tie : ties) {
    while (!run->tied) ++run;
    work(*run++, tie);
  }
}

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
    __builtin_prefetch(risks + i + 2 * kBlockRows, 1);
    __builtin_prefetch(sets.terms.data() + i + 2 * kBlockRows);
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

double RunningSums::find(const Data& data, const Vector& beta, Team& team) {
  // Beyond this a raised risk, times the square of its row, is no longer negligible.
  if (beta.cwiseAbs().dot(data.x.spread()) > 1e100) return kNaN;
  const Index count = data.sets.chunks();
  pad(beta, beta_);
  for (Buffer<double>* steps : {&risks_, &totals_, &hazards_})
    steps->reset(data.sets.steps + count * Pack::kSize);
  chunks_.resize(count);

  team.for_each(count, [&](Index index, int /*worker*/) { find_risks(data, index); });
  pass_sets_forward(data);
  find_hazards(data, nullptr, team);
  double loglik = 0, hazard_sum = 0;
  for (const Chunk& chunk : chunks_) {
    loglik += chunk.event_etas - chunk.log_totals;
    hazard_sum += chunk.hazard_sum;
  }
  return std::isfinite(loglik) && hazard_sum < kMostHazard ? loglik : kNaN;
}

bool RunningSums::resolve(const Data& data, const Vector& beta, Team& team) {
  if (std::isnan(find(data, beta, team))) return false;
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

void RunningSums::find_risks(const Data& data, Index index) {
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
  chunk.event_etas = event_etas.sum();
}

void RunningSums::pass_sets_forward(const Data& data) {
  chunks_[0].start_total = 0;
  chunks_[0].start_mean.setZero(beta_.size());
  for (Index index = 1; index < data.sets.chunks(); ++index) {
    const Chunk& previous = chunks_[index - 1];
    const double kept = previous.restarts ? 0 : previous.start_total, total = kept + previous.tail_total;
    chunks_[index].start_total = total;
    chunks_[index].start_mean = kept / total * previous.start_mean + previous.tail_sum / total;
  }
}

void RunningSums::find_hazards(const Data& data, const double* factors, Team& team) {
  team.for_each(data.sets.chunks(),
                [&](Index index, int /*worker*/) { find_chunk_hazards(data, index, factors); });
  double hazard = 0;
  for (Chunk& chunk : chunks_ | std::views::reverse) {
    chunk.later_hazard = hazard;
    hazard = chunk.head_hazard + (chunk.restarts ? 0 : hazard);
  }
}

void RunningSums::find_chunk_hazards(const Data& data, Index index, const double* factors) {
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
    if (factors == nullptr) log_totals += weighted_logs(sets.terms.data(), hazards, block);
    for (Index i = block.begin; i < block.end; i += Pack::kSize) {
      const Pack hazard = before(block.end, i, Pack::load(&sets.terms[i])) / Pack::load(hazards + i);
      hazard_sum += hazard;
      hazard.store(hazards + i);
    }
  });
  chunk.log_totals = log_totals.sum();
  chunk.hazard_sum = hazard_sum.sum();

  for_each_tie(sets, index, chunk.ties, [&](const Run& run, Tie& tie) {
    tie.sum_hazards(hazards + run.begin, sets.terms[run.begin]);
    if (factors != nullptr) tie.scale(factors[run.begin]);
  });
  for (Index i = begin; factors != nullptr && i < end; ++i) hazards[i] *= factors[i];
  accumulate_hazards(data, index);
}

void RunningSums::accumulate_hazards(const Data& data, Index index) {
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

void RunningSums::find_fractions(Index index, Range block, double* old_fractions,
                                 double* new_fractions) const {
  for (Index k = 0; k < block.size(); k += Pack::kSize) {
    const Pack risk = Pack::load(of_chunk(risks_, index) + block.begin + k);
    const Pack total = Pack::load(of_chunk(totals_, index) + block.begin + k), inverse = 1.0 / (total + risk);
    (total * inverse).store(old_fractions + k);
    (risk * inverse).store(new_fractions + k);
  }
}

void RunningSums::write_start_mean(const Data& data, const RowBlock& x, Index index, double* mean) const {
  const Vector& all = chunks_[index].start_mean;
  if (x.cols == data.x.cols()) return void(std::ranges::copy(all, mean));
  const auto& places = data.x.all().sparse->dense_columns;
  for (Index j = 0; j < padded(x.cols); ++j) mean[j] = j < x.cols ? all[places[j]] : 0;
}

void RunningSums::find_means(const Data& data, const RowBlock& x, Index index, Buffer<double>& means) const {
  const Range steps = data.sets.chunk_steps(index);
  const Index stride = padded(x.cols);
  means.reset((steps.size() + 1) * stride);
  write_start_mean(data, x, index, means.data());
  for_each_block(steps, [&](Range block) {
    double old_fractions[kBlockRows], new_fractions[kBlockRows];
    find_fractions(index, block, old_fractions, new_fractions);
    running_means(x.slice(block), old_fractions, new_fractions, &means[(block.begin - steps.begin) * stride],
                  nullptr);
  });
}

void RunningSums::emit_risk_sets(const Data& data, bool with_means, Team& team,
                                 const RiskSetSink& sink) const {
  std::vector<Buffer<double>> buffers(team.size());
  team.for_each(data.sets.chunks(), [&](Index index, int worker) {
    if (with_means) find_means(data, data.x.all(), index, buffers[worker]);
    const Index first = data.sets.chunk_steps(index).begin, stride = padded(data.x.cols());
    const auto mean_before = [&](Index step) {
      return with_means ? &buffers[worker][(step - first) * stride] : nullptr;
    };
    const double *totals = of_chunk(totals_, index), *risks = of_chunk(risks_, index);
    for_each_event_time(data.sets, data.sets.chunk_runs(index), [&](Range events) {
      const double total = totals[events.end - 1] + risks[events.end - 1];
      sink(index, {events, std::log(total), totals[events.begin] / total, mean_before(events.end),
                   mean_before(events.begin)});
    });
  });
}

bool RunningSums::write_log_expected(const Data& data, double* out, Team& team) const {
  const RiskSets& sets = data.sets;
  std::atomic<bool> known = true;
  team.for_each(sets.chunks(), [&](Index index, int /*worker*/) {
    const double lowest = std::exp(kLowestEta + 1);
    for_each_block(sets.chunk_steps(index), [&](Range block) {
      double logs[kBlockRows];
      for (Index i = block.begin; i < block.end; i += Pack::kSize) {
        const Pack risk = Pack::load(of_chunk(risks_, index) + i) / weights_at(sets, i);
        const Pack expected = risk * cumulative_hazards(index, i);
        if ((before(block.end, i, lowest - min(risk, expected)) > 0.0).any()) known = false;
        log(expected).store(logs + i - block.begin);
      }
      for (Index i = block.begin; i < block.end; ++i) out[sets.order[i]] = logs[i - block.begin];
    });
  });
  return known;
}

}  // namespace raphson::cox
