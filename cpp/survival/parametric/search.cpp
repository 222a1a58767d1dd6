#include "survival/parametric/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/collinear.hpp"
#include "regression/extremes.hpp"
#include "survival/parametric/diagnosis.hpp"
#include "survival/parametric/shape.hpp"

namespace raphson::parametric {

EstimationOptions pilot_options(const EstimationOptions& options, Index thinning) {
  EstimationOptions pilot;
  pilot.limits.max_iterations = 25;
  pilot.limits.step_tolerance = 1e-4;
  pilot.ridge = options.ridge / static_cast<double>(thinning);
  return pilot;
}

const Estimate& Search::fit(const View& model, const EstimationOptions& options, Team& team) {
  team_ = &team;
  null_family_ = nullptr;
  View bare = model;
  bare.covariates = nullptr;
  if (model.responses->events() == 0) return estimate_ = Estimate::none(Outcome::no_events, model.size());

  // Only the null fit's log-likelihood is reported, and its error is the square of the step's.
  EstimationOptions rough;
  rough.limits.step_tolerance = 1e-6;
  search(bare, rough);
  diagnose(bare, spread_, false, estimate_);
  null_ = estimate_;
  if (null_.outcome == Outcome::converged) null_family_ = model.family;
  null_.loglik = null_.has_supremum() ? null_.loglik + model.responses->log_jacobian() : kNaN;

  const bool penalised = options.ridge.size() > 0;
  const Index varying = model.cols() > 0 ? (model.covariates->spread().array() > 0).count() : 0;
  if (varying > model.responses->events() && !penalised && options.limits.max_iterations > 0) {
    estimate_ = Estimate::none(Outcome::too_few_events, model.size());
    estimate_.loglik_start = null_.loglik;
    return estimate_;
  }
  if (options.init.size() > 0) {
    set_least_squares_start(model, options.ridge);
    start_ = options.init.array().isNaN().select(start_, options.init);
    EstimationOptions from_start = options;
    from_start.init.resize(0);
    model.family->traits.has_shape ? follow_shape(model, from_start) : solve(model, from_start);
    // A poor start can end in any failure, which the diagnosis would blame on the data.
    const bool failed = estimate_.outcome != Outcome::converged && !estimate_.cut_short();
    if (failed && options.limits.max_iterations > 0 && options.held.indices.empty()) {
      const Estimate first = estimate_;
      search(model, from_start);
      if (is_better(first, estimate_)) estimate_ = first;
    }
  } else {
    search(model, options);
  }
  if (options.limits.max_iterations > 0) diagnose(model, spread_, penalised, estimate_);
  const std::span<const double> weights = model.responses->weights();
  if (model.responses->events() >= model.size() &&
      failed_among_extremes(estimate_, *this, weights.first(weights.empty() ? 0 : model.responses->active())))
    estimate_.blame_extremes();
  estimate_.loglik += model.responses->log_jacobian();
  estimate_.loglik_start = null_.loglik;
  return estimate_;
}

const Estimate& Search::pilot(const View& model, const EstimationOptions& options, Team& team) {
  team_ = &team;
  null_family_ = nullptr;
  search(model, options);
  return estimate_;
}

void Search::search(const View& model, const EstimationOptions& options) {
  if (search_from_sample(model, options)) return;
  if (model.family->traits.has_shape) return search_from_special_cases(model, options);
  search_from_least_squares(model, options);
}

// The fit to a sixteenth of the rows is within a few standard errors, which saves half of the passes.
bool Search::search_from_sample(const View& model, const EstimationOptions& options) {
  constexpr Index kThinning = 16;
  View sample = model;
  sample.stride *= kThinning;
  if (model.responses->events() < sample.stride * std::max<Index>(200, 10 * model.size())) return false;
  search(sample, pilot_options(options, kThinning));
  if (estimate_.outcome != Outcome::converged) return false;
  if (!estimate_.aliased.empty()) set_least_squares_start(model, options.ridge);  // for the whole design
  start_ = estimate_.x;

  // A row that the sample missed can make this a poor start, and then the usual one is quicker.
  constexpr int kPatience = 20;
  EstimationOptions brief = options;
  const bool limited =
      options.method == EstimationMethod::newton && options.limits.max_iterations > kPatience;
  if (limited) brief.limits.max_iterations = kPatience;
  solve(model, brief);
  return estimate_.outcome == Outcome::converged;
}

// The likelihood can have several maxima in the shape, mostly in small samples. Start from the log-normal
// fit, and from the Weibull fit too unless many events have led to a maximum.
void Search::search_from_special_cases(const View& model, const EstimationOptions& options) {
  Estimate best;
  for (const auto& [name, shape] : {std::pair{"lognormal", 0.0}, std::pair{"weibull", 1.0}}) {
    View special_case = model;
    special_case.family = &family_named(name);
    EstimationOptions pilot = pilot_options(options, 1);
    if (pilot.ridge.size() > 0) pilot.ridge.conservativeResize(special_case.size());
    search_from_least_squares(special_case, pilot);
    start_.resize(model.size());
    start_ << estimate_.x, shape;
    follow_shape(model, options);
    if (is_better(estimate_, best)) best = estimate_;
    if (best.outcome == Outcome::converged && model.responses->events() > 200 * model.stride) break;
  }
  estimate_ = std::move(best);
}

void Search::follow_shape(const View& model, const EstimationOptions& options) {
  const ShapeLayout layout{{model.coefficients(), model.coefficients() + model.scales()}, model.size() - 1};
  parametric::follow_shape(layout, options, start_, estimate_,
                           [&](const EstimationOptions& bout) { solve(model, bout); });
}

void Search::search_from_least_squares(const View& model, const EstimationOptions& options) {
  set_least_squares_start(model, options.ridge);
  solve(model, options);
  if (estimate_.has_supremum() || estimate_.cut_short() || model.cols() == 0 || null_family_ != model.family)
    return;

  // A residual far out in a thin tail can spoil that start, but not this one.
  const Estimate first = estimate_;
  start_ << null_.x[0], Vector::Zero(model.cols()), null_.x.tail(null_.x.size() - 1);
  solve(model, options);
  if (!is_better(estimate_, first)) estimate_ = first;
}

// Sets start_, design_ and spread_ from the regression of the log times on X, as if all were exact.
void Search::set_least_squares_start(const View& model, const Vector& ridge) {
  const Family::Traits& w = model.family->traits;
  const Index k = model.coefficients();
  // At zero, the derivatives of the normal likelihood are the moments: -X'Wy, X'WX and 2 y'Wy.
  View normal = model;
  normal.family = &family_named("lognormal");
  normal.as_exact = true;
  moments_.x.setZero(normal.size());
  objective_.evaluate(normal, moments_, Order::hessian, *team_);
  const double weight = moments_.hessian(0, 0), mean = -moments_.gradient[0] / weight;
  const double squares = moments_.hessian.diagonal().tail(normal.scales()).sum() / (2 * weight);
  const double variance = squares - mean * mean;
  spread_ = variance > 1e-14 * squares ? std::sqrt(variance) : 1;

  design_ = moments_.hessian.topLeftCorner(k, k) / (spread_ * spread_);
  slopes_ = moments_.gradient.head(k) / -(spread_ * spread_);
  shift_ = ridge.head(std::min(k, ridge.size()));
  cholesky_.factor(design_, 1e-11, shift_);
  cholesky_.solve(slopes_);
  const double residual = squares + slopes_.dot(moments_.gradient.head(k)) / weight;
  const double unexplained = std::sqrt(std::clamp(residual / (spread_ * spread_), 1e-8, 1.0));

  // Censoring shifts and shrinks the log times. The null fit tells by how much, and the regression follows.
  double location = mean, deviation = spread_;
  if (null_family_ == model.family && !w.has_shape) {
    const double sigma = w.has_scale ? std::exp(null_.x.tail(model.scales()).mean()) : 1;
    // Under truncation it can lie far to the left, where the likelihood is flat.
    location = std::max(null_.x[0] + sigma * w.mean, mean - 5 * std::max(sigma, spread_));
    if (w.has_scale) deviation = std::min(sigma * w.deviation, 3 * spread_);
  } else if (model.cols() == 0) {  // leave no row so far out that its term swamps the others
    const auto& y = model.responses->log_time();
    const double reach = Vector::Map(y.data(), y.size()).maxCoeff() - mean;
    if (w.has_scale) deviation = std::max(deviation, reach / 8);
    if (!w.has_scale) location += std::max(0.0, reach - 8);
  }
  const double sigma = w.has_scale ? unexplained * deviation / w.deviation : 1;
  start_.setZero(model.size());
  start_.head(k) = deviation / spread_ * slopes_;
  start_[0] += location - deviation / spread_ * mean - sigma * w.mean;
  start_.segment(k, model.scales()).setConstant(std::log(sigma));
}

void Search::solve(const View& model, const EstimationOptions& options) {
  model_ = model;
  estimate_ = estimator_.fit(*this, options);
  if (estimate_.outcome == Outcome::converged || estimate_.cut_short() || model.scales() == 0) return;

  // A row of great weight draws its scale towards zero, down a valley in which the usual steps crawl.
  const Index k = model.coefficients();
  const auto is_coefficient = [k](Index j) { return j < k; };
  const auto is_settled = [&](const Estimate& estimate) {
    return estimate.has_supremum() && std::ranges::all_of(estimate.infinite, is_coefficient);
  };
  if (is_settled(estimate_) || !std::ranges::all_of(options.held.indices, is_coefficient)) return;
  const auto log_scales = estimate_.x.segment(k, model.scales());
  EstimationOptions standardised = options;
  standardised.log_scale = k + (std::ranges::min_element(log_scales) - log_scales.begin());
  const Estimate& second = estimator_.fit(*this, standardised);
  if (is_settled(second) && is_better(second, estimate_)) estimate_ = second;
}

void Search::confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const {
  const auto is_constant = [&](Index j) { return j == 0 || model_.covariates->spread()[j - 1] == 0; };
  if (model_.stride > 1 || std::ranges::all_of(aliased, is_constant)) return;
  const Index bounds[] = {0, model_.responses->active()};
  const Vector penalties = ridge.size() > 0 ? Vector(ridge.segment(1, model_.cols())) : ridge;
  aliased = collinear_columns(*model_.covariates, bounds, penalties, *team_);
  for (Index& j : aliased) ++j;  // past the intercept
}

// A shape makes the rows' terms dearer than any Gram product.
double Search::hessian_cost() const {
  if (model_.family->traits.has_shape) return 1;
  return gram_cost(model_.cols(), model_.responses->events() / model_.stride, 16);
}

void Search::describe(Scale& scale) const {
  const double location = model_.scales() > 0 ? spread_ : 1;
  scale.x.setOnes(model_.size());
  scale.x[0] = location;
  if (model_.cols() > 0)
    scale.x.segment(1, model_.cols()) = location * model_.covariates->coefficient_scale();
  scale.value = model_.responses->total_weight() / static_cast<double>(model_.stride);
}

}  // namespace raphson::parametric
