#include "survival/additive/aalen.hpp"

#include <utility>

#include "linalg/gram.hpp"

namespace raphson::additive {

Span::Span(const Increments& increments, const EventTimes& all) {
  const Index width = increments.width;
  const auto missing = [&](Index event, Index j) { return std::isnan(increments.jumps[event * width + j]); };
  std::vector<Index> ranks(increments.events, width);
  Index highest = 0;
  for (Index event = 0; event < increments.events; ++event) {
    for (Index j = 0; j < width; ++j) ranks[event] -= missing(event, j);
    highest = std::max(highest, ranks[event]);
  }
  for (Index event = 0, begin = 0; event < increments.events; ++event) {
    const Index rank = ranks[event];
    if (rank == 0 || (rank < highest && increments.sizes[event] <= static_cast<double>(rank)))
      begin = event + 1;
    if (event + 1 - begin > events.size()) events = {begin, event + 1};
  }
  if (events.size() == 0) return;
  below_least = events.end < increments.events && ranks[events.end] == 0;
  const auto index = [&](Index event) { return all.indices[increments.steps[event]]; };
  times = {index(events.begin), index(events.end - 1) + 1};
  std::vector<Index> left_out;
  for (Index event = events.begin; event < events.end; ++event) {
    left_out.clear();
    for (Index j = 0; j < width && ranks[event] < width; ++j) {
      if (missing(event, j)) left_out.push_back(j);
    }
    if (stages.empty() || stages.back().second != left_out)
      stages.emplace_back(index(event) - times.begin, left_out);
  }
}

Tests accumulate(const cox::Data& data, const EventTimes& times, const Span& span, double origin,
                 std::span<const Range> tested, Increments& increments, const Functions& out, Team& team) {
  const Index width = increments.width;
  const double* centre = data.x.centre().data();
  Tests tests{Vector::Zero(width), {}, Vector::Zero(width)};
  Vector sums = Vector::Zero(width), variances = sums;
  double central = 0;
  for (Index event = span.events.begin; event < span.events.end; ++event) {
    const Index step = increments.steps[event], index = times.indices[step];
    const double weight = data.sets.weight(step), root = std::sqrt(weight);
    const double elapsed = times.times[index] - std::exchange(origin, times.times[index]);
    double* jumps = increments.jumps + event * width;
    double* precisions = &increments.precisions[event * width];
    const Index row = index - span.times.begin;
    for (Index j = 0; j < width; ++j) {
      if (std::isnan(jumps[j])) jumps[j] = 0;
      if (row < tested[j].begin || row >= tested[j].end) precisions[j] = 0;
    }
    double intercept = jumps[0];
    for (Index j = 1; j < width; ++j) intercept -= centre[j - 1] * jumps[j];
    out.central[row] = central += weight * jumps[0];
    out.ends[row] = static_cast<std::int32_t>(event + 1 - span.events.begin);
    for (Index j = 0; j < width; ++j) {
      const double jump = j == 0 ? intercept : jumps[j];
      out.cumulative[row * width + j] = sums[j] += weight * jump;
      out.errors[row * width + j] = variances[j] += weight * jump * jump;
      tests.sums[j] += weight * precisions[j] * jump;
      tests.exposures[j] += elapsed * precisions[j];
      precisions[j] *= root * jump;
      jumps[j] *= root;
    }
  }
  Eigen::Map<Eigen::ArrayXd> roots(out.errors, span.times.size() * width);
  roots = roots.sqrt();
  tests.cov = gram(RowBlock{increments.precisions.data(), 0, width, width}.slice(span.events), nullptr, team);
  return tests;
}

}  // namespace raphson::additive
