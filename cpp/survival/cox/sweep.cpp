#include "survival/cox/sweep.hpp"

#include <ranges>
#include <utility>

#include "survival/cox/sparse_terms.hpp"

namespace raphson::cox {

bool Sweep::evaluate(const Data& data, Point& point, Order order, Team& team) {
  // A row that leaves cancels terms that it added. Beyond this ratio of gross to net, fewer than ten digits
  // would remain.
  constexpr double kMostCancellation = 1e6;
  point.value = -sums.find(data, point.x, team);
  if (std::isnan(point.value)) return false;
  const double gross_weight = differentiate(data, nullptr, point, order, team);
  return gross_weight < kMostCancellation * data.sets.event_weight && std::isfinite(point.gradient.sum());
}

Matrix Sweep::information(const Data& data, const double* factors, Team& team) {
  sums.find_hazards(data, factors, team);
  Point point;
  point.x.setZero(data.x.cols());
  differentiate(data, factors, point, Order::hessian, team);
  return std::move(point.hessian);
}

double Sweep::differentiate(const Data& data, const double* factors, Point& point, Order order, Team& team) {
  const RowBlock x = data.x.all();
  if (x.sparse == nullptr) return sweep(data, x, point, order, team);
  point.gradient = -sparse_score(data, sums, team);
  if (order == Order::hessian && !sparse_information(data, sums, factors, point, team))
    return sweep(data, x, point, order, team);
  Point dense;
  const double gross_weight = sweep(data, x.dense_part(), dense, order, team);
  const auto& places = x.sparse->dense_columns;
  point.gradient(places) = dense.gradient;
  if (order < Order::hessian || places.empty()) return gross_weight;
  const Matrix cross = cross_information(data, factors, team).topRows(x.stride);
  point.hessian(places, Eigen::indexing::all) = cross;
  point.hessian(Eigen::indexing::all, places) = cross.transpose();
  point.hessian(places, places) = dense.hessian;
  return gross_weight;
}

double Sweep::sweep(const Data& data, const RowBlock& x, Point& point, Order order, Team& team) {
  parts_.resize(data.sets.chunks());
  scratch_.resize(team.size());
  team.for_each(data.sets.chunks(),
                [&](Index index, int worker) { find_derivatives(data, x, index, order, team, worker); });
  point.gradient.setZero(x.cols);
  double gross_weight = 0;
  for (const Part& part : parts_) {
    point.gradient -= part.score.head(x.cols);
    gross_weight += part.gross_weight;
  }
  if (order < Order::hessian) return gross_weight;
  for (const Part& part : parts_ | std::views::drop(1)) parts_[0].information += part.information;
  point.hessian.resize(x.cols, x.cols);
  parts_[0].information.write(point.hessian);
  return gross_weight;
}

// The information is also X' R, where R has the rows r (H x - A): see emit_residuals.
Matrix Sweep::cross_information(const Data& data, const double* factors, Team& team) const {
  const Residuals expected{.x = data.x.all().dense_part(), .observed = false, .factors = factors};
  const Index stride = padded(expected.x.cols);
  std::vector<Matrix> parts(data.sets.chunks(), Matrix::Zero(stride, data.x.cols()));
  emit_residuals(data, expected, team,
                 [&](Index index, const RowBlock& rows, const std::int32_t* /*owners*/) {
                   const Range steps = data.sets.chunk_steps(index);
                   for (const auto [step, col, value] : data.x.block(steps).cells())
                     add_multiple(-value, rows.row(step - steps.begin), stride, parts[index].col(col).data());
                 });
  for (const Matrix& part : parts | std::views::drop(1)) parts[0] += part;
  return std::move(parts[0]);
}

void Sweep::find_derivatives(const Data& data, const RowBlock& columns, Index index, Order order, Team& team,
                             int worker) {
  const RiskSets& sets = data.sets;
  const Index cols = columns.cols, stride = padded(cols);
  const RunningSums::Chunk& chunk = sums.chunk(index);
  Part& part = parts_[index];
  part.score.setZero(stride);
  if (order == Order::hessian) part.information.reset(cols);
  Scratch& scratch = scratch_[worker];
  scratch.means.reset((kBlockRows + 1) * stride);
  scratch.deviations.reset(kBlockRows * stride);
  scratch.gaps.reset(kBlockRows * stride);
  scratch.mean_without.resize(stride);
  scratch.mean.resize(stride);
  sums.write_start_mean(data, columns, index, scratch.mean.data());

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
      // The rows' own stream hides these from the processor's prefetcher.
      for (const double* values : {risks, sums.totals(index), sums.hazards(index), sets.terms.data()})
        __builtin_prefetch(values + i + 2 * kBlockRows);
      const Pack old_fraction = Pack::load(old_fractions + k);
      const Pack weight = Pack::load(risks + i) * sums.cumulative_hazards(index, i) * old_fraction;
      weight.store(weights + k);
      gross_weight += before(block.end, i, abs(weight));
      // A tied event also moves the mean against which the events before it are compared.
      Pack multiple = events_at(sets, i) * old_fraction;
      if (!sets.waiting.empty()) multiple -= Pack::load(&sets.waiting[i]) * Pack::load(new_fractions + k);
      multiple.store(multiples + k);
    }
    const RowBlock x = expanded(columns.slice(block));
    std::copy_n(scratch.mean.data(), stride, scratch.means.data());
    double* deviations = order == Order::hessian ? scratch.deviations.data() : nullptr;
    running_deviations(x, old_fractions, new_fractions, scratch.mean.data(), deviations, multiples,
                       part.score.data());
    if (order == Order::hessian) {
      const RowBlock next = columns.slice({block.end, std::min(block.end + kBlockRows, steps.end)});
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
void Sweep::emit_residuals(const Data& data, const Residuals& kind, Team& team, const ScoreSink& sink) const {
  const Index count = data.sets.chunks(), cols = kind.x.cols, stride = padded(cols);
  std::vector<Buffer<double>> buffers(team.size());

  // A chunk's own part of A is found first, as its predecessors need it.
  std::vector<Vector> hazard_means(count + 1, Vector::Zero(stride));
  team.for_each(count, [&](Index index, int worker) {
    if (data.sets.chunk_runs(index).front().restarts) return;
    chunk_residuals(data, kind, index, buffers[worker], hazard_means[index]);
  });
  for (Index index = count - 1; index > 0; --index) {
    if (!sums.chunk(index).restarts) hazard_means[index] += hazard_means[index + 1];
  }

  team.for_each(count, [&](Index index, int worker) {
    const Range steps = data.sets.chunk_steps(index);
    chunk_residuals(data, kind, index, buffers[worker], hazard_means[index + 1]);
    sink(index, {&buffers[worker][stride], steps.size(), cols, stride}, &data.sets.order[steps.begin]);
  });
}

// Leaves the chunk's residuals in `means`, from its row 1 on, and takes `hazard_mean` from A after the chunk
// to A before it.
void Sweep::chunk_residuals(const Data& data, const Residuals& kind, Index index, Buffer<double>& means,
                            Vector& hazard_mean) const {
  const RiskSets& sets = data.sets;
  const RunningSums::Chunk& chunk = sums.chunk(index);
  const Range steps = sets.chunk_steps(index);
  const Index stride = padded(kind.x.cols);
  sums.find_means(data, kind.x, index, means);
  const auto mean_before = [&](Index step) { return &means[(step - steps.begin) * stride]; };

  const double* risks = sums.risks(index);
  double* sum = hazard_mean.data();
  // Adds hazard times `mean` to A, and writes the step's residual over the mean after it.
  const auto write = [&](Index i, const double* mean, double hazard) {
    const double* x = expanded(kind.x.slice({i, i + 1})).data;
    double* out = mean_before(i + 1);
    const Pack observed = kind.observed && sets.terms[i] > 0 ? sets.weight(i) : 0, risk = risks[i];
    const Pack cumulative = sums.cumulative_hazard(index, i);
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
        const double factor = kind.factors != nullptr ? kind.factors[i] : 1;
        write(i, mean_before(i + 1), factor * sets.terms[i] / (sums.totals(index)[i] + risks[i]));
      }
    }
    if (run.restarts) hazard_mean.setZero();
  }
}

}  // namespace raphson::cox
