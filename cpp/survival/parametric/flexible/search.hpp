#pragma once

#include "regression/estimator.hpp"
#include "survival/parametric/flexible/likelihood.hpp"
#include "survival/parametric/flexible/starts.hpp"

namespace raphson::flexible {

// The changes in the parameters that matter.
void describe(const View& model, Scale& scale);

// Names the ways of lacking a maximum that the solver cannot recognise, and makes the log-likelihood that of
// the times.
void conclude(const View& model, bool penalised, Estimate& estimate);

// Runs the solver from the starts that a model needs. It holds its storage. Parameters are the model's own,
// centred ones.
class Search final : private Likelihood {
 public:
  // Fits the model without X, for loglik_start, and then with it. A NaN in options.init is chosen for the
  // caller. The result is valid until the next fit.
  const Estimate& fit(const View& model, const EstimationOptions& options, Team& team);

 private:
  void find_design(const View& model);
  void fit_null(const View& model);
  void search(const View& model, const EstimationOptions& options);
  bool search_from_sample(const View& model, const EstimationOptions& options);
  // Keeps the end in best_ if it is the likeliest so far.
  void solve(const View& model, const Vector& start, const EstimationOptions& options);

  // What the solver sees of model_. Any parameter can be aliased.
  void evaluate(Point& point, Order order) override { objective_.evaluate(model_, point, order, *team_); }
  void describe(Scale& scale) const override { flexible::describe(model_, scale); }
  void start(Vector& x) override { x = start_; }
  Index coefficients() const override { return model_.size(); }
  const Matrix* design() const override { return model_.with_x ? &design_.hessian : &null_design_; }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override;
  double reach(Index j) const override {
    return j > 0 && j <= model_.cols() ? model_.data->x.reach(j - 1) : 1;
  }

  View model_;
  Team* team_ = nullptr;
  NegativeLogLikelihood objective_;
  Estimator estimator_;
  Starts starts_;
  Estimate end_, best_, null_;
  Vector start_;
  Point design_;
  Matrix null_design_;
  Cholesky cholesky_;
};

}  // namespace raphson::flexible
