#include "survival/additive/lin_ying.hpp"

#include <numeric>
#include <utility>

#include "linalg/collinear.hpp"
#include "linalg/gram.hpp"

namespace raphson::additive {
namespace {

// Calls work(steps) for each distinct time in a chunk.
template <class Work>
void for_each_time(const RiskSets& sets, Index chunk, const Work& work) {
  for (const Run& run : sets.chunk_runs(chunk)) {
    const Index stride = run.tied ? run.size() : 1;
    for (Index step = run.begin; step < run.end; step += stride) work(Range{step, step + stride});
  }
}

template <class T>
std::span<const T> joined(std::span<const T> first, std::span<const T> second, std::vector<T>& both) {
  both.assign(first.begin(), first.end());
  both.insert(both.end(), second.begin(), second.end());
  return both;
}

}  // namespace

LinYing::LinYing(const Table& x, const SurvivalRows& rows, bool robust, cox::Data& data, Team& team)
    : rows_(rows), data_(data), team_(team), robust_(robust) {
  sort(x, rows);
  find_totals();
  find_start_means();
}

// The sets matter between events too, so every time and every entry is sorted as if it were an event.
void LinYing::sort(const Table& x, const SurvivalRows& rows) {
  const Index n = data_.rows = rows.size();
  SurvivalRows all = rows;
  std::vector<double> times, weights;
  std::vector<std::int32_t> strata;
  if (!rows.entry.empty()) {
    all.entry = {};
    all.time = joined(rows.time, rows.entry, times);
    all.weights = joined(rows.weights, rows.weights, weights);
    all.stratum = joined(rows.stratum, rows.stratum, strata);
  }
  Buffer<bool> events;
  events.assign(all.size(), true);
  all.event = events;
  RiskSets& sets = data_.sets;
  sets.assign(all, x.cols, team_);

  for (Buffer<double>* steps : {&times_, &weights_, &events_, &totals_, &spans_}) steps->reset(sets.steps);
  team_.for_each(sets.chunks(), [&](Index chunk, int /*worker*/) {
    for (auto [step, end] = sets.chunk_steps(chunk); step < end; ++step) {
      const Index row = sets.order[step];
      times_[step] = all.time[row];
      weights_[step] = (row < n ? 1 : -1) * sets.weight(step);
      events_[step] = row < n ? rows.event[row] * weights_[step] : 0;
    }
  });
  if (!rows.entry.empty()) {
    for (std::int32_t& row : sets.order) row -= static_cast<std::int32_t>(row < n ? 0 : n);
  }
  data_.x.assign(x, sets.order, sets.steps, team_);
}

void LinYing::find_totals() {
  double total = 0, lost = 0;  // a compensated sum, since heavy rows may leave
  Index at_risk = 0;
  for (const Run& run : data_.sets.runs) {
    if (run.restarts) at_risk = 0;
    for (Index step = run.begin; step < run.end; ++step) {
      if (at_risk == 0) total = lost = 0;
      totals_[step] = total + lost;
      const double weight = weights_[step], before = std::exchange(total, total + weight),
                   added = total - before;
      lost += (before - (total - added)) + (weight - added);
      at_risk += weight > 0 ? 1 : -1;
    }
  }
  double origin = 0;
  for (Index step = data_.sets.steps - 1; step >= 0; --step) {
    if (!rows_.entry.empty() && (step + 1 == data_.sets.steps || totals_[step + 1] == 0))
      origin = times_[step];
    spans_[step] = times_[step] - origin;
  }
}

void LinYing::find_start_means() {
  const RiskSets& sets = data_.sets;
  start_means_.setZero(padded(data_.x.cols()), sets.chunks() + 1);
  std::vector<Index> firsts(sets.chunks());  // each chunk's last step into an empty set, or else its first
  team_.for_each(sets.chunks() - 1, [&](Index chunk, int /*worker*/) {
    const auto [begin, end] = sets.chunk_steps(chunk);
    Index first = end - 1;
    while (first > begin && totals_[first] != 0) --first;
    firsts[chunk] = first;
    for_each_block({first, end}, [&](Range block) {
      add_weighted_rows(data_.x.block(block), &weights_[block.begin], start_means_.col(chunk + 1).data());
    });
  });
  for (Index chunk = 1; chunk < sets.chunks(); ++chunk) {
    const double total = totals_[sets.chunk_steps(chunk).begin];
    start_means_.col(chunk) += totals_[firsts[chunk - 1]] * start_means_.col(chunk - 1);
    start_means_.col(chunk) *= total > 0 ? 1 / total : 0;
  }
}

template <class OnBlock, class Work>
void LinYing::sweep(const OnBlock& on_block, const Work& work) {
  const RiskSets& sets = data_.sets;
  const Index cols = data_.x.cols(), stride = padded(cols);
  std::vector<Buffer<double>> all_means(team_.size());
  team_.for_each(sets.chunks(), [&](Index chunk, int worker) {
    const Range steps = sets.chunk_steps(chunk);
    Buffer<double>& means = all_means[worker];
    Buffer<double> deviations(kBlockRows * stride);
    means.reset((steps.size() + 1) * stride);
    std::copy_n(start_means_.col(chunk).data(), stride, means.data());
    for_each_block(steps, [&](Range block) {
      poll_if_wide(team_, worker, cols);
      double old_shares[kBlockRows], new_shares[kBlockRows];
      for (Index step = block.begin, k = 0; step < block.end; ++step, ++k) {
        const double after = total_after(step), inverse = after > 0 ? 1 / after : 0;
        old_shares[k] = totals_[step] * inverse;
        new_shares[k] = weights_[step] * inverse;
      }
      running_means(data_.x.block(block), old_shares, new_shares,
                    &means[(block.begin - steps.begin) * stride], deviations.data());
      on_block(chunk, block, RowBlock{deviations.data(), block.size(), cols, stride}, old_shares);
    });
    work(chunk, RowBlock{means.data(), steps.size() + 1, cols, stride});
  });
}

Estimate LinYing::fit(Matrix& bread) {
  const RiskSets& sets = data_.sets;
  const Index cols = data_.x.cols(), stride = padded(cols);
  const Index events = std::ranges::count_if(events_, [](double weight) { return weight > 0; });
  bread.setConstant(cols, cols, kNaN);
  if (events == 0) return Estimate::none(Outcome::no_events, cols);
  if ((data_.x.spread().array() > 0).count() > events) return Estimate::none(Outcome::too_few_events, cols);

  struct alignas(64) Sums {
    Gram a, b;
    Vector u;
    double gross = 0;  // of the weights in A
  };
  std::vector<Sums> parts(sets.chunks());
  for (Sums& part : parts) {
    part.a.reset(cols);
    part.b.reset(cols);
    part.u.setZero(stride);
  }
  const auto add_scatter = [&](Index chunk, Range block, const RowBlock& deviations, double* weights) {
    for (Index k = 0; k < block.size(); ++k) {
      weights[k] *= weights_[block.begin + k] * spans_[block.begin + k];
      parts[chunk].gross += std::abs(weights[k]);
    }
    parts[chunk].a.add(deviations, weights);
  };
  sweep(add_scatter, [&](Index chunk, const RowBlock& means) {
    const Index first = sets.chunk_steps(chunk).begin;
    Buffer<double> gaps(kBlockRows * stride);
    double weights[kBlockRows], variances[kBlockRows];
    Index count = 0;
    const auto flush = [&] {
      const RowBlock block{gaps.data(), std::exchange(count, 0), cols, stride};
      add_weighted_rows(block, weights, parts[chunk].u.data());
      parts[chunk].b.add(block, variances);
    };
    for_each_time(sets, chunk, [&](Range steps) {
      const double* mean = means.row(steps.end - first);
      for (Index step = steps.begin; step < steps.end; ++step) {
        const double* x = data_.x.row(step).data();
        for (Index j = 0; j < stride; j += Pack::kSize) {
          (Pack::load(x + j) - Pack::load(mean + j)).store(&gaps[count * stride + j]);
        }
        weights[count] = events_[step];
        variances[count] = variance_weight(step);
        count += events_[step] > 0;
        if (count == kBlockRows) flush();
      }
    });
    flush();
  });
  Sums& sums = parts[0];
  for (Index chunk = 1; chunk < sets.chunks(); ++chunk) {
    sums.a += parts[chunk].a;
    sums.b += parts[chunk].b;
    sums.u += parts[chunk].u;
    sums.gross += parts[chunk].gross;
  }

  Matrix a(cols, cols), b(cols, cols);
  sums.a.write(a);
  sums.b.write(b);
  for (Index j = 0; j < cols; ++j) {
    // A column that is constant within each risk set has no scatter but its rounding error.
    const double spread = data_.x.spread()[j];
    if (a(j, j) < 1e-23 * sums.gross * spread * spread) a.row(j).setZero();
  }
  Cholesky cholesky;
  cholesky.poll = [this] { team_.poll(); };
  cholesky.factor(a, kCollinear);
  cholesky.invert(bread);
  Estimate estimate;
  estimate.aliased = cholesky.dropped();
  estimate.x = sums.u.head(cols);
  cholesky.solve(estimate.x);
  estimate.cov = std::move(b);
  return estimate;
}

std::vector<std::int32_t> LinYing::bounds() const {
  std::vector<std::int32_t> bounds(rows_.strata + 1);
  for (const Run& run : data_.sets.runs) bounds[stratum(run.begin) + 1] += run.tied ? 1 : run.end - run.begin;
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  return bounds;
}

void LinYing::trace(std::span<const std::int32_t> bounds, double* out) {
  const RiskSets& sets = data_.sets;
  const Index cols = data_.x.cols(), width = 4 + 2 * cols, integrals = 3 + cols;
  std::vector<Index> passed(sets.chunks() + 1);  // the times before each chunk
  for (Index chunk = 0; chunk < sets.chunks(); ++chunk) {
    passed[chunk + 1] = passed[chunk];
    for_each_time(sets, chunk, [&](Range /*steps*/) { ++passed[chunk + 1]; });
  }
  const auto nothing = [](const auto&... /*block*/) {};
  sweep(nothing, [&](Index chunk, const RowBlock& means) {
    Index count = passed[chunk];
    for_each_time(sets, chunk, [&](Range steps) {
      const double* mean = means.row(steps.end - sets.chunk_steps(chunk).begin);
      const double total = total_after(steps.end - 1);
      const Index own = stratum(steps.begin);
      double* row = out + (bounds[own + 1] + (bounds[own] - ++count)) * width;
      std::fill_n(row, width, 0.0);
      row[0] = times_[steps.end - 1];
      if (total == 0) return;
      row[integrals] = 1;
      std::copy_n(mean, cols, row + integrals + 1);
      for (Index step = steps.begin; step < steps.end; ++step) {
        const double share = variance_weight(step) / total;
        row[1] += events_[step] / total;
        row[2] += share / total;
        for (Index j = 0; j < cols; ++j) row[3 + j] += share * (data_.x.row(step)[j] - mean[j]);
      }
    });
  });
  const std::vector<double> start(width);
  for (Index own = 0; own < rows_.strata; ++own) {
    const double* last = start.data();
    for (double* row = out + bounds[own] * width; row < out + bounds[own + 1] * width;
         last = row, row += width) {
      const double elapsed = row[0] - last[0];
      for (Index j = 1; j < width; ++j) row[j] = last[j] + (j < integrals ? 1 : elapsed) * row[j];
    }
  }
}

}  // namespace raphson::additive
