#include "survival/competing/model.hpp"

#include "survival/competing/likelihood.hpp"

namespace raphson::competing {
namespace {

class FineGrayFitter final : public Model::Fitter {
 public:
  FineGrayFitter(const FineGrayModel& model, Team& team) : model_(model), likelihood_(model.data(), team) {}

  const Estimate& fit(const EstimationOptions& options) override { return likelihood_.fit(options); }

  void evaluate(Point& point, Order order) override { likelihood_.evaluate(point, order); }
  Scores scores(const Vector& x) override { return likelihood_.scores(x, model_.counted); }
  void predictor_derivatives(const Sample& /*sample*/, const Vector& x, Vector& slopes,
                             Vector& informations) override {
    const Data& data = model_.data();
    const Risks& risks = likelihood_.risks(x);
    for (Index i = 0; i < data.active; ++i) {
      informations[data.order[i]] = risks.expected[i];
      slopes[data.order[i]] = risks.observed[i] - risks.expected[i];
    }
  }

  bool suits_warm_start() const override { return true; }
  void describe(const Vector& /*start*/, Scale& scale) const override { likelihood_.describe(scale); }

 private:
  const FineGrayModel& model_;
  SubdistributionLikelihood likelihood_;
};

}  // namespace

std::unique_ptr<Model::Fitter> FineGrayModel::fitter(Team& team) const {
  return std::make_unique<FineGrayFitter>(*this, team);
}

}  // namespace raphson::competing
