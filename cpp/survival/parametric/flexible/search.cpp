#include "survival/parametric/flexible/search.hpp"

#include <cmath>
#include <utility>

#include "linalg/collinear.hpp"
#include "regression/extremes.hpp"
#include "survival/parametric/diagnosis.hpp"
#include "survival/parametric/shape.hpp"

namespace raphson::flexible {
namespace {

constexpr Index kThinning = 16;

// Whether the fit to one block of the model's rows in kThinning would be within a few standard errors.
bool can_thin(const View& model) {
  return model.data->responses.events() >= kThinning * model.stride * std::max<Index>(200, 10 * model.size());
}

double log_jacobian(const View& model) { return model.data->responses.log_jacobian(); }

// Nothing, unless the law has both a scale and a shape to estimate.
std::optional<parametric::ShapeLayout> shape_layout(const View& model) {
  const Structure& structure = *model.structure;
  if (!structure.has(kSecond) || structure.known > 0) return std::nullopt;
  const auto count = [&](const auto& is_counted) {
    return std::ranges::count_if(structure.columns, is_counted);
  };
  const Index first = model.position(1);
  const Index scales =
      count([](const Column& column) { return column.predictor == kFirst && column.is_constant(); });
  return parametric::ShapeLayout{{first, first + scales}, first + count([](const Column& column) {
                                                            return column.predictor == kFirst;
                                                          })};
}

bool has_run_away(const View& model, const Estimate& estimate) {
  const auto layout = shape_layout(model);
  if (!layout || std::abs(estimate.x[layout->shape]) < 5) return false;
  if (estimate.outcome != Outcome::converged)
    return std::abs(estimate.x[layout->shape]) > parametric::kRunawayShape;
  // On its way a large shape reaches a plateau, where rounding can pass for a maximum.
  const parametric::Responses& y = model.data->responses;
  const double variance =
      estimate.cov(layout->shape, layout->shape) * y.total_weight() / static_cast<double>(y.active());
  return variance > 1e4 * std::pow(estimate.x[layout->shape], 2);
}

// Where the likelihood is level along a curved ridge, the information is singular only exactly on it. The
// solver can accept a point beside it, at which a unit-free parameter has an absurd standard error.
bool is_on_a_ridge(const View& model, const Estimate& estimate, Index column) {
  const parametric::Responses& y = model.data->responses;
  const Index j = model.position(column);
  return estimate.cov(j, j) * y.total_weight() / static_cast<double>(y.active()) > 1e4;
}

}  // namespace

void describe(const View& model, Scale& scale) {
  const Structure& structure = *model.structure;
  const Data& data = *model.data;
  const Law::Form form = structure.traits().form;
  alignas(64) double ends[kBlockRows]{data.earliest, data.latest};
  Matrix bases(kBlockRows, structure.bases());
  structure.tabulate_bases(ends, 2, bases.data(), nullptr);

  const double unit = form == Law::Form::location ? data.events.deviation : 1;
  scale.x.resize(model.size());
  if (model.cols() > 0) scale.x.segment(1, model.cols()) = unit * data.x.coefficient_scale();
  for (Index j = 0; j < structure.own(); ++j) {
    const Column& column = structure.columns[j];
    double reach = column.covariate == kNone ? 1 : data.spreads[column.covariate];
    if (column.basis != kNone && !column.logarithmic)
      reach *= bases.col(column.basis).head(2).cwiseAbs().maxCoeff();
    if (form == Law::Form::rate && column.predictor == kFirst) reach *= data.latest;
    scale.x[model.position(j)] = (column.predictor == kEta ? unit : 1) / (reach > 0 ? reach : 1);
  }
  scale.value = data.responses.total_weight() / static_cast<double>(model.stride);
}

void conclude(const View& model, bool penalised, Estimate& estimate) {
  const Structure& structure = *model.structure;
  const bool is_location = structure.traits().form == Law::Form::location;
  const bool converged = estimate.outcome == Outcome::converged;
  estimate.loglik += log_jacobian(model);
  if (estimate.cut_short()) return;
  if (has_run_away(model, estimate)) {
    const parametric::ShapeLayout layout = shape_layout(model).value_or(parametric::ShapeLayout());
    estimate.outcome = Outcome::infinite_estimate;
    estimate.cov.setConstant(kNaN);
    estimate.infinite = {layout.log_scales.begin, layout.shape};
    return;
  }
  const Index spared =
      std::ssize(estimate.aliased) + std::ssize(estimate.infinite) + (penalised ? model.cols() : 0);
  bool too_few = !converged && model.data->responses.events() < model.size() - spared;
  for (Index j = 1; j < structure.own(); ++j) {
    const Column& column = structure.columns[j];
    const double value = estimate.x[model.position(j)];
    if (!column.is_constant()) continue;
    // The regression passes through every event, and the density there has no bound.
    if (is_location && column.predictor == kFirst)
      too_few |= !converged && std::exp(value) < 1e-6 * model.data->events.deviation;
    if (converged && (is_location || column.predictor == kCure) && is_on_a_ridge(model, estimate, j)) {
      estimate.outcome = Outcome::singular;
      estimate.cov.setConstant(kNaN);
    }
  }
  if (too_few) estimate = Estimate::none(Outcome::too_few_events, model.size());
}

const Estimate& Search::fit(const View& model, const EstimationOptions& options, Team& team) {
  team_ = &team;
  const parametric::Responses& y = model.data->responses;
  if (y.events() == 0) return best_ = Estimate::none(Outcome::no_events, model.size());
  find_design(model);
  null_ = Estimate::none(Outcome::no_data, 0);
  if (options.held.indices.empty()) fit_null(model);

  const bool penalised = options.ridge.size() > 0, moves = options.limits.max_iterations > 0;
  if (moves && !penalised && (model.data->x.spread().array() > 0).count() > y.events()) {
    best_ = Estimate::none(Outcome::too_few_events, model.size());
  } else {
    EstimationOptions from_start = options;
    from_start.init.resize(0);
    best_ = {};
    if (options.init.size() > 0)
      solve(model, options.init.array().isNaN().select(Starts::from_all_rows(model), options.init),
            from_start);
    // A poor start can end in any failure, which would be blamed on the data.
    if (options.init.size() == 0 || (moves && best_.outcome != Outcome::converged && !best_.cut_short())) {
      const Estimate first = best_;
      search(model, from_start);
      if (std::isfinite(first.loglik) && parametric::is_better(first, best_)) best_ = first;
    }
    conclude(model, penalised, best_);
    const std::span<const double> weights = y.weights();
    if (y.events() >= model.size() && failed_among_extremes(best_, *this, weights, model.data->offset))
      best_.blame_extremes();
  }
  best_.loglik_start = null_.has_supremum() ? null_.loglik + log_jacobian(model) : kNaN;
  return best_;
}

// A sample of the rows shows that no column is aliased, but not that one is.
void Search::find_design(const View& model) {
  View design = model;
  design.stand_in = true;
  design_.x.setZero(model.size());
  while (can_thin(design)) design.stride *= kThinning;
  objective_.evaluate(design, design_, Order::hessian, *team_);
  if (design.stride > 1 && !cholesky_.factor(design_.hessian, 1e3 * kCollinear)) {
    design.stride = 1;
    objective_.evaluate(design, design_, Order::hessian, *team_);
  }
  const Index own = model.structure->own();
  null_design_.resize(own, own);
  for (Index j = 0; j < own; ++j) {
    for (Index i = 0; i < own; ++i)
      null_design_(i, j) = design_.hessian(model.position(i), model.position(j));
  }
}

// It has no effects that vary in time either. Only its log-likelihood is reported, whose error is the cube of
// the step's.
void Search::fit_null(const View& model) {
  View bare = model;
  bare.with_x = false;
  EstimationOptions rough;
  rough.limits.step_tolerance = 1e-4;
  rough.held.values.setZero(bare.size());
  for (Index j = 0; j < bare.size(); ++j) {
    if (model.structure->columns[j].varies()) rough.held.indices.push_back(j);
  }
  search(bare, rough);
  null_ = best_;
}

void Search::search(const View& model, const EstimationOptions& options) {
  if (can_thin(model) && search_from_sample(model, options)) return;
  best_ = {};
  std::vector<Vector> starts;
  const auto try_start = [&](const Vector& start) { solve(model, starts.emplace_back(start), options); };
  const auto is_done = [&] { return best_.outcome == Outcome::converged || best_.cut_short(); };
  // A cure model can have a maximum with a short-lived uncured, and another with few cured or none.
  const bool has_cure = model.structure->has(kCure);
  if (has_cure) try_start(Starts::from_events(model));
  if (const auto start = starts_.from_parent(model, options.ridge, *team_)) try_start(*start);
  if (starts.empty() || !is_done()) try_start(Starts::from_all_rows(model));

  // A model that contains the null model does at least as well, and so has a start that cannot be far off.
  const bool below_null = model.stride == 1 && options.ridge.size() == 0 && best_.loglik < null_.loglik;
  if (model.with_x && null_.outcome == Outcome::converged && !best_.cut_short() &&
      (!is_done() || has_cure || below_null)) {
    Vector start(model.size());
    start << null_.x[0], Vector::Zero(model.cols()), null_.x.tail(null_.x.size() - 1);
    try_start(start);
  }
  if (is_done() || best_.has_supremum() || model.stride > 1) return;
  EstimationOptions damped = options;
  damped.method = EstimationMethod::marquardt;
  for (const Vector& start : starts) solve(model, start, damped);
}

bool Search::search_from_sample(const View& model, const EstimationOptions& options) {
  View sample = model;
  sample.stride *= kThinning;
  EstimationOptions pilot = parametric::pilot_options(options, kThinning);
  pilot.limits.step_tolerance = 1e-3;
  pilot.held = options.held;
  search(sample, pilot);
  if (best_.outcome != Outcome::converged) return false;

  // A row that the sample missed can make this a poor start, and then the usual ones are quicker.
  constexpr int kPatience = 15;
  EstimationOptions brief = options;
  if (options.method == EstimationMethod::newton)
    brief.limits.max_iterations = std::min(options.limits.max_iterations, kPatience);
  solve(model, std::exchange(best_, {}).x, brief);
  return best_.outcome == Outcome::converged;
}

void Search::solve(const View& model, const Vector& start, const EstimationOptions& options) {
  model_ = model;
  start_ = start;
  const auto run = [&](const EstimationOptions& bout) { end_ = estimator_.fit(*this, bout); };
  const auto layout = shape_layout(model);
  layout ? parametric::follow_shape(*layout, options, start_, end_, run) : run(options);
  if (end_.iterations > 0 && has_run_away(model, end_)) end_.outcome = Outcome::infinite_estimate;
  const auto penalised = [&](Estimate estimate) {
    if (options.ridge.size() > 0 && estimate.x.size() > 0)
      estimate.loglik -= options.ridge.dot(estimate.x.cwiseAbs2()) / 2;
    return estimate;
  };
  if (parametric::is_better(penalised(end_), penalised(best_))) best_ = end_;
}

void Search::confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const {
  const Index cols = model_.cols();
  const auto is_in_x = [cols](Index j) { return j > 0 && j <= cols; };
  if (std::ranges::none_of(aliased, is_in_x)) return;
  const Index bounds[] = {0, model_.data->responses.active()};
  const Vector penalties = ridge.size() > 0 ? Vector(ridge.segment(1, cols)) : ridge;
  std::erase_if(aliased, is_in_x);
  for (const Index j : collinear_columns(model_.data->x, bounds, penalties, *team_)) aliased.push_back(1 + j);
  std::ranges::sort(aliased);
}

}  // namespace raphson::flexible
