#include "survival/parametric/model.hpp"

#include "survival/parametric/diagnosis.hpp"
#include "survival/parametric/search.hpp"
#include "survival/sample.hpp"

namespace raphson::parametric {
namespace {

class AftFitter final : public Model::Fitter {
 public:
  AftFitter(const View& model, Team& team) : model_(model), team_(team) {}

  const Estimate& fit(const EstimationOptions& options) override {
    return search_.fit(model_, options, team_);
  }

  void evaluate(Point& point, Order order) override { objective_.evaluate(model_, point, order, team_); }
  Scores scores(const Vector& x) override {
    terms_.set(model_, x);
    return terms_.scores();
  }
  void predictor_derivatives(const Sample& /*sample*/, const Vector& x, Vector& slopes,
                             Vector& informations) override {
    const Positions order = y().order();
    terms_.set(model_, x);
    terms_.for_each({0, y().active()}, [&](const Run& /*run*/, Range block, const Terms& terms) {
      for (Index i = 0; i < block.size(); ++i) {
        slopes[order[block.begin + i]] = terms.d(kEta)[i];
        informations[order[block.begin + i]] = -terms.dd(kEta, kEta)[i];
      }
    });
  }

  // With few events, a shape, several scales or truncation can give the likelihood several maxima.
  bool suits_warm_start() const override {
    const bool has_one_maximum =
        !model_.family->traits.has_shape && model_.scales() <= 1 && y().log_entry().empty();
    return has_one_maximum || y().events() > std::max<Index>(200, 20 * model_.size());
  }
  // The start is near the maximum, so its scale is the natural unit of log time.
  void describe(const Vector& start, Scale& scale) const override {
    const Index k = model_.coefficients();
    scale.x.setOnes(model_.size());
    scale.x.segment(1, model_.cols()) = model_.covariates->coefficient_scale();
    if (model_.scales() > 0) scale.x.head(k) *= std::exp(start.segment(k, model_.scales()).mean());
    scale.value = y().total_weight();
  }
  void confirm(const EstimationOptions& options, Estimate& estimate) const override {
    diagnose(model_, /*spread=*/1, options.ridge.size() > 0, estimate);
    estimate.loglik += y().log_jacobian();
  }

 private:
  const Responses& y() const { return *model_.responses; }

  View model_;
  Team& team_;
  Search search_;
  NegativeLogLikelihood objective_;
  RowTerms terms_;
};

}  // namespace

std::unique_ptr<Model::Fitter> AftModel::fitter(Team& team) const {
  return std::make_unique<AftFitter>(View{.family = &family_, .responses = &y_, .covariates = &x_}, team);
}

bool has_event(const Response& response, Index row) {
  const auto upper = response["upper"];
  return response.event[row] && (upper.empty() || upper[row] < kInfinity);
}

bool AftModel::is_event(const Response& response, Index row) const { return has_event(response, row); }

void AftModel::sort(const Sample& sample, Team& team) {
  y_.assign({survival_rows(sample), sample.response["upper"], family_.traits.axis}, team);
  x_.assign(sample.x, y_.order(), y_.active(), team, Storage::compact);
  events_ = y_.events();
}

}  // namespace raphson::parametric
