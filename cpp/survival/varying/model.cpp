#include "survival/varying/model.hpp"

#include <stdexcept>

#include "survival/sample.hpp"
#include "survival/varying/likelihood.hpp"

namespace raphson::varying {
namespace {

class VaryingFitter final : public Model::Fitter {
 public:
  VaryingFitter(const VaryingModel& model, Team& team) : likelihood_(model.settings(), model.data(), team) {}

  const Estimate& fit(const EstimationOptions& options) override { return likelihood_.fit(options); }
  void evaluate(Point& point, Order order) override { likelihood_.evaluate(point, order); }
  Scores scores(const Vector& x) override { return likelihood_.scores(x); }

 private:
  VaryingLikelihood likelihood_;
};

}  // namespace

std::unique_ptr<Model::Fitter> VaryingModel::fitter(Team& team) const {
  return std::make_unique<VaryingFitter>(*this, team);
}

void VaryingModel::sort(const Sample& sample, Team& team) {
  for (const Term& term : settings_->terms) {
    if (term.column >= sample.x.cols) throw std::invalid_argument("a varying term has no column");
  }
  data_.assign(*settings_, survival_rows(sample), team);
  data_.x.assign(sample.x, data_.order, data_.active(), team);
}

}  // namespace raphson::varying
