#include "survival/parametric/flexible/model.hpp"

#include "survival/parametric/flexible/search.hpp"

namespace raphson::flexible {
namespace {

class FlexibleFitter final : public Model::Fitter {
 public:
  FlexibleFitter(const View& model, Team& team) : model_(model), team_(team) {}

  const Estimate& fit(const EstimationOptions& options) override {
    return search_.fit(model_, options, team_);
  }

  void evaluate(Point& point, Order order) override { objective_.evaluate(model_, point, order, team_); }
  Scores scores(const Vector& x) override { return objective_.scores(model_, x); }
  void predictor_derivatives(const Sample& /*sample*/, const Vector& x, Vector& slopes,
                             Vector& informations) override {
    objective_.predictor_derivatives(model_, x, slopes, informations);
  }

  // With few events, only a model of the hazard or a spline is sure to have one maximum.
  bool suits_warm_start() const override {
    const Structure& structure = *model_.structure;
    const Data& data = *model_.data;
    const bool has_one_maximum = structure.traits().form != Law::Form::location && !structure.has(kCure) &&
                                 data.background.empty() && data.responses.log_entry().empty();
    return has_one_maximum || data.responses.events() > std::max<Index>(200, 20 * model_.size());
  }
  void describe(const Vector& /*start*/, Scale& scale) const override { flexible::describe(model_, scale); }
  void confirm(const EstimationOptions& options, Estimate& estimate) const override {
    conclude(model_, options.ridge.size() > 0, estimate);
  }

 private:
  View model_;
  Team& team_;
  Search search_;
  NegativeLogLikelihood objective_;
};

}  // namespace

std::unique_ptr<Model::Fitter> FlexibleModel::fitter(Team& team) const {
  return std::make_unique<FlexibleFitter>(View{.structure = &structure_, .data = &data_}, team);
}

}  // namespace raphson::flexible
