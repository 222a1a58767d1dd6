#include "regression/glm/model.hpp"

#include "regression/expansion.hpp"
#include "regression/glm/search.hpp"

namespace raphson::glm {
namespace {

// Its derivatives take the dispersion as known, and the information as expected, as the covariance does.
class GlmFitter final : public Model::Fitter {
 public:
  GlmFitter(const Data& data, bool firth, Team& team)
      : data_(data), firth_(firth), likelihood_(data, team), search_(likelihood_, firth) {}

  const Estimate& fit(const EstimationOptions& options) override {
    const Estimate& estimate = search_.fit(options);
    dispersion_variance_ = estimate.cov.diagonal().tail<1>()[0];
    return estimate;
  }

  void evaluate(Point& point, Order order) override {
    const double scale = fix_dispersion(point.x);
    likelihood_.evaluate(point, order);
    if (kind() == Dispersion::none) return;
    point.value /= scale;
    point.gradient /= scale;
    if (order < Order::hessian) return;
    point.hessian /= scale;
    point.hessian.diagonal().tail<1>()[0] = dispersion_variance_ > 0 ? 1 / dispersion_variance_ : 1;
  }

  Scores scores(const Vector& x) override { return likelihood_.scores(x, x.size(), fix_dispersion(x)); }

  void predictor_derivatives(const Sample& /*sample*/, const Vector& x, Vector& slopes,
                             Vector& informations) override {
    const double scale = fix_dispersion(x);
    likelihood_.for_each(x, [&](Index /*chunk*/, Range block, const Observations& rows) {
      Terms terms, information;
      data_.family.log_likelihood(rows, terms);
      data_.family.information(rows, information);
      for (Index i = 0; i < rows.count; ++i) {
        slopes[data_.order[block.begin + i]] = terms.parts[Terms::kSlope][i] / scale;
        informations[data_.order[block.begin + i]] = information.parts[Terms::kValue][i] / scale;
      }
    });
  }

  void expand(const Sample& sample, const Vector& x, Expansion& expansion) override {
    const Family::Traits& traits = data_.family.traits;
    if (!traits.canonical || traits.support == Support::positive) return;
    const double scale = fix_dispersion(x);
    expansion.family = &data_.family;
    expansion.rows.assign(sample.size(), {});
    likelihood_.for_each(x, [&](Index /*chunk*/, Range block, const Observations& rows) {
      for (Index i = 0; i < rows.count; ++i) {
        const double weight = rows.weights != nullptr ? rows.weights[i] : 1;
        expansion.rows[data_.order[block.begin + i]] = {rows.y[i], rows.eta[i], weight / scale};
      }
    });
  }

  bool suits_warm_start() const override {
    return data_.family.traits.canonical && kind() == Dispersion::none && !firth_;
  }
  void describe(const Vector& /*start*/, Scale& scale) const override {
    likelihood_.form = {};
    likelihood_.describe(scale);
  }
  void confirm(const EstimationOptions& /*options*/, Estimate& estimate) const override {
    estimate.loglik = data_.loglik(estimate.loglik);
  }

 private:
  Dispersion kind() const { return data_.family.traits.dispersion; }

  // At its value in x. Returns the scale.
  double fix_dispersion(const Vector& x) {
    const double last = x[x.size() - 1];
    likelihood_.form = {.expected = true, .shape = kind() == Dispersion::shape ? last : 0};
    return kind() == Dispersion::scale ? last : 1;
  }

  const Data& data_;
  bool firth_;
  mutable GlmLikelihood likelihood_;
  Search search_;
  double dispersion_variance_ = 1;  // in the last fit
};

}  // namespace

std::unique_ptr<Model::Fitter> GlmModel::fitter(Team& team) const {
  return std::make_unique<GlmFitter>(data_, traits.penalised, team);
}

}  // namespace raphson::glm
