#include "survival/additive/aalen.hpp"

#include <utility>

#include "linalg/gram.hpp"

namespace raphson::additive {

Span::Span(const Increments& increments, const EventTimes& times) {
  const Index width = increments.width;
  const auto missing = [&](Index event, Index j) { return std::isnan(increments.jumps[event * width + j]); };
  Index fewest = width;
  for (Index event = 0; event < increments.events && fewest > 0; ++event) {
    Index count = 0;
    for (Index j = 0; j < width; ++j) count += missing(event, j);
    if (count < fewest) events.begin = event;
    fewest = std::min(fewest, count);
  }
  if (fewest == width) return;
  for (Index j = 0; j < width; ++j) {
    if (missing(events.begin, j)) aliased.push_back(j);
  }
  for (events.end = events.begin; events.end < increments.events; ++events.end) {
    for (Index j = 0; j < width; ++j) {
      if (missing(events.end, j) && !missing(events.begin, j)) lost.push_back(j);
    }
    if (!lost.empty()) break;
  }
  places = {times.places[increments.steps[events.begin]], times.places[increments.steps[events.end - 1]] + 1};
}

Tests accumulate(const cox::Data& data, const EventTimes& times, const Span& span, double origin, bool robust,
                 Increments& increments, const Functions& out, Team& team) {
  const Index width = increments.width;
  const double* centre = data.x.centre().data();
  Tests tests{Vector::Zero(width), {}, Vector::Zero(width)};
  Vector sums = Vector::Zero(width), variances = sums;
  double central = 0;
  for (Index event = span.events.begin; event < span.events.end; ++event) {
    const Index step = increments.steps[event], place = times.places[step];
    const double weight = data.sets.weight(step), root = robust ? weight : std::sqrt(weight);
    const double elapsed = times.times[place] - std::exchange(origin, times.times[place]);
    double* jumps = increments.jumps + event * width;
    double* precisions = &increments.precisions[event * width];
    for (const Index j : span.aliased) jumps[j] = precisions[j] = 0;
    double intercept = jumps[0];
    for (Index j = 1; j < width; ++j) intercept -= centre[j - 1] * jumps[j];
    const Index row = place - span.places.begin;
    out.central[row] = central += weight * jumps[0];
    out.ends[row] = static_cast<std::int32_t>(event + 1 - span.events.begin);
    for (Index j = 0; j < width; ++j) {
      const double jump = j == 0 ? intercept : jumps[j];
      out.cumulative[row * width + j] = sums[j] += weight * jump;
      out.errors[row * width + j] = variances[j] += root * root * jump * jump;
      tests.sums[j] += weight * precisions[j] * jump;
      tests.exposures[j] += elapsed * precisions[j];
      precisions[j] *= root * jump;
      jumps[j] *= root;
    }
  }
  Eigen::Map<Eigen::ArrayXd> roots(out.errors, span.places.size() * width);
  roots = roots.sqrt();
  tests.cov = gram(RowBlock{increments.precisions.data(), 0, width, width}.slice(span.events), nullptr, team);
  return tests;
}

}  // namespace raphson::additive
