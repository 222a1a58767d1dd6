#include "survival/cox/sweep.hpp"

#include <atomic>
#include <ranges>
#include <utility>

namespace raphson::cox {
namespace {

// Risks are raised to exp(kLowestEta), so that no set is empty; this is negligible while hazards stay under
// kMostHazard.
constexpr double kLowestEta = -600, kMostHazard = 1e230;
// A row that leaves cancels terms that it added. Beyond this ratio of gross to net, fewer than ten digits
// would remain.
constexpr double kMostCancellation = 1e6;

// `values` in the lanes from step i up to `end`, and zero in the rest.
Pack before(Index end, Index i, Pack values) {
  return select(Pack::ramp(static_cast<double>(i)) < static_cast<double>(end), values, 0.0);
}

Pack weights_at(const RiskSets& sets, Index i) {
  return sets.weights.empty() ? 1.0 : Pack::load(&sets.weights[i]);
}

// The weight of each step that is an event, and zero for the others.
Pack events_at(const RiskSets& sets, Index i) {
  return select(Pack::load(&sets.terms[i]) > 0.0, weights_at(sets, i), 0.0);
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

// Calls work(run, tie) for each of a chunk's tied runs.
template <class Work>
void for_each_tie(const RiskSets& sets, Index chunk, std::span<Tie> ties, const Work& work) {
  auto run = sets.chunk_runs(chunk).begin();
  for (Tie& tie : ties) {
    while (!run->tied) ++run;
    work(*run++, tie);
  }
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

bool Sweep::evaluate(const Data& data, Point& point, Order order, Team& team) {
  if (!find_value(data, point, team)) return false;
  const Index count = data.sets.chunks(), cols = data.x.cols();
  team.for_each(count, [&](Index index, int worker) { find_derivatives(data, index, order, team, worker); });
  point.gradient.setZero(cols);
  double gross_weight = 0;
  for (Chunk& chunk : chunks_) {
    point.gradient -= chunk.score.head(cols);
    gross_weight += chunk.gross_weight;
  }
  if (order == Order::hessian) sum_information(cols, point.hessian);
  return gross_weight < kMostCancellation * data.sets.event_weight && std::isfinite(point.gradient.sum());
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

void Sweep::sum_information(Index cols, Matrix& sum) {
  for (const Chunk& chunk : chunks_ | std::views::drop(1)) chunks_[0].information += chunk.information;
  sum.resize(cols, cols);
  chunks_[0].information.write(sum);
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

void Sweep::find_shares(Index index, Range block, double* old_shares, double* new_shares) const {
  for (Index k = 0; k < block.size(); k += Pack::kSize) {
    const Pack risk = Pack::load(of_chunk(risks_, index) + block.begin + k);
    const Pack total = Pack::load(of_chunk(totals_, index) + block.begin + k), inverse = 1.0 / (total + risk);
    (total * inverse).store(old_shares + k);
    (risk * inverse).store(new_shares + k);
  }
}

void Sweep::find_derivatives(const Data& data, Index index, Order order, Team& team, int worker) {
  const RiskSets& sets = data.sets;
  const Index cols = data.x.cols(), stride = padded(cols);
  Chunk& chunk = chunks_[index];
  chunk.score.setZero(stride);
  if (order == Order::hessian) chunk.information.reset(cols);
  Scratch& scratch = scratch_[worker];
  scratch.means.reset((kBlockRows + 1) * stride);
  scratch.deviations.reset(kBlockRows * stride);
  scratch.gaps.reset(kBlockRows * stride);
  scratch.mean_without.resize(stride);
  scratch.mean = chunk.start_mean;

  const double* risks = of_chunk(risks_, index);
  const double* hazards = of_chunk(hazards_, index);
  const auto runs = sets.chunk_runs(index);
  auto run = runs.begin();
  auto tie = chunk.ties.begin();
  Pack gross_weight = 0.0;
  const Range steps = sets.chunk_steps(index);
  for_each_block(steps, [&](Range block) {
    poll_if_wide(team, worker, cols);
    alignas(64) double old_shares[kBlockRows], new_shares[kBlockRows], multiples[kBlockRows],
        weights[kBlockRows];
    find_shares(index, block, old_shares, new_shares);
    for (Index i = block.begin, k = 0; i < block.end; i += Pack::kSize, k += Pack::kSize) {
      const Pack old_share = Pack::load(old_shares + k);
      const Pack later = chunk.later_hazard - before(chunk.last_restart, i, chunk.later_hazard);
      const Pack weight = Pack::load(risks + i) * (Pack::load(hazards + i) + later) * old_share;
      weight.store(weights + k);
      gross_weight += before(block.end, i, abs(weight));
      // A tied event also moves the mean against which the events before it are compared.
      Pack multiple = events_at(sets, i) * old_share;
      if (!sets.waiting.empty()) multiple -= Pack::load(&sets.waiting[i]) * Pack::load(new_shares + k);
      multiple.store(multiples + k);
    }
    const RowBlock x = data.x.block(block);
    std::copy_n(scratch.mean.data(), stride, scratch.means.data());
    double* deviations = scratch.deviations.data();
    running_deviations(x, old_shares, new_shares, scratch.mean.data(), deviations, multiples,
                       chunk.score.data());
    if (order == Order::hessian) {
      const RowBlock next = data.x.block({block.end, std::min(block.end + kBlockRows, steps.end)});
      chunk.information.add({deviations, x.rows, cols, stride}, weights, next);
    }

    // Efron's terms, for the ties that end in this block. Only they need the means themselves.
    bool has_means = false;
    const auto mean_before = [&](Index step) {
      if (!std::exchange(has_means, true))
        running_means(x, old_shares, new_shares, scratch.means.data(), deviations);
      return &scratch.means[(step - block.begin) * stride];
    };
    Index ties = 0;
    for (; data.ties == Ties::efron && tie != chunk.ties.end() && run->begin < block.end; ++run) {
      if (run->end > block.end) {
        if (run->tied && run->begin >= block.begin)
          std::copy_n(mean_before(run->begin), stride, scratch.mean_without.data());
        break;
      }
      if (!run->tied) continue;
      const double* with = mean_before(run->end);
      const double* without =
          run->begin >= block.begin ? mean_before(run->begin) : scratch.mean_without.data();
      for (Index j = 0; j < stride; j += Pack::kSize) {
        (Pack::load(with + j) - Pack::load(without + j)).store(&scratch.gaps[ties * stride + j]);
      }
      multiples[ties] = tie->pull();
      weights[ties++] = (tie++)->spread;
    }
    if (ties == 0) return;
    const RowBlock gaps{scratch.gaps.data(), ties, cols, stride};
    add_weighted_rows(gaps, multiples, chunk.score.data());
    if (order == Order::hessian) chunk.information.add(gaps, weights);
  });
  chunk.gross_weight = gross_weight.sum();
}

}  // namespace raphson::cox
