#include "survival/cox/likelihood.hpp"

#include "linalg/collinear.hpp"
#include "regression/extremes.hpp"
#include "survival/centred_strata.hpp"
#include "survival/cox/firth.hpp"
#include "survival/cox/moments.hpp"
#include "survival/cox/subsample.hpp"
#include "survival/cox/tree.hpp"

namespace raphson::cox {
namespace {

// The likelihood compares only the steps between two of these.
std::vector<Index> bounds_of_comparisons(const Data& data) {
  std::vector<Index> bounds;
  const std::vector<Run>& runs = data.sets.runs;
  for (auto run = runs.begin(); run != runs.end(); ++run) {
    if (!run->restarts) continue;
    // Under exact ties, a set in which every row has the event compares no row with another.
    const bool apart = data.ties == Ties::exact && run->tied && (run + 1 == runs.end() || run[1].restarts);
    for (Index step = run->begin; step < (apart ? run->end : run->begin + 1); ++step) bounds.push_back(step);
  }
  bounds.push_back(data.sets.steps);
  return bounds;
}

}  // namespace

void PartialLikelihood::evaluate(Point& point, Order order) {
  team_.poll();
  if (data_.has_exact_ties()) return evaluate_from_moments(data_, point, team_);
  if (!sweep_.evaluate(data_, point, order, team_)) evaluate_on_tree(data_, point, team_);
}

void PartialLikelihood::describe(Scale& scale) const {
  scale.x = data_.x.coefficient_scale();
  scale.value = data_.sets.event_weight;
}

void PartialLikelihood::confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const {
  const auto is_constant = [&](Index j) { return data_.x.spread()[j] == 0; };
  if (!may_hide_aliased() && std::ranges::all_of(aliased, is_constant)) return;
  aliased = collinear_columns(data_.x, bounds_of_comparisons(data_), ridge, team_);
}

double PartialLikelihood::hessian_cost() const {
  return data_.has_exact_ties() ? 1 : gram_cost(coefficients(), data_.sets.events, 32);
}

Scores PartialLikelihood::scores(const Vector& beta) {
  Point point;
  point.x = beta;
  const bool swept = sweep_.evaluate(data_, point, Order::value, team_);
  return {.rows = data_.rows,
          .cols = coefficients(),
          .parts = data_.sets.chunks(),
          .whole_rows = !data_.sets.has_exits,
          .emit = [this, swept, beta](Team& team, const ScoreSink& sink) {
            swept ? sweep_.emit_scores(data_, team, sink) : emit_scores_on_tree(data_, beta, team, sink);
          }};
}

const Estimate& PartialLikelihood::fit(const EstimationOptions& options, bool firth) {
  const Index events = data_.sets.events, varying = (data_.x.spread().array() > 0).count();
  const bool penalised = firth || options.ridge.size() > 0,
             only_evaluated = options.limits.max_iterations == 0;
  if (events == 0 || (varying > events && !penalised && !only_evaluated)) {
    return own_ = Estimate::none(events == 0 ? Outcome::no_events : Outcome::too_few_events, coefficients());
  }
  check_moments_size(data_, firth && !data_.x.is_compact());
  const Estimate& found = firth ? fit_firth(options) : fit_plain(options);
  if (found.outcome != Outcome::converged && !found.cut_short()) {
    if (const auto centred = centred_strata(data_, bounds_of_comparisons(data_)))
      return own_ = PartialLikelihood(*centred, team_).fit(options, firth);
  }
  if (!failed_among_extremes(found, *this, data_.sets.weights, data_.sets.offsets)) return found;
  own_ = found;
  own_.blame_extremes();
  return own_;
}

// Anything but a plain maximum is left to the usual start.
const Estimate& PartialLikelihood::fit_plain(const EstimationOptions& options) {
  if (Vector start = start_from_subsample(data_, options, team_); start.size() > 0) {
    EstimationOptions started = options;
    started.init = std::move(start);
    const Estimate& found = estimator_.fit(*this, started);
    if (found.outcome == Outcome::converged) return found;
  }
  return estimator_.fit(*this, options);
}

const Estimate& PartialLikelihood::fit_firth(const EstimationOptions& options) {
  const Estimate& null = estimator_.examine_start(*this, Vector());
  const double score = null.score_start;
  FirthLikelihood penalised(*this, data_, estimator_.information(), null.aliased, team_);
  own_ = estimator_.fit(penalised, options);
  own_.score_start = score;
  // The covariance is the inverse of the plain information.
  EstimationOptions unmoved;
  unmoved.limits.max_iterations = 0;
  unmoved.init = own_.x;
  unmoved.ridge = options.ridge;
  if (std::isfinite(own_.loglik)) own_.cov = estimator_.fit(*this, unmoved).cov;
  if (own_.outcome == Outcome::converged && own_.cov.hasNaN()) own_.outcome = Outcome::singular;
  return own_;
}

}  // namespace raphson::cox
