#include "batch/regression.hpp"

#include <numeric>
#include <ranges>

#include "regression/centring.hpp"
#include "regression/fit.hpp"

namespace raphson::batch {
namespace {

// A model's likelihood, from a start near its maximum.
class WarmStart final : public Likelihood {
 public:
  WarmStart(const Model& model, Model::Fitter& fitter, const Vector& start)
      : fitter_(fitter), start_(start), coefficients_(model.coefficients()) {}

  void evaluate(Point& point, Order order) override { fitter_.evaluate(point, order); }
  void describe(Scale& scale) const override { fitter_.describe(start_, scale); }
  void start(Vector& x) override { x = start_; }
  Index coefficients() const override { return coefficients_; }

 private:
  Model::Fitter& fitter_;
  const Vector& start_;
  Index coefficients_;
};

}  // namespace

void Regression::assign(const Sample& sample) {
  view(sample, std::views::iota(Index{0}, sample.size()));
  if (rows_ > 0) model_->assign(sample, team_);
}

void Regression::assign(const Sample& whole, Positions rows) {
  assign(subset_.assign(whole, rows));
  origins_ = subset_.rows();
}

void Regression::resample(const Sample& whole, Positions rows, Positions new_strata) {
  if (new_strata.empty() && model_->assign_repeated(whole, rows, team_)) return view(whole, rows);
  const Sample& drawn = subset_.assign(whole, rows, new_strata);
  assign(model_->traits.models_clusters ? subset_.separate_copies() : drawn);
  origins_ = subset_.rows();
}

template <class Rows>
void Regression::view(const Sample& sample, const Rows& rows) {
  sample_ = sample;
  origins_ = {};
  rows_ = std::ssize(rows);
  robust_ = specification_.robust == Robust::always;
  if (sample.weights.empty()) return;
  for (const Index row : rows) {
    const double weight = sample.weights[row];
    rows_ -= weight == 0;
    robust_ |= specification_.robust == Robust::if_fractional_weights && std::rint(weight) != weight;
  }
}

void Regression::find_origins(std::vector<std::int32_t>& origins) const {
  origins.assign(order().begin(), order().end());
  if (origins_.empty()) return;
  for (std::int32_t& row : origins) row = origins_[row];
}

const std::vector<Index>& Regression::positions() {
  positions_.resize(size());
  std::iota(positions_.begin(), positions_.end(), 0);
  if (sample_.strata_origins.empty()) return positions_;
  const Model::Traits& traits = model_->traits;
  Index first = traits.intercepts + cols();
  auto position = positions_.begin() + first;
  for (Index block = 0; block < traits.per_stratum; ++block, first += specification_.strata) {
    for (const std::int32_t origin : sample_.strata_origins) *position++ = first + origin;
  }
  std::iota(position, positions_.end(), first);
  return positions_;
}

void Regression::localise(const Vector& whole, Vector& x) {
  x.resize(size());
  std::ranges::transform(positions(), x.data(), [&](Index position) { return whole[position]; });
  if (rows_ > 0) centre(*model_, x);
}

void Regression::set_options() {
  const EstimationOptions& given = specification_.options;
  options_.method = given.method;
  options_.limits = given.limits;
  if (given.init.size() > 0) localise(given.init, options_.init);
  if (given.ridge.size() > 0) {
    options_.ridge.setZero(size());
    options_.ridge.head(model_->coefficients()) = given.ridge.head(model_->coefficients());
    options_.ridge.tail(model_->traits.shared) = given.ridge.tail(model_->traits.shared);
  }
}

Estimate& Regression::fit() {
  if (rows_ == 0) return estimate_ = Estimate::none(Outcome::no_data, size());
  set_options();
  return estimate_ = fitter_->fit(options_);
}

Estimate& Regression::fit_near(const Vector& start, const std::vector<Index>& aliased, double tolerance) {
  // Under a low limit the single fit might not converge, and with few events it has outcomes of its own.
  constexpr int kPatience = 10;
  const bool limited = specification_.options.limits.max_iterations < 2 * kPatience;
  if (limited || events() <= size() || !fitter_->suits_warm_start() || !start.allFinite()) return fit();
  set_options();
  options_.method = EstimationMethod::newton;
  options_.limits.max_iterations = kPatience;
  options_.limits.step_tolerance = std::max(options_.limits.step_tolerance, tolerance);
  options_.init.resize(0);
  WarmStart likelihood(*model_, *fitter_, start);
  estimate_ = estimator_.fit(likelihood, options_);
  if (estimate_.outcome == Outcome::converged) fitter_->confirm(options_, estimate_);
  const bool plain = estimate_.outcome == Outcome::converged && !estimate_.blurred();
  return plain && estimate_.aliased == aliased ? estimate_ : fit();
}

Estimate& Regression::fit_without(Index coefficient) {
  set_options();
  options_.held = {.indices = {coefficient}, .values = Vector::Zero(size()), .slopes = {}};
  estimate_ = fitter_->fit(options_);
  options_.held = {};
  return estimate_;
}

void Regression::predictor_derivatives(const Vector& x, Vector& slopes, Vector& informations) {
  slopes = informations = Vector::Zero(sample_.size());
  fitter_->predictor_derivatives(sample_, x, slopes, informations);
}

Matrix Regression::score_products(const Vector& x) {
  return sandwich(Matrix::Identity(x.size(), x.size()), {}, fitter_->scores(x), sample_.cluster,
                  sample_.clusters, team_);
}

void Regression::finish() {
  if (rows_ == 0) return;
  settle_separation(*model_, *fitter_, options_.ridge, estimate_);
  if (robust_) {
    Matrix cov = robust_covariance(*fitter_, estimate_, options_.ridge, sample_, team_);
    if (cov.size() > 0) estimate_.cov = std::move(cov);
  }
  uncentre(*model_, estimate_.x);
  uncentre(*model_, estimate_.cov);
  fitter_->make_comparable(estimate_);
}

}  // namespace raphson::batch
