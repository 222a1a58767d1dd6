#include "survival/additive/model.hpp"

#include "survival/additive/lin_ying.hpp"
#include "survival/sample.hpp"

namespace raphson::additive {

class LinYingModel::Solved final : public Fitter {
 public:
  explicit Solved(const LinYingModel& model) : model_(model) {}

  const Estimate& fit(const EstimationOptions& /*options*/) override { return model_.estimate_; }
  std::vector<Detail> details() const override {
    return {{"bread", model_.bread_}, {"centre", model_.data_.x.centre()}};
  }

 private:
  const LinYingModel& model_;
};

std::unique_ptr<Model::Fitter> LinYingModel::fitter(Team& /*team*/) const {
  return std::make_unique<Solved>(*this);
}

void LinYingModel::sort(const Sample& sample, Team& team) {
  const SurvivalRows rows = survival_rows(sample);
  events_ = 0;
  for (Index row = 0; row < rows.size(); ++row) events_ += rows.event[row] & (rows.weight(row) > 0);
  estimate_ = LinYing(sample.x, rows, false, data_, team).fit(bread_);
  const Matrix cov = bread_ * estimate_.cov * bread_;
  estimate_.cov = (cov + cov.transpose()) / 2;
  if (estimate_.outcome == Outcome::converged && !estimate_.x.allFinite())
    estimate_ = Estimate::none(Outcome::non_finite, sample.x.cols);
}

}  // namespace raphson::additive
