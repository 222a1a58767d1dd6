// Score residuals. With A the sum of h m over the same terms as H, a step's weighted residual is
//
//     w (x - m) if it is an event, less r (H x - A).
#include <ranges>

#include "survival/cox/sweep.hpp"

namespace raphson::cox {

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
    if (!chunks_[index].restarts) hazard_means[index] += hazard_means[index + 1];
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
  const Chunk& chunk = chunks_[index];
  const Range steps = sets.chunk_steps(index);
  const Index stride = padded(data.x.cols());
  find_means(data, index, means);
  const auto mean_before = [&](Index step) { return &means[(step - steps.begin) * stride]; };

  const double* risks = of_chunk(risks_, index);
  double* sum = hazard_mean.data();
  // Adds hazard times `mean` to A, and writes the step's residual over the mean after it.
  const auto write = [&](Index i, const double* mean, double hazard) {
    const double* x = data.x.row(i).data();
    double* out = mean_before(i + 1);
    const Pack observed = sets.terms[i] > 0 ? sets.weight(i) : 0, risk = risks[i];
    const Pack cumulative = of_chunk(hazards_, index)[i] + (i >= chunk.last_restart ? chunk.later_hazard : 0);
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
        write(i, mean_before(i + 1), sets.terms[i] / (of_chunk(totals_, index)[i] + risks[i]));
      }
    }
    if (run.restarts) hazard_mean.setZero();
  }
}

}  // namespace raphson::cox
