#include "survival/cox/subsample.hpp"

#include "survival/cox/likelihood.hpp"

namespace raphson::cox {
namespace {

// Every so many steps of data without exits, as data of their own. Steps stand in for the times.
Data thinned(const Data& data, Index stride, Team& team) {
  const RiskSets& sets = data.sets;
  const Index count = (sets.steps + stride - 1) / stride;
  Buffer<double> times(count), weights(sets.weights.empty() ? 0 : count),
      offsets(sets.offsets.empty() ? 0 : count);
  Buffer<bool> events(count);
  Buffer<std::int32_t> strata(count);
  std::int32_t stratum = -1;
  Index row = 0;
  for (const Run& run : sets.runs) {
    stratum += run.restarts;
    for (Index step = row * stride; step < run.end; step = ++row * stride) {
      times[row] = static_cast<double>(sets.steps - (run.tied ? run.begin : step));
      events[row] = sets.terms[step] > 0;
      strata[row] = stratum;
      if (!weights.empty()) weights[row] = sets.weights[step];
      if (!offsets.empty()) offsets[row] = sets.offsets[step];
    }
  }
  const RowBlock x = data.x.all();
  constexpr Index kCell = sizeof(double);
  const Table table{reinterpret_cast<const std::byte*>(x.data),
                    Table::Type::float64,
                    count,
                    x.cols,
                    stride * x.stride * kCell,
                    kCell};
  Data few;
  few.assign(table, {times, events, {}, weights, offsets, strata, stratum + 1}, data.ties, team);
  return few;
}

}  // namespace

Vector start_from_subsample(const Data& data, const EstimationOptions& options, Team& team) {
  const Index cols = data.x.cols();
  // Odd, so as not to keep step with matched pairs.
  const Index stride = std::min<Index>(64, data.sets.events / std::max<Index>(1000, 50 * cols)) | 1;
  if (stride < 16 || cols == 0 || options.init.size() > 0 || !options.held.indices.empty() ||
      options.limits.max_iterations < kAmpleIterations || data.sets.has_exits || data.x.is_compact() ||
      data.has_exact_ties())
    return {};
  const Data few = thinned(data, stride, team);
  EstimationOptions rough;
  rough.limits = {.max_iterations = 15, .step_tolerance = 3e-2};
  rough.ridge = options.ridge / static_cast<double>(stride);
  PartialLikelihood likelihood(few, team);
  const Estimate& guess = likelihood.fit(rough);
  // The pass at zero is needed for the score test anyway, and so the first step is free.
  const bool saves = guess.outcome == Outcome::converged && guess.iterations > 2;
  const bool is_signal = guess.loglik - guess.loglik_start > 5 * static_cast<double>(cols);
  return saves && is_signal ? guess.x : Vector();
}

}  // namespace raphson::cox
