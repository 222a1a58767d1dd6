#include "survival/parametric/diagnosis.hpp"

#include <algorithm>
#include <cmath>

namespace raphson::parametric {
namespace {

// Marks the parameters from `first` on as infinite.
void run_away(Index first, Estimate& estimate) {
  estimate.outcome = Outcome::infinite_estimate;
  estimate.cov.setConstant(kNaN);
  estimate.infinite.clear();
  for (Index j = first; j < estimate.x.size(); ++j) {
    if (!std::ranges::binary_search(estimate.aliased, j)) estimate.infinite.push_back(j);
  }
}

// With too few inspection times the maximum is a curved ridge. The information is singular only exactly on
// it, so the solver can accept a point beside it, where a log scale or the shape has an absurd standard
// error.
bool on_a_ridge(const Census& model, const Estimate& estimate) {
  if (model.scales() == 0 || model.exact > 0) return false;
  const double variance = estimate.cov.diagonal().tail(model.size() - model.coefficients()).maxCoeff();
  return variance * model.weight / static_cast<double>(model.rows) > 1e4;
}

// On its way to infinity a large shape reaches a plateau, where rounding can pass for a maximum.
bool on_a_plateau(const Census& model, const Estimate& estimate) {
  const Index last = model.size() - 1;
  if (!model.family->traits.has_shape || std::abs(estimate.x[last]) < 5) return false;
  const double mean_weight = model.weight / static_cast<double>(model.rows);
  return estimate.cov(last, last) * mean_weight > 1e4 * estimate.x[last] * estimate.x[last];
}

}  // namespace

bool is_better(const Estimate& challenger, const Estimate& holder) {
  const double margin = 1e-10 * (1 + std::abs(holder.loglik));
  const bool verified = challenger.outcome == Outcome::converged && holder.outcome != Outcome::converged;
  return !std::isfinite(holder.loglik) || challenger.loglik > holder.loglik + (verified ? -margin : margin);
}

void diagnose(const Census& model, double spread, bool penalised, Estimate& estimate) {
  const Index k = model.coefficients();
  const bool has_scale = model.scales() > 0;
  const double sigma = has_scale ? std::exp(estimate.x.segment(k, model.scales()).minCoeff()) : 1;
  const double unit = model.family->traits.axis == Axis::logarithmic ? 1 : 0;
  const double rounding = 1e-13 * (unit + std::abs(model.centre));
  // Only an overflow can make the intercept look aliased.
  if (std::ranges::binary_search(estimate.aliased, 0)) estimate.outcome = Outcome::non_finite;
  if (estimate.outcome == Outcome::converged && sigma > rounding) {
    if (on_a_plateau(model, estimate)) return run_away(k, estimate);
    if (on_a_ridge(model, estimate)) {
      estimate.outcome = Outcome::singular;
      estimate.cov.setConstant(kNaN);
    }
    return;
  }

  // The shape grows without limit as the scale shrinks, towards a distribution with a sharp end.
  const double shape = model.family->traits.has_shape ? std::abs(estimate.x[model.size() - 1]) : 0;
  if (shape > kRunawayShape) return run_away(k, estimate);
  // Under truncation the scale and the coefficients can grow together, towards a Pareto tail.
  if (has_scale && estimate.crawled() && sigma > 10 * spread) return run_away(0, estimate);

  // The regression passes through every event, and the density there has no bound.
  const bool collapsed = has_scale && sigma <= std::max(rounding, 1e-6 * spread);
  // A coefficient that separation sends to infinity needs no event.
  const bool separated = !estimate.infinite.empty() && estimate.infinite.back() < k;
  const Index spared = std::ssize(estimate.aliased) + (separated ? std::ssize(estimate.infinite) : 0);
  const Index needed = (penalised ? 1 : k - spared) + (has_scale ? 1 : 0);
  if (collapsed || model.events < needed) {
    estimate = Estimate::none(Outcome::too_few_events, model.size());
  }
}

void diagnose(const View& model, double spread, bool penalised, Estimate& estimate) {
  const Responses& y = *model.responses;
  const Census census{.family = model.family,
                      .cols = model.cols(),
                      .strata = y.strata(),
                      .rows = y.active(),
                      .events = y.events(),
                      .exact = y.count(Censoring::exact),
                      .weight = y.total_weight(),
                      .centre = y.centre()};
  diagnose(census, spread, penalised, estimate);
}

}  // namespace raphson::parametric
