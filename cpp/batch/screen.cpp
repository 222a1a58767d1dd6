#include "batch/screen.hpp"

#include <cmath>
#include <ranges>

#include "batch/design_effect.hpp"
#include "batch/score_tests.hpp"
#include "batch/tails.hpp"
#include "regression/centring.hpp"

namespace raphson::batch {
namespace {

// A model that leaves out its feature, as constant or collinear, is no success here.
void mark_unestimated(Estimate& estimate) {
  if (estimate.outcome == Outcome::converged) estimate.outcome = Outcome::singular;
}

// Tests features on one sample, which it sorts once.
class Tester {
 public:
  Tester(const Screen& screen, Team& team)
      : screen_(screen),
        own_(screen.specification.model->traits.intercepts + screen.sample.x.cols),
        robust_score_(screen.test == Test::score && screen.specification.robust != Robust::never),
        regression_(screen.specification, team) {}

  // Holds the null model between `assign` and `prepare`.
  Regression& regression() { return regression_; }

  void prepare(const Estimate& null, Index features) {
    null_ = null;
    null_supremum_ = supremum(null, own_);
    positions_.assign(null.x.size() + 1, -1);
    positions_[own_] = 0;
    if (regression_.rows() == 0) return;
    if (robust_score_ && is_fitted()) design_effect_.fit(regression_, null.x);
    regression_.find_origins(order_);
    std::swap(shared_, regression_.covariates());
    score_tests_.reset(shared_, features, screen_.specification.model->traits.intercepts);
    regression_.covariates().widen(shared_, 1);
  }

  // The sample's row behind each sorted row.
  Positions order() const { return order_; }

  // `columns` are the features from `first` on, whose rows it takes in this `order`. Returns how many are not
  // columns of usable numbers.
  Index load(const Table& columns, Positions order, Index first, Carriers* carriers) {
    first_ = first;
    if (regression_.rows() == 0) return 0;
    score_tests_.load(columns, order, regression_.active(), carriers);
    const auto unusable = [&](Index k) { return std::isnan(score_tests_.spread(k)); };
    return std::ranges::count_if(std::views::iota(Index{0}, columns.cols), unusable);
  }

  void evaluate() {
    if (is_fitted()) score_tests_.evaluate(regression_, null_, robust_score_);
  }

  // After `load`, if the null was only a guess: finds the null model's highest likelihood.
  void refit_null() {
    constexpr double kTolerance = 1e-4;
    start_ = null_.x;
    if (is_fitted() && !std::isnan(score_tests_.spread(0))) score_tests_.improve(start_);
    std::swap(shared_, regression_.covariates());
    null_supremum_ = supremum(regression_.fit_near(start_, null_.aliased, kTolerance), own_);
    std::swap(shared_, regression_.covariates());
  }

  // Tests a loaded feature, or returns false if it is not a column of usable numbers.
  bool test(Index feature) {
    const Index k = feature - first_;
    const bool has_rows = regression_.rows() > 0;
    if (has_rows && std::isnan(score_tests_.spread(k))) return false;
    if (!has_rows || (score_tests_.spread(k) == 0 && !is_penalised() && !std::isnan(null_.loglik))) {
      write_step(feature, kNaN, kNaN);
      write_test(feature, kNaN);
      return true;
    }
    score_ = is_fitted() ? score_tests_.score(k, null_, start_) : ScoreTests::Score();
    screen_.fits_features || std::isnan(score_.information) ? test_by_fit(feature) : test_by_step(feature);
    return true;
  }

 private:
  bool is_fitted() const { return regression_.events() > 0 && null_.x.allFinite(); }
  bool is_penalised() const { return screen_.specification.options.ridge.size() > 0; }

  void test_by_fit(Index feature) {
    score_tests_.copy(feature - first_, regression_.covariates());
    const Peak peak = fit_feature();
    screen_.report.write(feature, *estimate_, positions_, regression_);
    const Index at = feature * screen_.report.width;
    const double coefficient = screen_.report.params[at];
    if (std::isnan(coefficient)) return write_test(feature, kNaN);
    // Only its ridge determines a feature that the covariates explain, and its score is rounding.
    if (robust_score_ && is_penalised() && std::isnan(score_.information) && !std::isnan(score_.score))
      return write_test(feature, 0);
    if (robust_score_) return write_test(feature, score_.score / std::sqrt(robust_variance()));
    if (screen_.test == Test::wald)
      return write_test(feature, coefficient / std::sqrt(std::max(screen_.report.variances[at], 0.0)));
    const double z = std::copysign(std::sqrt(peak.ratio), coefficient);
    write_test(feature, z, screen_.saddlepoint ? saddlepoint_tail(peak, screen_.dispersion) : normal_tail(z));
  }

  void test_by_step(Index feature) {
    const double information = score_.information;
    if (robust_score_) score_tests_.copy(feature - first_, regression_.covariates());
    const double variance = robust_score_ ? robust_variance() : information;
    const double z = score_.score / std::sqrt(variance);
    write_step(feature, score_.score / information, variance / information / information);
    write_test(feature, z, robust_score_ || !screen_.saddlepoint ? normal_tail(z) : score_tail(feature, z));
  }

  // Fits the copied feature. The ratio is NaN unless both fits reached their highest likelihoods.
  Peak fit_feature() {
    // A model's own penalty is that of the model with the feature, even where its coefficient is zero.
    const bool own_null =
        screen_.specification.model->traits.penalised && screen_.test == Test::likelihood_ratio;
    const double loglik_null = own_null ? supremum(regression_.fit_without(own_), own_) : null_supremum_;
    const bool near = is_fitted() && null_.outcome == Outcome::converged;
    Estimate& estimate = near ? regression_.fit_near(start_, null_.aliased) : regression_.fit();
    const double gain = supremum(estimate, own_ + 1) - loglik_null;
    regression_.finish();
    if (std::ranges::binary_search(estimate.aliased, own_)) mark_unestimated(estimate);
    estimate_ = &estimate;
    const double ridge = is_penalised() ? screen_.specification.options.ridge[own_] : 0;
    const bool separated = std::ranges::count(estimate.infinite, own_) > 0;
    return {.ratio = gain < 0 ? 0 : 2 * gain,
            .coefficient = estimate.x[own_],
            .variance = separated ? kInfinity : estimate.cov(own_, own_),
            .null_variance = 1 / (score_.information + ridge)};
  }

  // The highest log-likelihood, less the ridge penalty of the leading coefficients.
  double supremum(const Estimate& estimate, Index coefficients) const {
    if (!estimate.has_supremum()) return kNaN;
    if (!is_penalised()) return estimate.loglik;
    const auto ridge = screen_.specification.options.ridge.head(coefficients);
    return estimate.loglik - ridge.dot(estimate.x.head(coefficients).cwiseAbs2()) / 2;
  }

  // The log-likelihood is the score's cumulant generating function, so the saddlepoint is at its maximum.
  Tail score_tail(Index feature, double z) {
    const double spread = std::sqrt(screen_.dispersion);
    if (is_nearly_normal(z, score_.score / score_.information * score_tests_.spread(feature - first_)))
      return normal_tail(z / spread);
    // If the likelihood is nearly quadratic as far as that step, the cubic through one value has its maximum.
    score_tests_.copy(feature - first_, regression_.covariates());
    point_.x = start_;
    regression_.evaluate(point_, Order::value);
    const double ratio = 2 * (score_tests_.value() - point_.value), excess = ratio / (z * z) - 1;
    if (std::abs(excess) < kSlightError)
      return normal_tail(std::sqrt(ratio + std::pow(1.5 * excess * z, 2)) / spread);
    return saddlepoint_tail(fit_feature(), screen_.dispersion);
  }

  // The variance of the copied feature's score under the null. The sandwich varies with the score itself, and
  // where it falls short of the expected variance, a third of it and two thirds of that cancel the skewness.
  double robust_variance() {
    score_tests_.write_adjustment(adjustment_);
    const double expected = score_.information * design_effect_.of(regression_.covariates(), adjustment_);
    return expected > score_.sandwich ? (score_.sandwich + 2 * expected) / 3 : score_.sandwich;
  }

  // Reports the null fit, with a feature that has not been fitted.
  void write_step(Index feature, double coefficient, double variance) {
    constexpr Index kPlaces[] = {0};
    step_.outcome = null_.outcome;
    if (std::isnan(coefficient)) mark_unestimated(step_);
    step_.x.setConstant(1, coefficient);
    step_.cov.setConstant(1, 1, variance);
    step_.loglik = std::isnan(coefficient) ? null_.loglik : kNaN;
    screen_.report.write(feature, step_, kPlaces, regression_);
  }

  void write_test(Index feature, double z) const { write_test(feature, z, normal_tail(z)); }
  void write_test(Index feature, double z, Tail tail) const { screen_.evidence.write(feature, z, tail); }

  const Screen& screen_;
  const Index own_;  // the feature's parameter
  const bool robust_score_;
  Regression regression_;
  Estimate null_, step_;
  double null_supremum_ = kNaN;
  const Estimate* estimate_ = nullptr;  // of the last feature fitted
  std::vector<std::int32_t> order_;
  std::vector<Index> positions_;
  Covariates shared_;
  ScoreTests score_tests_;
  DesignEffect design_effect_;
  Index first_ = 0;  // of the features that are loaded
  ScoreTests::Score score_;
  Vector start_, adjustment_;
  Point point_;
};

class ScreenWorker final : public Worker {
 public:
  ScreenWorker(const Screen& screen, Team& team)
      : screen_(screen), team_(team), whole_(screen, team), part_(screen, team), null_x_(screen.null.x) {
    Regression& regression = whole_.regression();
    regression.assign(screen.sample);
    if (regression.rows() > 0) {
      uncentre(regression.model(), null_x_);
      carriers_.prepare(regression);
    }
    whole_.prepare(screen.null, ScoreTests::capacity(screen.sample.x.cols));
    for (const std::int32_t row : whole_.order())
      order_.push_back(screen.features.rows.empty() ? row : screen.features.rows[row]);
  }

  void fit(Range features) override {
    carriers_.reset(features.size());
    Index unusable = whole_.load(screen_.features.columns(features), order_, features.begin, &carriers_);
    if (unusable > 0 && screen_.features.missing == Missing::mean)
      unusable = whole_.load(read(features), whole_.order(), features.begin, nullptr);
    if (unusable < features.size()) whole_.evaluate();
    for (Index feature = features.begin; feature < features.end; ++feature) {
      screen_.evidence.carriers[feature] = carriers_.rows(feature - features.begin);
      screen_.evidence.carrier_events[feature] = carriers_.events(feature - features.begin);
      if (!whole_.test(feature) && !test_where_present(feature)) throw UnusableFeature(feature);
    }
  }

 private:
  Table read(Range features) {
    const Index rows = screen_.sample.size();
    columns_.reset(rows * features.size());
    for (Index k = 0; k < features.size(); ++k)
      screen_.features.read(features.begin + k, screen_.sample, &columns_[k * rows]);
    return view_columns(columns_.data(), rows, features.size(), rows);
  }

  // A screen of one feature, on the rows where it is not missing.
  bool test_where_present(Index feature) {
    team_.poll();
    const Table column = read({feature, feature + 1});
    find_present();
    Regression& regression = part_.regression();
    regression.resample(screen_.sample, present_);
    regression.localise(null_x_, guess_.x);
    // Only the score test needs the null fit as more than a start, for which that of all the rows will do.
    const bool converged = screen_.null.outcome == Outcome::converged;
    const bool guessed = screen_.test != Test::score && converged && regression.rows() > 0;
    if (guessed) {
      guess_.aliased = screen_.null.aliased;
      part_.prepare(guess_, 1);
    } else {
      part_.prepare(converged ? regression.fit_near(guess_.x, screen_.null.aliased) : regression.fit(), 1);
    }
    if (part_.load(column, part_.order(), feature, nullptr) > 0) return false;
    part_.evaluate();
    if (guessed && screen_.test == Test::likelihood_ratio) part_.refit_null();
    return part_.test(feature);
  }

  void find_present() {
    present_.resize(screen_.sample.size());
    Index count = 0;
    for (std::int32_t row = 0; row < std::ssize(present_); ++row) {
      present_[count] = row;
      count += !std::isnan(columns_[row]);
    }
    present_.resize(count);
  }

  const Screen& screen_;
  Team& team_;
  Tester whole_, part_;
  Carriers carriers_;
  Vector null_x_;  // in the caller's parameters
  Estimate guess_;
  Buffer<double> columns_;
  std::vector<std::int32_t> order_;  // the features' row behind each sorted row
  std::vector<std::int32_t> present_;
};

}  // namespace

WorkerFactory fit_features(const Screen& screen) {
  return [&screen](Team& team) { return std::make_unique<ScreenWorker>(screen, team); };
}

}  // namespace raphson::batch
