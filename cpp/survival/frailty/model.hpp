#pragma once

#include "regression/model.hpp"
#include "survival/frailty/marginal.hpp"
#include "survival/parametric/family.hpp"

namespace raphson::frailty {

// A shared frailty model, whose last parameter is theta. With `fixed_theta` that stays at its start. Its
// details are `loglik_independent`, `frailties` and `origin`.
class FrailtyModel : public Model {
 public:
  std::unique_ptr<Fitter> fitter(Team& team) const final;
  Sorted sorted() const final { return {x_, order_, active_, events_}; }

 protected:
  FrailtyModel(const Traits& traits, bool fixed_theta) : Model(traits), fixed_theta_(fixed_theta) {}

  const bool fixed_theta_;
  SurvivalRows rows_;
  Clusters clusters_{};

 private:
  class Solver;

  void sort(const Sample& sample, Team& team) final;
  virtual Fit solve(const Design& x, const EstimationOptions& options, Team& team) const = 0;

  Covariates x_;
  std::vector<std::int32_t> order_;
  Index active_ = 0, events_ = 0;
  Buffer<double> time_, entry_, weights_, offset_;
  Buffer<bool> event_;
  Buffer<std::int32_t> stratum_, cluster_;
};

// With Cox's baseline.
class SemiparametricModel final : public FrailtyModel {
 public:
  explicit SemiparametricModel(bool fixed_theta)
      : FrailtyModel({.shared = 1, .free_baselines = true, .models_clusters = true}, fixed_theta) {}

  std::unique_ptr<Model> blank() const override {
    return std::make_unique<SemiparametricModel>(fixed_theta_);
  }

 private:
  Fit solve(const Design& x, const EstimationOptions& options, Team& team) const override;
};

// Its mu is that of the row `origin`, where it keeps its digits.
class ParametricModel final : public FrailtyModel {
 public:
  ParametricModel(const parametric::Family& family, bool truncated, bool fixed_theta)
      : FrailtyModel({.per_stratum = 1 + family.traits.has_scale, .shared = 1, .models_clusters = true},
                     fixed_theta),
        family_(family),
        truncated_(truncated) {}

  std::unique_ptr<Model> blank() const override {
    return std::make_unique<ParametricModel>(family_, truncated_, fixed_theta_);
  }

 private:
  Fit solve(const Design& x, const EstimationOptions& options, Team& team) const override;

  const parametric::Family& family_;
  bool truncated_;
};

// Moves each stratum's mu, in the parameters and their covariance, from `origin` to zero.
void move_to_zero(const Vector& origin, Index strata, Vector& x, Matrix& cov);

}  // namespace raphson::frailty
