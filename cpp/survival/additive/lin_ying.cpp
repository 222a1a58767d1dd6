#include "survival/additive/lin_ying.hpp"

#include <numeric>
#include <utility>

#include "linalg/collinear.hpp"
#include "linalg/gram.hpp"
#include "survival/scan.hpp"

namespace raphson::additive {
namespace {

template <class T>
std::span<const T> joined(std::span<const T> first, std::span<const T> second, std::vector<T>& both) {
  both.assign(first.begin(), first.end());
  both.insert(both.end(), second.begin(), second.end());
  return both;
}

}  // namespace

LinYing::LinYing(const Design& x, const SurvivalRows& rows, bool robust, cox::Data& data, Team& team)
    : x_(x), rows_(rows), data_(data), team_(team), robust_(robust) {
  sort();
  find_totals();
}

// The sets matter between events too, so every time and every entry is sorted as if it were an event.
void LinYing::sort() {
  const SurvivalRows& rows = rows_;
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
  sets.assign(all, x_.cols, team_);

  times_.reset(sets.steps);
  if (!rows.entry.empty() && sets.weights.empty()) sets.weights.assign(sets.steps, 1.0);
  team_.for_each(sets.chunks(), [&](Index chunk, int /*worker*/) {
    const auto [begin, end] = sets.chunk_steps(chunk);
    // A loop of its own keeps more of these scattered reads in flight.
    for (Index step = begin; step < end; ++step) times_[step] = all.time[sets.order[step]];
    for (Index step = begin; step < end; ++step) {
      const Index row = sets.order[step];
      sets.terms[step] = row < n ? rows.event[row] * weight(step) : 0;
      if (row >= n) sets.weights[step] *= -1;
    }
  });
  if (!rows.entry.empty()) {
    for (std::int32_t& row : sets.order) row -= static_cast<std::int32_t>(row < n ? 0 : n);
  }
  data_.x.assign(x_, sets.order, sets.steps, team_, Storage::compact);
}

void LinYing::find_totals() {
  totals_.reset(data_.sets.steps);
  TotalWeight total(data_.sets);
  Index at_risk = 0;
  const auto add = [&](Index step) {
    if (at_risk == 0) total.clear();
    totals_[step] = total.value();
    total.add(step);
    at_risk += weight(step) > 0 ? 1 : -1;
  };
  scan<Stops::steps>(data_.sets, data_.sets.runs, Sums([&] { at_risk = 0; }, add), kNothing, kNothing);
  if (rows_.entry.empty()) return;
  spans_.reset(data_.sets.steps);
  double origin = 0;
  for (Index step = data_.sets.steps - 1; step >= 0; --step) {
    if (step + 1 == data_.sets.steps || totals_[step + 1] == 0) origin = times_[step];
    spans_[step] = times_[step] - origin;
  }
}

// The means at the chunks' starts come from sums over whole chunks, so the threads change no bit of them.
// Each thread takes both passes a chunk at a time, while its rows are in cache.
template <class Work>
void LinYing::for_each_chunk(const Work& work) {
  const RiskSets& sets = data_.sets;
  const Index chunks = sets.chunks(), wave = team_.size();
  Matrix means = Matrix::Zero(padded(data_.x.cols()), chunks + 1);
  std::vector<Index> firsts(chunks);  // each chunk's last step into an empty set, or else its first
  const auto add_up = [&](Index chunk) {
    const auto [begin, end] = sets.chunk_steps(chunk);
    Index& first = firsts[chunk] = end - 1;
    while (first > begin && totals_[first] != 0) --first;
    for_each_block({first, end}, [&](Range block) {
      double weights[kBlockRows];
      for (Index k = 0; k < block.size(); ++k) weights[k] = weight(block.begin + k);
      add_weighted_rows(data_.x.block(block), weights, means.col(chunk + 1).data());
    });
  };
  for (Index begin = 0; begin < chunks; begin += wave) {
    team_.poll();
    const Index end = std::min(begin + wave, chunks - 1);
    team_.for_each(end - begin, [&](Index k, int /*worker*/) { add_up(begin + k); });
    for (Index chunk = begin; chunk < end; ++chunk) {
      const double total = totals_[sets.chunk_steps(chunk).end];
      means.col(chunk + 1) += totals_[firsts[chunk]] * means.col(chunk);
      means.col(chunk + 1) *= total > 0 ? 1 / total : 0;
    }
    team_.for_each(std::min(wave, chunks - begin),
                   [&](Index k, int worker) { work(begin + k, means.col(begin + k).data(), worker); });
  }
}

template <class OnBlock, class OnTime>
void LinYing::sweep(Index chunk, const double* start, const OnBlock& on_block, const OnTime& on_time) const {
  const Index cols = data_.x.cols(), stride = padded(cols);
  Buffer<double> means((kBlockRows + 1) * stride), deviations(kBlockRows * stride);
  std::copy_n(start, stride, means.data());
  const Run* run = data_.sets.chunk_runs(chunk).data();
  Index next = run->begin;  // the first step of the next time
  for_each_block(data_.sets.chunk_steps(chunk), [&](Range block) {
    double old_fractions[kBlockRows], new_fractions[kBlockRows];
    for (Index step = block.begin, k = 0; step < block.end; ++step, ++k) {
      const double after = total_after(step), inverse = after > 0 ? 1 / after : 0;
      old_fractions[k] = totals_[step] * inverse;
      new_fractions[k] = weight(step) * inverse;
    }
    running_means(data_.x.block(block), old_fractions, new_fractions, means.data(), deviations.data());
    on_block(block, RowBlock{deviations.data(), block.size(), cols, stride}, old_fractions);
    while (next < block.end) {
      const Index end = run->tied ? run->end : next + 1;
      if (end > block.end) break;
      on_time(Range{std::exchange(next, end), end}, &means[(end - block.begin) * stride]);
      run += end == run->end;
    }
    std::copy_n(&means[block.size() * stride], stride, means.data());
  });
}

// Rows belong together if they are at risk together for some time, or are linked by others that are.
std::vector<Index> LinYing::find_collinear() const {
  const RiskSets& sets = data_.sets;
  std::vector<std::int32_t> order;
  std::vector<Index> bounds{0};
  Index at_risk = 0;
  for_each_event_time<Stops::steps>(sets, sets.runs, [&](Range steps) {
    if (totals_[steps.begin] == 0) at_risk = 0;
    for (Index step = steps.begin; step < steps.end; ++step) at_risk -= weight(step) < 0;
    if (at_risk == 0 && bounds.back() < std::ssize(order)) bounds.push_back(std::ssize(order));
    for (Index step = steps.begin; step < steps.end; ++step) {
      if (weight(step) < 0 || (rows_.entry.empty() && times_[step] == 0)) continue;
      order.push_back(sets.order[step]);
      ++at_risk;
    }
  });
  if (bounds.back() < std::ssize(order)) bounds.push_back(std::ssize(order));
  Covariates linked;
  linked.assign(x_, order, bounds.back(), team_, Storage::compact);
  return collinear_columns(linked, bounds, Vector(), team_);
}

Estimate LinYing::fit(Matrix& bread) {
  const RiskSets& sets = data_.sets;
  const Index cols = data_.x.cols(), stride = padded(cols);
  const Index events =
      std::count_if(sets.terms.data(), sets.terms.data() + sets.steps, [](double w) { return w > 0; });
  bread.setConstant(cols, cols, kNaN);
  if (events == 0) return Estimate::none(Outcome::no_events, cols);
  const auto varies = data_.x.spread().array() > 0;
  if (varies.count() > events) return Estimate::none(Outcome::too_few_events, cols);

  struct alignas(64) Part {
    Gram a, b;
    Vector u;
    double gross = 0;  // of the weights in A
  };
  std::vector<Part> parts(sets.chunks());
  for_each_chunk([&](Index chunk, const double* start, int worker) {
    Part& part = parts[chunk];
    part.a.reset(cols);
    part.b.reset(cols);
    part.u.setZero(stride);
    const auto add_scatter = [&](Range block, const RowBlock& deviations, double* weights) {
      poll_if_wide(team_, worker, cols);
      double gross = 0;
      for (Index k = 0; k < block.size(); ++k) {
        weights[k] *= weight(block.begin + k) * span(block.begin + k);
        gross += std::abs(weights[k]);
      }
      part.gross += gross;
      part.a.add(deviations, weights);
    };
    Buffer<double> gaps(kBlockRows * stride);
    double weights[kBlockRows], variances[kBlockRows];
    Index count = 0;
    const auto flush = [&] {
      const RowBlock block{gaps.data(), std::exchange(count, 0), cols, stride};
      add_weighted_rows(block, weights, part.u.data());
      part.b.add(block, variances);
    };
    sweep(chunk, start, add_scatter, [&](Range steps, const double* mean) {
      for (Index step = steps.begin; step < steps.end; ++step) {
        const double weight = weights[count] = event(step);
        variances[count] = variance_weight(step);
        const double* x = data_.x.row(step).data();
        double* gap = &gaps[count * stride];
        count += weight > 0;
        for (Index j = 0, width = stride; j < width; j += Pack::kSize) {
          (Pack::load(x + j) - Pack::load(mean + j)).store(gap + j);
        }
        if (count == kBlockRows) flush();
      }
    });
    flush();
  });
  Part& sums = parts[0];
  for (Index chunk = 1; chunk < sets.chunks(); ++chunk) {
    sums.a += parts[chunk].a;
    sums.b += parts[chunk].b;
    sums.u += parts[chunk].u;
    sums.gross += parts[chunk].gross;
  }
  if (sums.gross == 0 && varies.any()) return Estimate::none(Outcome::too_few_events, cols);

  Matrix a(cols, cols), b(cols, cols);
  sums.a.write(a);
  sums.b.write(b);
  if (!a.allFinite() || !b.allFinite()) return Estimate::none(Outcome::non_finite, cols);
  Cholesky cholesky;
  cholesky.factor(a, kCollinear);
  // A column that is constant within each risk set has no scatter but its rounding error. An outlier can make
  // a sound column look like that, or like another column, so the design itself has the last word.
  const bool faint = (a.diagonal().array() < 1e-23 * sums.gross * data_.x.spread().array().square()).any();
  if (faint || std::ranges::any_of(cholesky.dropped(), [&](Index j) { return varies[j]; })) {
    const std::vector<Index> collinear = find_collinear();
    for (const Index j : collinear) a.row(j).setZero();
    cholesky.factor(a, kCollinear);
    if (cholesky.dropped() != collinear) return Estimate::none(Outcome::singular, cols);
  }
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
    for_each_event_time<Stops::steps>(sets, sets.chunk_runs(chunk),
                                      [&](Range /*steps*/) { ++passed[chunk + 1]; });
  }
  for_each_chunk([&](Index chunk, const double* start, int /*worker*/) {
    Index count = passed[chunk];
    sweep(chunk, start, kNothing, [&](Range steps, const double* mean) {
      const double total = total_after(steps.end - 1);
      const Index own = stratum(steps.begin);
      double* row = out + (bounds[own + 1] + (bounds[own] - ++count)) * width;
      std::fill_n(row, width, 0.0);
      row[0] = times_[steps.end - 1];
      if (total == 0) return;
      row[integrals] = 1;
      std::copy_n(mean, cols, row + integrals + 1);
      for (Index step = steps.begin; step < steps.end; ++step) {
        const double fraction = variance_weight(step) / total;
        row[1] += event(step) / total;
        row[2] += fraction / total;
        const auto x = data_.x.row(step);
        for (Index j = 0; j < cols; ++j) row[3 + j] += fraction * (x[j] - mean[j]);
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
