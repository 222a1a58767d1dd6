#include "survival/cox/sweep.hpp"

#include <ranges>
#include <utility>

namespace raphson::cox {

bool Sweep::evaluate(const Data& data, Point& point, Order order, Team& team) {
  // A row that leaves cancels terms that it added. Beyond this ratio of gross to net, fewer than ten digits
  // would remain.
  constexpr double kMostCancellation = 1e6;
  point.value = -sums.find(data, point.x, team);
  if (std::isnan(point.value)) return false;
  const Index cols = data.x.cols();
  find_parts(data, order, team);
  point.gradient.setZero(cols);
  double gross_weight = 0;
  for (Part& part : parts_) {
    point.gradient -= part.score.head(cols);
    gross_weight += part.gross_weight;
  }
  if (order == Order::hessian) sum_information(cols, point.hessian);
  return gross_weight < kMostCancellation * data.sets.event_weight && std::isfinite(point.gradient.sum());
}

Matrix Sweep::information(const Data& data, const double* factors, Team& team) {
  sums.find_hazards(data, factors, team);
  find_parts(data, Order::hessian, team);
  Matrix sum;
  sum_information(data.x.cols(), sum);
  return sum;
}

void Sweep::find_parts(const Data& data, Order order, Team& team) {
  parts_.resize(data.sets.chunks());
  scratch_.resize(team.size());
  team.for_each(data.sets.chunks(),
                [&](Index index, int worker) { find_derivatives(data, index, order, team, worker); });
}

void Sweep::sum_information(Index cols, Matrix& sum) {
  for (const Part& part : parts_ | std::views::drop(1)) parts_[0].information += part.information;
  sum.resize(cols, cols);
  parts_[0].information.write(sum);
}

void Sweep::find_derivatives(const Data& data, Index index, Order order, Team& team, int worker) {
  const RiskSets& sets = data.sets;
  const Index cols = data.x.cols(), stride = padded(cols);
  const RunningSums::Chunk& chunk = sums.chunk(index);
  Part& part = parts_[index];
  part.score.setZero(stride);
  if (order == Order::hessian) part.information.reset(cols);
  Scratch& scratch = scratch_[worker];
  scratch.means.reset((kBlockRows + 1) * stride);
  scratch.deviations.reset(kBlockRows * stride);
  scratch.gaps.reset(kBlockRows * stride);
  scratch.mean_without.resize(stride);
  scratch.mean = chunk.start_mean;

  const double* risks = sums.risks(index);
  const auto runs = sets.chunk_runs(index);
  auto run = runs.begin();
  auto tie = chunk.ties.begin();
  Pack gross_weight = 0.0;
  const Range steps = sets.chunk_steps(index);
  for_each_block(steps, [&](Range block) {
    poll_if_wide(team, worker, cols);
    alignas(64) double old_fractions[kBlockRows], new_fractions[kBlockRows], multiples[kBlockRows],
        weights[kBlockRows];
    sums.find_fractions(index, block, old_fractions, new_fractions);
    for (Index i = block.begin, k = 0; i < block.end; i += Pack::kSize, k += Pack::kSize) {
      const Pack old_fraction = Pack::load(old_fractions + k);
      const Pack weight = Pack::load(risks + i) * sums.cumulative_hazards(index, i) * old_fraction;
      weight.store(weights + k);
      gross_weight += before(block.end, i, abs(weight));
      // A tied event also moves the mean against which the events before it are compared.
      Pack multiple = events_at(sets, i) * old_fraction;
      if (!sets.waiting.empty()) multiple -= Pack::load(&sets.waiting[i]) * Pack::load(new_fractions + k);
      multiple.store(multiples + k);
    }
    const RowBlock x = data.x.block(block);
    std::copy_n(scratch.mean.data(), stride, scratch.means.data());
    double* deviations = order == Order::hessian ? scratch.deviations.data() : nullptr;
    running_deviations(x, old_fractions, new_fractions, scratch.mean.data(), deviations, multiples,
                       part.score.data());
    if (order == Order::hessian) {
      const RowBlock next = data.x.block({block.end, std::min(block.end + kBlockRows, steps.end)});
      part.information.add({deviations, x.rows, cols, stride}, weights, next);
    }

    // Efron's terms, for the ties that end in this block. Only they need the means themselves.
    bool has_means = false;
    const auto mean_before = [&](Index step) {
      if (!std::exchange(has_means, true))
        running_means(x, old_fractions, new_fractions, scratch.means.data(), nullptr);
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
    add_weighted_rows(gaps, multiples, part.score.data());
    if (order == Order::hessian) part.information.add(gaps, weights);
  });
  part.gross_weight = gross_weight.sum();
}

// With A the sum of h m over the same terms as H, a step's weighted residual is
//
//     w (x - m) if it is an event, less r (H x - A).
void Sweep::emit_scores(const Data& data, Team& team, const ScoreSink& sink) const {
  const Index count = data.sets.chunks(), cols = data.x.cols(), stride = padded(cols);
  std::vector<Buffer<double>> buffers(team.size());

  // A chunk's own part of A is found first, as its predecessors need it.
  std::vector<Vector> hazard_means(count + 1, Vector::Zero(stride));
  team.for_each(count, [&](Index index, int worker) {
    if (data.sets.chunk_runs(index).front().restarts) return;
    chunk_scores(data, index, buffers[worker], hazard_means[index]);
  });
  for (Index index = count - 1; index > 0; --index) {
    if (!sums.chunk(index).restarts) hazard_means[index] += hazard_means[index + 1];
  }

  team.for_each(count, [&](Index index, int worker) {
    const Range steps = data.sets.chunk_steps(index);
    chunk_scores(data, index, buffers[worker], hazard_means[index + 1]);
    sink(index, {&buffers[worker][stride], steps.size(), cols, stride}, &data.sets.order[steps.begin]);
  });
}

// Leaves the chunk's residuals in `means`, from its row 1 on, and takes `hazard_mean` from A after the chunk
// to A before it.
void Sweep::chunk_scores(const Data& data, Index index, Buffer<double>& means, Vector& hazard_mean) const {
  const RiskSets& sets = data.sets;
  const RunningSums::Chunk& chunk = sums.chunk(index);
  const Range steps = sets.chunk_steps(index);
  const Index stride = padded(data.x.cols());
  sums.find_means(data, index, means);
  const auto mean_before = [&](Index step) { return &means[(step - steps.begin) * stride]; };

  const double* risks = sums.risks(index);
  double* sum = hazard_mean.data();
  // Adds hazard times `mean` to A, and writes the step's residual over the mean after it.
  const auto write = [&](Index i, const double* mean, double hazard) {
    const double* x = data.x.row(i).data();
    double* out = mean_before(i + 1);
    const Pack observed = sets.terms[i] > 0 ? sets.weight(i) : 0, risk = risks[i];
    const Pack cumulative = sums.hazards(index)[i] + (i >= chunk.last_restart ? chunk.later_hazard : 0);
    for (Index j = 0; j < stride; j += Pack::kSize) {
      const Pack value = Pack::load(x + j), centre = Pack::load(mean + j),
                 a = fma(hazard, centre, Pack::load(sum + j));
      a.store(sum + j);
      (observed * (value - centre) - risk * (cumulative * value - a)).store(out + j);
    }
  };

  Vector gap(stride), tied_mean(stride);
  auto tie = chunk.ties.end();
  for (const Run& run : sets.chunk_runs(index) | std::views::reverse) {
    if (run.tied) {
      --tie;
      const Eigen::Map<const Vector> with(mean_before(run.end), stride),
          without(mean_before(run.begin), stride);
      gap = with - without;
      tied_mean = with - tie->pull() / (sets.terms[run.begin] * static_cast<double>(run.size())) * gap;
      hazard_mean += tie->hazard_with * with - tie->spread / tie->total_with * gap;
      for (Index i = run.begin; i < run.end; ++i) write(i, tied_mean.data(), 0);
      if (!run.restarts)
        hazard_mean += tie->hazard_without * without + tie->spread / tie->total_without * gap;
    } else {
      for (Index i = run.end - 1; i >= run.begin; --i) {
        write(i, mean_before(i + 1), sets.terms[i] / (sums.totals(index)[i] + risks[i]));
      }
    }
    if (run.restarts) hazard_mean.setZero();
  }
}

}  // namespace raphson::cox
