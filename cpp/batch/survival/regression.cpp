#include "batch/survival/regression.hpp"

#include <numeric>
#include <ranges>

#include "survival/cox/fitted.hpp"
#include "survival/cox/likelihood.hpp"
#include "survival/parametric/centring.hpp"
#include "survival/parametric/diagnosis.hpp"
#include "survival/parametric/fitter.hpp"

namespace raphson::batch {
namespace {

class Cox final : public Regression {
 public:
  Cox(const Specification& specification, Team& team)
      : Regression(specification, team), likelihood_(data_, team) {}

  Covariates& covariates() override { return data_.x; }
  Index active() const override { return data_.sets.steps; }

  void evaluate(Point& point, Order order) override { likelihood_.evaluate(point, order); }
  void describe(Scale& scale) const override { likelihood_.describe(scale); }
  Index coefficients() const override { return likelihood_.coefficients(); }

  Positions absorbed_strata() const override { return sample().rows.stratum; }
  // The information is that of events at the expected rate, as if the baseline hazard were known.
  void predictor_derivatives(const Vector& x, Vector& slopes, Vector& informations) override {
    const SurvivalRows& rows = sample().rows;
    Vector log_expected = Vector::Constant(rows.size(), -kInfinity);
    cox::log_expected(data_, rows, x, log_expected.data(), team_);
    slopes = informations = Vector::Zero(rows.size());
    for_each_row([&](std::int32_t /*place*/, std::int32_t row) {
      informations[row] = rows.weight(row) * std::exp(log_expected[row]);
      slopes[row] = (rows.event[row] ? rows.weight(row) : 0) - informations[row];
    });
  }

 private:
  void sort(const Sample& sample) override {
    data_.assign(sample.x, sample.rows, specification_.ties, team_);
  }
  bool sort_part(const Sample& whole, Positions rows) override {
    if (whole_.order.empty()) whole_.assign(whole.rows, whole.x.cols, team_);
    if (whole_.has_exits) return false;
    counts_.assign(whole.rows.size(), 0);
    std::int32_t most = 0;
    for (const std::int32_t row : rows) most = std::max(most, ++counts_[row]);
    if (most > 1 && specification_.ties != cox::Ties::efron) return false;
    data_.rows = whole.rows.size();
    data_.ties = specification_.ties;
    data_.sets.repeat(whole_, whole.rows, counts_, std::ssize(rows), whole.x.cols, team_);
    data_.x.assign(whole.x, data_.sets.order, data_.sets.steps, team_);
    return true;
  }
  Positions order() const override { return data_.sets.order; }
  Index sorted_events() const override { return data_.sets.events; }
  void fit_from_scratch() override { estimate_ = likelihood_.fit(options_, specification_.firth); }
  bool suits_short_cut() const override { return !specification_.firth; }
  Scores scores(const Vector& x) override { return likelihood_.scores(x); }

  cox::Data data_;
  cox::PartialLikelihood likelihood_;
  RiskSets whole_;
  std::vector<std::int32_t> counts_;
};

class Parametric final : public Regression {
 public:
  Parametric(const Specification& specification, Team& team)
      : Regression(specification, team), model_(data_.model(*specification.family)) {}

  Covariates& covariates() override { return data_.x; }
  Index active() const override { return data_.y.active(); }
  void uncentre(Vector& x) const override { parametric::uncentre(model_, x); }

  void evaluate(Point& point, Order order) override { objective_.evaluate(model_, point, order, team_); }
  Index coefficients() const override { return model_.coefficients(); }
  // The start is near the maximum, so its scale is the natural unit of log time.
  void describe(Scale& scale) const override {
    const Index k = model_.coefficients();
    scale.x.setOnes(model_.size());
    scale.x.segment(1, model_.cols()) = data_.x.coefficient_scale();
    if (model_.scales() > 0) scale.x.head(k) *= std::exp(near().segment(k, model_.scales()).mean());
    scale.value = data_.y.total_weight();
  }

  void predictor_derivatives(const Vector& x, Vector& slopes, Vector& informations) override {
    using namespace parametric;
    slopes = informations = Vector::Zero(sample().rows.size());
    terms_.set(model_, x);
    terms_.for_each({0, active()}, [&](const parametric::Run& /*run*/, Range block, const Terms& terms) {
      for (Index i = 0; i < block.size(); ++i) {
        slopes[order()[block.begin + i]] = terms.d(kEta)[i];
        informations[order()[block.begin + i]] = -terms.dd(kEta, kEta)[i];
      }
    });
  }

 private:
  void sort(const Sample& sample) override { data_.assign(sample.x, sample.rows, team_); }
  Positions order() const override { return data_.y.order(); }
  Index sorted_events() const override { return data_.y.events(); }
  void fit_from_scratch() override {
    estimate_ = fitter_.fit(model_, options_, team_);
    estimate_.loglik_start = fitter_.null().loglik;
  }
  Scores scores(const Vector& x) override {
    terms_.set(model_, x);
    return terms_.scores();
  }
  void centre(Vector& x) const override { parametric::centre(model_, x); }
  void uncentre(Matrix& cov) const override { parametric::uncentre(model_, cov); }
  void settle() override { parametric::settle_separation(model_, options_.ridge, estimate_, team_); }
  void confirm() override {
    diagnose(model_, /*spread=*/1, options_.ridge.size() > 0, estimate_);
    estimate_.loglik += data_.y.log_jacobian();
  }
  // With few events, a shape, several scales or truncation can give the likelihood several maxima.
  bool suits_short_cut() const override {
    const bool has_one_maximum =
        !model_.family->traits.has_shape && model_.scales() <= 1 && data_.y.log_entry().empty();
    return has_one_maximum || events() > std::max<Index>(200, 20 * size());
  }

  parametric::Data data_;
  parametric::Model model_;
  parametric::Fitter fitter_;
  parametric::NegativeLogLikelihood objective_;
  parametric::RowTerms terms_;
};

}  // namespace

std::unique_ptr<Regression> Regression::make(const Specification& specification, Team& team) {
  if (specification.family == nullptr) return std::make_unique<Cox>(specification, team);
  return std::make_unique<Parametric>(specification, team);
}

void Regression::assign(const Sample& sample) {
  view(sample, std::views::iota(Index{0}, sample.rows.size()));
  if (rows_ > 0) sort(sample);
}

void Regression::assign(const Sample& whole, Positions rows, Positions new_strata) {
  assign(subset_.assign(whole, rows, new_strata));
  origins_ = subset_.rows();
}

void Regression::resample(const Sample& whole, Positions rows) {
  sort_part(whole, rows) ? view(whole, rows) : assign(whole, rows);
}

template <class Rows>
void Regression::view(const Sample& sample, const Rows& rows) {
  sample_ = sample;
  origins_ = {};
  rows_ = std::ssize(rows);
  robust_ = specification_.robust == Robust::always;
  if (sample.rows.weights.empty()) return;
  for (const Index row : rows) {
    const double weight = sample.rows.weights[row];
    rows_ -= weight == 0;
    robust_ |= specification_.robust == Robust::if_fractional_weights && std::rint(weight) != weight;
  }
}

void Regression::find_origins(std::vector<std::int32_t>& origins) const {
  origins.assign(order().begin(), order().end());
  if (origins_.empty()) return;
  for (std::int32_t& row : origins) row = origins_[row];
}

Index Regression::size() const {
  const Index cols = rows_ > 0 ? coefficients() - specification_.intercepts() : sample_.x.cols;
  return specification_.parameters(cols, sample_.rows.strata);
}

const std::vector<Index>& Regression::places() {
  places_.resize(size());
  std::iota(places_.begin(), places_.end(), 0);
  if (specification_.family == nullptr || sample_.strata_origins.empty()) return places_;
  const Index first = coefficients();
  places_.back() = first + specification_.strata;  // a shape's, unless the scales overwrite it
  for (Index k = 0; k < sample_.rows.strata; ++k) places_[first + k] = first + sample_.strata_origins[k];
  return places_;
}

void Regression::localise(const Vector& whole, Vector& x) {
  x.resize(size());
  std::ranges::transform(places(), x.data(), [&](Index place) { return whole[place]; });
  if (rows_ > 0) centre(x);
}

void Regression::set_options() {
  const EstimationOptions& given = specification_.options;
  options_.method = given.method;
  options_.limits = given.limits;
  if (given.init.size() > 0) localise(given.init, options_.init);
  if (given.ridge.size() > 0) {
    options_.ridge.setZero(size());
    options_.ridge.head(coefficients()) = given.ridge.head(coefficients());
  }
}

Estimate& Regression::fit() {
  if (rows_ == 0) return estimate_ = Estimate::none(Outcome::no_data, size());
  set_options();
  fit_from_scratch();
  return estimate_;
}

Estimate& Regression::fit_near(const Vector& start, const std::vector<Index>& aliased, double tolerance) {
  // Under a low limit the single fit might not converge, and with few events it has outcomes of its own.
  constexpr int kPatience = 10;
  const bool limited = specification_.options.limits.max_iterations < 2 * kPatience;
  if (limited || events() <= size() || !suits_short_cut() || !start.allFinite()) return fit();
  set_options();
  options_.method = EstimationMethod::newton;
  options_.limits.max_iterations = kPatience;
  options_.limits.step_tolerance = std::max(options_.limits.step_tolerance, tolerance);
  options_.init.resize(0);
  start_ = &start;
  estimate_ = estimator_.fit(*this, options_);
  if (estimate_.outcome == Outcome::converged) confirm();
  const bool plain = estimate_.outcome == Outcome::converged && !estimate_.blurred();
  return plain && estimate_.aliased == aliased ? estimate_ : fit();
}

Estimate& Regression::fit_without(Index coefficient) {
  set_options();
  options_.held = {.indices = {coefficient}, .values = Vector::Zero(size()), .slopes = {}};
  fit_from_scratch();
  options_.held = {};
  return estimate_;
}

double Regression::dispersion(const Vector& x) {
  Vector slopes, informations;
  predictor_derivatives(x, slopes, informations);
  double squares = 0;
  for_each_row([&](std::int32_t /*place*/, std::int32_t row) {
    squares += slopes[row] / sample_.rows.weight(row) * slopes[row];
  });
  return squares / informations.sum();
}

Matrix Regression::score_products(const Vector& x) {
  return sandwich(Matrix::Identity(x.size(), x.size()), {}, scores(x), sample_.cluster, sample_.clusters,
                  team_);
}

void Regression::finish() {
  if (rows_ == 0) return;
  settle();
  if (robust_ && std::isfinite(estimate_.loglik)) {
    estimate_.cov = sandwich(estimate_.cov, options_.ridge, scores(estimate_.x), sample_.cluster,
                             sample_.clusters, team_);
  }
  uncentre(estimate_.x);
  uncentre(estimate_.cov);
}

}  // namespace raphson::batch
