// The second pass over the rows: the score and the information.
#include <ranges>
#include <utility>

#include "survival/cox/sweep.hpp"
#include "survival/cox/sweep_steps.hpp"

namespace raphson::cox {

bool Sweep::evaluate(const Data& data, Point& point, Order order, Team& team) {
  // A row that leaves cancels terms that it added. Beyond this ratio of gross to net, fewer than ten digits
  // would remain.
  constexpr double kMostCancellation = 1e6;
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

void Sweep::sum_information(Index cols, Matrix& sum) {
  for (const Chunk& chunk : chunks_ | std::views::drop(1)) chunks_[0].information += chunk.information;
  sum.resize(cols, cols);
  chunks_[0].information.write(sum);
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
    double* deviations = order == Order::hessian ? scratch.deviations.data() : nullptr;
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
        running_means(x, old_shares, new_shares, scratch.means.data(), nullptr);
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
