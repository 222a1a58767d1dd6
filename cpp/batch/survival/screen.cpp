#include "batch/survival/screen.hpp"

#include <cmath>

#include "batch/survival/panel.hpp"

namespace raphson::batch {
namespace {

Table columns_of(const Table& table, Range cols) {
  Table part = table;
  part.data += cols.begin * table.col_stride;
  part.cols = cols.size();
  return part;
}

// A model that leaves out its feature, as constant or collinear, is no success here.
void mark_unestimated(Estimate& estimate) {
  if (estimate.outcome == Outcome::converged) estimate.outcome = Outcome::singular;
}

// Tests features on one sample, which it sorts once.
class Tester {
 public:
  Tester(const Screen& screen, Team& team)
      : screen_(screen),
        own_(screen.specification.intercepts() + screen.sample.x.cols),
        regression_(Regression::make(screen.specification, team)) {}

  // Holds the null model between `assign` and `prepare`.
  Regression& regression() { return *regression_; }

  void prepare(const Estimate& null, Index features) {
    null_ = null;
    places_.assign(null.x.size() + 1, -1);
    places_[own_] = 0;
    if (regression_->rows() == 0) return;
    regression_->find_origins(order_);
    if (!screen_.feature_rows.empty()) {
      for (std::int32_t& row : order_) row = screen_.feature_rows[row];
    }
    std::swap(shared_, regression_->covariates());
    panel_.reset(shared_, features, screen_.specification.intercepts());
    regression_->covariates().widen(shared_, 1);
  }

  // `columns` are the features from `first` on.
  void load(const Table& columns, Index first) {
    first_ = first;
    if (regression_->rows() == 0) return;
    panel_.load(columns, order_, regression_->active());
    if (is_fitted()) panel_.evaluate(*regression_, null_);
  }

  // Tests a loaded feature, or returns false if it is not a column of usable numbers.
  bool test(Index feature) {
    if (regression_->rows() == 0) return write_step(feature, {kNaN, kNaN});
    const Index k = feature - first_;
    if (std::isnan(panel_.spread(k))) return false;
    const bool penalised = screen_.specification.options.ridge.size() > 0;
    if (panel_.spread(k) == 0 && !penalised && !std::isnan(null_.loglik))
      return write_step(feature, {kNaN, kNaN});
    const Panel::Score score = is_fitted() ? panel_.score(k, null_, start_) : Panel::Score{kNaN, kNaN};
    if (screen_.test == Test::score && !std::isnan(score.variance)) return write_step(feature, score);

    panel_.copy(k, regression_->covariates());
    // Firth's penalty is that of the model with the feature, even where its coefficient is zero.
    const bool own_null = screen_.specification.firth && screen_.test == Test::likelihood_ratio;
    const double loglik_null = own_null ? regression_->fit_without(own_).loglik : null_.loglik;
    const bool near = is_fitted() && null_.outcome == Outcome::converged;
    Estimate& estimate = near ? regression_->fit_near(start_, null_.aliased) : regression_->fit();
    regression_->finish();
    estimate.loglik_start = loglik_null;
    if (std::ranges::binary_search(estimate.aliased, own_)) mark_unestimated(estimate);
    screen_.report.write(feature, estimate, places_, *regression_);
    return true;
  }

 private:
  bool is_fitted() const { return regression_->events() > 0 && null_.x.allFinite(); }

  // Reports the null fit, with a feature that has not been fitted.
  bool write_step(Index feature, Panel::Score score) {
    constexpr Index kPlaces[] = {0};
    step_.outcome = null_.outcome;
    if (std::isnan(score.variance)) mark_unestimated(step_);
    step_.x.setConstant(1, score.coefficient);
    step_.cov.setConstant(1, 1, score.variance);
    step_.loglik = std::isnan(score.variance) ? null_.loglik : kNaN;
    step_.loglik_start = null_.loglik;
    screen_.report.write(feature, step_, kPlaces, *regression_);
    return true;
  }

  const Screen& screen_;
  const Index own_;  // the feature's parameter
  std::unique_ptr<Regression> regression_;
  Estimate null_, step_;
  std::vector<std::int32_t> order_;  // the row of `features` behind each sorted row
  std::vector<Index> places_;
  Covariates shared_;
  Panel panel_;
  Index first_ = 0;  // in the panel
  Vector start_;
};

class ScreenWorker final : public Worker {
 public:
  ScreenWorker(const Screen& screen, Team& team)
      : screen_(screen), team_(team), whole_(screen, team), part_(screen, team), null_x_(screen.null.x) {
    Regression& regression = whole_.regression();
    regression.assign(screen.sample);
    if (regression.rows() > 0) regression.uncentre(null_x_);
    whole_.prepare(screen.null, Panel::capacity(screen.sample.x.cols));
  }

  void fit(Range features) override {
    whole_.load(columns_of(screen_.features, features), features.begin);
    for (Index feature = features.begin; feature < features.end; ++feature) {
      if (!whole_.test(feature) && !(screen_.drop_missing && test_where_present(feature)))
        throw UnusableFeature(feature);
    }
  }

 private:
  // A screen of one feature, on the rows where it is not missing.
  bool test_where_present(Index feature) {
    team_.poll();
    find_present(feature);
    Regression& regression = part_.regression();
    regression.resample(screen_.sample, present_);
    regression.localise(null_x_, guess_.x);
    // Wald's test needs the null fit only as a start, and that of all the rows will do.
    const bool converged = screen_.null.outcome == Outcome::converged;
    if (screen_.test == Test::wald && converged && regression.rows() > 0) {
      guess_.aliased = screen_.null.aliased;
      part_.prepare(guess_, 1);
    } else {
      part_.prepare(converged ? regression.fit_near(guess_.x, screen_.null.aliased) : regression.fit(), 1);
    }
    constexpr Index kCell = sizeof(double);
    const auto* cells = reinterpret_cast<const std::byte*>(column_.data());
    part_.load({cells, Table::Type::float64, column_.size(), 1, kCell, kCell}, feature);
    return part_.test(feature);
  }

  // It also copies the feature, whose cells may lie far apart.
  void find_present(Index feature) {
    const Positions origins = screen_.feature_rows;
    column_.reset(screen_.features.rows);
    screen_.features.visit([&](auto cells) {
      for (Index row = 0; row < column_.size(); ++row) column_[row] = cells(row, feature);
    });
    present_.resize(screen_.sample.rows.size());
    Index count = 0;
    for (std::int32_t row = 0; row < std::ssize(present_); ++row) {
      const double value = column_[origins.empty() ? row : origins[row]];
      if (std::isinf(value)) throw UnusableFeature(feature);
      present_[count] = row;
      count += !std::isnan(value);
    }
    present_.resize(count);
  }

  const Screen& screen_;
  Team& team_;
  Tester whole_, part_;
  Vector null_x_;  // in the caller's parameters
  Estimate guess_;
  Buffer<double> column_;
  std::vector<std::int32_t> present_;
};

}  // namespace

WorkerFactory fit_features(const Screen& screen) {
  return [&screen](Team& team) { return std::make_unique<ScreenWorker>(screen, team); };
}

}  // namespace raphson::batch
