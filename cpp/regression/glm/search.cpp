#include "regression/glm/search.hpp"

#include <utility>

#include "regression/extremes.hpp"
#include "regression/glm/firth.hpp"

namespace raphson::glm {
namespace {

// Cuts the options' vectors to `size` parameters, or extends them by zeros.
void resize(EstimationOptions& options, Index size) {
  for (Vector* values : {&options.init, &options.ridge, &options.held.values, &options.held.slopes}) {
    if (values->size() > 0) values->conservativeResizeLike(Vector::Zero(size));
  }
}

// The likelihood is concave, so wherever it is level it is at its highest, which is all that a profile needs.
bool is_highest(const Estimate& estimate) {
  return estimate.has_supremum() || estimate.outcome == Outcome::singular;
}

}  // namespace

const Estimate& Search::fit(const EstimationOptions& options) {
  const Family::Traits& traits = data_.family.traits;
  likelihood_.form = {};
  const Index size = likelihood_.coefficients();
  const bool firth = firth_ != nullptr;
  const bool dispersed = traits.dispersion != Dispersion::none;
  if (data_.active == 0 || (data_.events == 0 && !firth))
    return estimate_ =
               Estimate::none(data_.active == 0 ? Outcome::no_data : Outcome::no_events, size + dispersed);
  options_ = options;
  resize(options_, size);

  fit_null();
  likelihood_.form = {};
  likelihood_.origin.setZero(size);
  likelihood_.origin[0] = null_.outcome == Outcome::converged ? null_.x[0] : data_.start.eta;
  firth ? fit_firth() : fit_coefficients();
  if (traits.dispersion == Dispersion::shape)
    fit_shape(options_, options.init.size() > 0 ? options.init[size] : kNaN, estimate_);
  if (failed_among_extremes(estimate_, likelihood_, likelihood_.weights())) estimate_.blame_extremes();
  if ((firth || !traits.canonical) && options.held.indices.empty()) use_expected_information();
  if (dispersed) append_dispersion();
  estimate_.loglik = data_.loglik(estimate_.loglik);
  estimate_.loglik_start = null_.has_supremum() ? data_.loglik(null_.loglik) : kNaN;
  estimate_.score_start = kNaN;
  return estimate_;
}

void Search::fit_null() {
  likelihood_.form = {.columns = false};
  likelihood_.origin.setConstant(1, data_.start.eta);
  if (data_.starts_at_null) {
    null_.outcome = Outcome::converged;
    null_.x = likelihood_.origin;
    null_.loglik = sum_at_null();
  } else {
    null_ = estimator_.fit(likelihood_, {});
  }
  if (data_.family.traits.dispersion == Dispersion::shape && options_.held.indices.empty())
    fit_shape({}, kNaN, null_);
}

// The terms of a count are linear in y, so the mean stands for all the rows.
double Search::sum_at_null() {
  if (data_.family.traits.dispersion == Dispersion::scale) {
    point_.x = null_.x;
    likelihood_.evaluate(point_, Order::value);
    return -point_.value;
  }
  const double y[Pack::kSize]{data_.mean}, eta[Pack::kSize]{data_.start.eta};
  Terms terms;
  data_.family.log_likelihood({.count = 1, .y = y, .eta = eta, .weights = nullptr, .dispersion = 0}, terms);
  return data_.total_weight * terms.parts[Terms::kValue][0];
}

void Search::fit_coefficients() {
  if (fit_from_subsample()) return;
  estimate_ = estimator_.fit(likelihood_, options_);
  if (options_.held.indices.empty()) return;
  if (!is_highest(estimate_)) approach_held();
  if (estimate_.outcome == Outcome::singular) estimate_.outcome = Outcome::infinite_estimate;
}

// A profile's guess may lie outside the link's domain, or where the likelihood is flat. So the held values
// move from the origin in stages, and the last two maxima point to the next.
void Search::approach_held() {
  constexpr int kMostStages = 60;
  EstimationOptions stage = options_;
  Vector last = likelihood_.origin, slope = Vector::Zero(last.size());
  double reached = 0, length = 0;
  for (int k = 0; k < kMostStages; ++k) {
    const double next = std::min(reached + length, 1.0);
    stage.held.values = (1 - next) * likelihood_.origin + next * options_.held.values;
    stage.init = last + (next - reached) * slope;
    const Estimate& found = estimator_.fit(likelihood_, stage);
    if (!is_highest(found)) {
      if (length == 0) return;
      length = (next - reached) / 4;
      continue;
    }
    if (next == 1) return void(estimate_ = found);
    if (length > 0) slope = (found.x - last) / (next - reached);
    last = found.x;
    for (const Index j : found.infinite) last[j] = slope[j] = 0;
    reached = next;
    length = length > 0 ? 2 * length : 1.0 / 16;
  }
}

// The first steps need only some of many rows. Anything but a plain maximum is left to the usual start.
bool Search::fit_from_subsample() {
  if (options_.init.size() > 0 || !options_.held.indices.empty() ||
      options_.limits.max_iterations < kAmpleIterations || data_.family.traits.support == Support::real)
    return false;
  const Estimate guess = likelihood_.guess(estimator_, options_.ridge);
  if (guess.outcome != Outcome::converged) return false;
  const Vector usual = std::exchange(likelihood_.origin, guess.x);
  estimate_ = estimator_.fit(likelihood_, options_);
  likelihood_.origin = usual;
  return estimate_.outcome == Outcome::converged &&
         (estimate_.aliased.empty() || estimate_.aliased == guess.aliased);
}

// Whether a perfect fit would gain only a few units of log-likelihood for each coefficient.
bool Search::is_nearly_separated() {
  point_.x = estimate_.x;
  likelihood_.evaluate(point_, Order::value);
  return point_.value < 5 * static_cast<double>(point_.x.size());
}

// The null model has the whole model's penalty, with its slopes held at zero.
void Search::fit_firth() {
  const std::vector<Index> aliased = estimator_.examine_start(likelihood_, Vector()).aliased;
  const auto fit_penalised = [&](const EstimationOptions& options) {
    FirthLikelihood penalised(*firth_, firth_->data(), aliased);
    return estimator_.fit(penalised, options);
  };
  estimate_ = fit_penalised(options_);
  if (!options_.held.indices.empty()) return;
  // Where the rows are nearly separated, the penalty can make another maximum further along the asymptote.
  if (estimate_.outcome == Outcome::converged && options_.init.size() == 0 && is_nearly_separated()) {
    EstimationOptions further = options_;
    for (const Vector nearest = estimate_.x; const double factor : {2, 4}) {
      further.init = factor * nearest;
      Estimate other = fit_penalised(further);
      if (other.outcome == Outcome::converged && other.loglik > estimate_.loglik + 1e-6)
        estimate_ = std::move(other);
    }
  }
  EstimationOptions constant;
  constant.held.values.setZero(estimate_.x.size());
  for (Index j = 1; j < estimate_.x.size(); ++j) constant.held.indices.push_back(j);
  null_ = fit_penalised(constant);
}

// Replaces Poisson's estimate by the negative binomial's, unless the maximum is at a shape of zero. The slope
// there is half the sum of (y - mu)^2 - y.
void Search::fit_shape(const EstimationOptions& options, double given, Estimate& estimate) {
  const Index size = estimate.x.size();
  shape_ = shape_variance_ = 0;
  const bool only_evaluated = options.limits.max_iterations == 0;
  if (only_evaluated ? !(given > 0) : !estimate.has_supremum()) return;
  const auto sum = [&](Statistic statistic) { return likelihood_.sum(estimate.x, statistic); };
  const double excess = sum(Statistic::excess);
  // The largest counts decide that slope, and the others may yet make a second maximum.
  if (excess <= 0 && sum(Statistic::relative_excess) <= 0 && !only_evaluated) return;

  const double moments = excess / sum(Statistic::squared_means);
  const double shape = given > 0 ? given : excess > 0 ? moments : 1;
  Estimate joint = fit_jointly(options, estimate.x, shape);
  const bool vanished = std::erase(joint.infinite, size) > 0;
  const auto penalised = [&](const Estimate& fit) {
    return fit.loglik - (options.ridge.size() > 0 ? options.ridge.dot(fit.x.head(size).cwiseAbs2()) / 2 : 0);
  };
  const bool higher = penalised(joint) > penalised(estimate);
  if (!only_evaluated && (joint.has_supremum() ? vanished || !higher : excess <= 0 && !higher)) return;

  point_.x = joint.x;
  likelihood_.form.free_shape = true;
  likelihood_.evaluate(point_, Order::hessian);
  likelihood_.form.free_shape = false;
  shape_ = std::exp(joint.x[size]);
  shape_variance_ = shape_ * shape_ / point_.hessian(size, size);
  joint.x.conservativeResize(size);
  joint.cov.conservativeResize(size, size);
  joint.iterations += estimate.iterations;
  estimate = std::move(joint);
}

Estimate Search::fit_jointly(EstimationOptions options, const Vector& start, double shape) {
  const Index size = start.size();
  options.init = start;
  resize(options, size + 1);
  options.init[size] = std::log(shape);
  // Aliasing is judged at the origin, as it was for Poisson's fit.
  likelihood_.origin.conservativeResize(size + 1);
  likelihood_.origin[size] = options.init[size];
  likelihood_.form.free_shape = true;
  Estimate joint = estimator_.fit(likelihood_, options);
  likelihood_.form.free_shape = false;
  likelihood_.form.shape = 0;
  likelihood_.origin.conservativeResize(size);
  return joint;
}

void Search::use_expected_information() {
  if (!estimate_.cov.allFinite() || estimate_.outcome == Outcome::infinite_estimate) return;
  likelihood_.form = {.expected = true, .shape = shape_};
  point_.x = estimate_.x;
  likelihood_.evaluate(point_, Order::hessian);
  if (factor_without(cholesky_, point_.hessian, estimate_.aliased, options_.ridge))
    return cholesky_.invert(estimate_.cov);
  estimate_.cov.setConstant(kNaN);
  if (estimate_.outcome == Outcome::converged) estimate_.outcome = Outcome::singular;
}

void Search::append_dispersion() {
  const Index size = estimate_.x.size();
  double dispersion = shape_, variance = shape_variance_;
  if (data_.family.traits.dispersion == Dispersion::scale) {
    auto df = static_cast<double>(data_.active - size + std::ssize(estimate_.aliased));
    if (options_.ridge.size() > 0) df += options_.ridge.dot(estimate_.cov.diagonal());
    dispersion = df > 0 ? likelihood_.sum(estimate_.x, Statistic::pearson) / df : kNaN;
    variance = 2 * dispersion * dispersion / df;
    estimate_.cov *= dispersion;
    if (df <= 0 && estimate_.outcome == Outcome::converged) estimate_.outcome = Outcome::too_few_events;
  }
  estimate_.x.conservativeResize(size + 1);
  estimate_.x[size] = dispersion;
  estimate_.cov.conservativeResizeLike(Matrix::Zero(size + 1, size + 1));
  estimate_.cov(size, size) = variance;
}

}  // namespace raphson::glm
