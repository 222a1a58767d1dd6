#include "batch/curves.hpp"

#include <algorithm>

#include "optimize/least_squares/least_squares.hpp"
#include "tape/curve.hpp"

namespace raphson::batch {
namespace {

bool varies(const Table& table) { return table.col_stride != 0; }

void read(const Table& table, Index fit, Vector& out) {
  out.resize(table.rows);
  if (table.data != nullptr) tape::read_column(table, fit, {0, table.rows}, out.data());
}

class CompiledSource final : public CurveSource {
 public:
  CompiledSource(const tape::Tape& tape, const Curves& curves, Team& alone)
      : curves_(curves), curve_(tape, alone), own_x_(std::ranges::any_of(curves.x, varies)) {
    if (!own_x_) curve_.read(curves.x, 0, curves.y.rows);
  }

  Residuals& select(Index fit, const Box& /*box*/) override {
    if (own_x_) curve_.read(curves_.x, fit, curves_.y.rows);
    return curve_;
  }

 private:
  const Curves& curves_;
  tape::Curve curve_;
  bool own_x_;
};

class CurveWorker final : public Worker {
 public:
  CurveWorker(const Curves& curves, const CurveResults& results, std::unique_ptr<CurveSource> source)
      : curves_(curves), results_(results), source_(std::move(source)) {
    shared_weights_.setOnes(curves.y.rows);
    shared_plain_ = !weigh(0, false, shared_weights_);
  }

  void fit(Range fits) override {
    const Index n = curves_.start.rows;
    for (Index fit = fits.begin; fit < fits.end; ++fit) {
      results_.iterations[fit] = results_.freedom[fit] = 0;
      results_.verified[fit] = false;
      results_.chi2[fit] = kNaN;
      std::fill_n(results_.params + fit * n, n, kNaN);
      std::fill_n(results_.cov + fit * n * n, n * n, kNaN);
      results_.outcome[fit] = static_cast<std::int8_t>(solve(fit));
    }
  }

 private:
  // Gives no weight to the points where `values` is NaN. Returns whether there were any.
  static bool mask(const Vector& values, Vector& weights) {
    if (all_finite(values.data(), values.size())) return false;
    for (Index i = 0; i < values.size(); ++i) weights[i] = std::isnan(values[i]) ? 0 : weights[i];
    return true;
  }

  // Applies those of sigma and the predictors that are the fit's `own`, or else the shared ones. Returns
  // whether the weights may have changed.
  bool weigh(Index fit, bool own, Vector& weights) {
    bool changed = curves_.sigma.data != nullptr && varies(curves_.sigma) == own;
    if (changed) {
      read(curves_.sigma, fit, column_);
      weights.array() /= column_.array();
      mask(column_, weights);
    }
    for (const Table& x : curves_.x) {
      if (varies(x) != own) continue;
      read(x, fit, column_);
      changed |= mask(column_, weights);
    }
    return changed;
  }

  Outcome solve(Index fit) {
    read(curves_.y, fit, y_);
    read(curves_.start, fit, start_);
    read(curves_.lower, fit, box_.lower);
    read(curves_.upper, fit, box_.upper);
    weights_ = shared_weights_;
    bool plain = !weigh(fit, true, weights_) && shared_plain_;
    plain &= !mask(y_, weights_);
    const Index n = start_.size(), points = plain ? y_.size() : (weights_.array() != 0).count();
    if (points == 0) return Outcome::no_data;
    if (points < n - (box_.lower.array() == box_.upper.array()).count()) return Outcome::singular;
    if (!all_finite(start_.data(), n)) return Outcome::non_finite;

    squares_.reset(source_->select(fit, box_), n, curves_.linear_solver);
    squares_.data = {y_.data(), plain ? nullptr : weights_.data(), curves_.loss, curves_.loss_scale};
    const Outcome outcome = solver_.solve(squares_, box_, start_, curves_.options);
    results_.iterations[fit] = solver_.iterations();
    results_.verified[fit] = solver_.verified();
    if (std::isfinite(solver_.cost())) report(fit, points);
    return outcome;
  }

  void report(Index fit, Index points) {
    squares_.find_uncertainty(solver_.centre(), box_, uncertainty_);
    const Index n = start_.size(), freedom = points - uncertainty_.rank;
    const double chi2 = 2 * solver_.cost();
    const double reduced = freedom > 0 ? chi2 / static_cast<double>(freedom) : kInfinity;
    uncertainty_.covariance(curves_.absolute_sigma ? 1 : reduced, cov_);
    results_.freedom[fit] = static_cast<std::int32_t>(freedom);
    results_.chi2[fit] = chi2;
    std::copy_n(solver_.x().data(), n, results_.params + fit * n);
    std::copy_n(cov_.data(), n * n, results_.cov + fit * n * n);
  }

  const Curves& curves_;
  CurveResults results_;
  std::unique_ptr<CurveSource> source_;
  Vector y_, start_, column_, weights_, shared_weights_;
  bool shared_plain_ = true;  // those weights are ones
  Box box_;
  DenseSquares squares_;
  LeastSquares solver_;
  Uncertainty uncertainty_;
  Matrix cov_;
};

}  // namespace

std::unique_ptr<CurveSource> compiled_source(const tape::Tape& tape, const Curves& curves, Team& alone) {
  return std::make_unique<CompiledSource>(tape, curves, alone);
}

std::unique_ptr<Worker> curve_worker(const Curves& curves, const CurveResults& results,
                                     std::unique_ptr<CurveSource> source) {
  return std::make_unique<CurveWorker>(curves, results, std::move(source));
}

}  // namespace raphson::batch
