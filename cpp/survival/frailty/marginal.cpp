#include "survival/frailty/marginal.hpp"

#include <algorithm>

namespace raphson::frailty {
namespace {

// Theta rests on the events that are not the first of their clusters. Where a multiple of the baseline has
// another shape, it also pays a few clusters to share one extreme frailty. With up to kFew of either, phi is
// tried up to kFarthest, while the profile stays within kHopeless.
constexpr Index kFew = 50;
constexpr double kFarthest = 50, kHopeless = 10;
// A search that has taken this many steps, and fails beyond this phi, was following theta to infinity.
constexpr int kLongSearch = 25;
constexpr double kRunaway = 7;

double penalised_loglik(const Estimate& estimate, const Vector& ridge) {
  return estimate.loglik - (ridge.size() > 0 ? ridge.dot(estimate.x.cwiseAbs2()) / 2 : 0);
}

// The search was still climbing as theta grew, and the other parameters with it.
Estimate without_maximum(Estimate estimate) {
  estimate.outcome = Outcome::unbounded;
  estimate.infinite = {estimate.x.size() - 1};
  estimate.cov.setConstant(kNaN);
  return estimate;
}

void replace_given(const Vector& init, Vector& x) {
  for (Index j = 0; j < init.size(); ++j) {
    if (!std::isnan(init[j])) x[j] = init[j];
  }
}

}  // namespace

MarginalLikelihood::MarginalLikelihood(const SurvivalRows& rows, const Clusters& clusters)
    : events_(Vector::Zero(clusters.count)), frailties_(Vector::Ones(clusters.count)) {
  for (Index row = 0; row < rows.size(); ++row) {
    events_[clusters.codes[row]] += rows.event[row] * rows.weight(row);
    event_rows_ += rows.event[row] && rows.weight(row) > 0;
  }
  later_events_ = event_rows_ - (events_.array() > 0).count();
  event_terms_ = EventTerms(events_);
}

Estimate MarginalLikelihood::solve(EstimationOptions options, const Vector& from,
                                   const std::vector<Index>& held) {
  const Vector usual = std::exchange(start_, Vector(from));
  options.init.resize(0);
  options.held = {.indices = held, .values = start_, .slopes = {}};
  Estimate estimate = estimator_.fit(*this, options);
  for (const Index j : held) estimate.cov(j, j) = 0;
  start_ = usual;
  return estimate;
}

Fit MarginalLikelihood::fit(EstimationOptions options) {
  const Index last = start_.size() - 1;
  if (options.init.size() > 0) options.init[last] = std::sqrt(options.init[last]);
  EstimationOptions at_zero = options;
  at_zero.init = start_;
  replace_given(options.init, at_zero.init);
  at_zero.init[last] = 0;
  std::erase(at_zero.held.indices, last);
  const Estimate independent = fit_independent(at_zero);

  Fit found{independent, independent.has_supremum() ? independent.loglik : kNaN, {}, {}};
  Estimate& estimate = found.estimate;
  if (!std::isfinite(independent.loglik)) {
    found.frailties.setConstant(events_.size(), kNaN);
    return found;
  }
  Vector from = independent.infinite.empty() ? independent.x : start_;  // the finite ones may lean on them
  from[last] = kNaN;
  replace_given(options.init, from);
  if (std::ranges::count(options.held.indices, last) == 0) {
    estimate = fit_dependent(options, independent, from);
  } else if (from[last] > 0) {
    estimate = solve(options, from, options.held.indices);
  }
  estimate.loglik_start = independent.loglik_start;

  Point point;
  point.x = estimate.x;
  evaluate(point, Order::value);
  found.frailties = frailties_;
  const double phi = estimate.x[last];
  estimate.x[last] = phi * phi;
  estimate.cov.row(last) *= 2 * phi;
  estimate.cov.col(last) *= 2 * phi;
  return found;
}

// The likelihood can have a maximum at zero and another inside, so the inside is searched in any case.
Estimate MarginalLikelihood::fit_dependent(const EstimationOptions& options, const Estimate& independent,
                                           Vector from) {
  const Index last = from.size() - 1;
  Point point;
  point.x = independent.x;
  evaluate(point, Order::hessian);
  const double score = -point.hessian(last, last) / 2;  // of theta, at zero
  const double noise = 1e-11 * (std::abs(independent.loglik) + events_.sum());
  const bool rises = score > noise;
  if (!(from[last] > 0))
    from[last] = rises ? std::sqrt(std::clamp(4 * score / events_.squaredNorm(), 0.1, 2.0)) : 1;

  const auto gain = [&](const Estimate& over, const Estimate& under) {
    return penalised_loglik(over, options.ridge) - penalised_loglik(under, options.ridge);
  };
  Estimate best = solve(options, from, options.held.indices);
  if (!independent.has_supremum()) return best;
  if (!rises && !(gain(best, independent) > noise)) {
    best = independent;
  } else if (best.has_supremum() && gain(best, independent) < -noise) {
    from[last] = 0.01;  // a higher maximum lies nearer to zero
    best = solve(options, from, options.held.indices);
  }

  const bool weak = later_events_ <= kFew || (has_spike_ && event_rows_ - later_events_ <= kFew);
  if (best.outcome == Outcome::converged && weak) best = look_further(options, best, from);
  const bool ran_away =
      !best.has_supremum() && best.iterations >= kLongSearch && std::abs(best.x[last]) > kRunaway;
  return ran_away ? without_maximum(best) : best;
}

// A few events can also be explained by a very large theta, with a steep baseline and large coefficients. The
// profile is followed outwards until it has passed `best`, or has fallen too far to return.
Estimate MarginalLikelihood::look_further(const EstimationOptions& options, const Estimate& best,
                                          Vector from) {
  const Index last = from.size() - 1;
  std::vector<Index> held = options.held.indices;
  held.push_back(last);
  const double target = penalised_loglik(best, options.ridge), noise = 1e-9 * (1 + std::abs(target));
  Vector highest;
  double top = -kInfinity;
  const double nearest = std::max(3.0, 2 * std::abs(best.x[last]));
  for (int doublings = 0; std::ldexp(nearest, doublings) < kFarthest; ++doublings) {
    from[last] = std::ldexp(nearest, doublings);
    const Estimate rung = solve(options, from, held);
    const double gain = penalised_loglik(rung, options.ridge) - target;
    if (!(gain > -kHopeless)) break;
    from = rung.x;
    if (gain > top) highest = from;
    top = std::max(top, gain);
    if (gain > noise) break;
  }
  if (highest.size() == 0) return best;
  Estimate far = solve(options, highest, options.held.indices);
  if (!(penalised_loglik(far, options.ridge) > target + noise)) return best;
  if (far.outcome == Outcome::converged) return far;
  return has_spike_ ? best : without_maximum(far);
}

}  // namespace raphson::frailty
