#include "survival/cox/model.hpp"

#include "survival/cox/expansion.hpp"
#include "survival/cox/fitted.hpp"
#include "survival/cox/likelihood.hpp"
#include "survival/sample.hpp"

namespace raphson::cox {
namespace {

class CoxFitter final : public Model::Fitter {
 public:
  CoxFitter(const Data& data, bool firth, Team& team)
      : data_(data), firth_(firth), team_(team), likelihood_(data, team) {}

  const Estimate& fit(const EstimationOptions& options) override { return likelihood_.fit(options, firth_); }

  void evaluate(Point& point, Order order) override { likelihood_.evaluate(point, order); }
  Scores scores(const Vector& x) override { return likelihood_.scores(x); }
  // The information is that of events at the expected rate, as if the baseline hazard were known.
  void predictor_derivatives(const Sample& sample, const Vector& x, Vector& slopes,
                             Vector& informations) override {
    const SurvivalRows rows = survival_rows(sample);
    Vector logs = Vector::Constant(rows.size(), -kInfinity);
    log_expected(data_, rows, x, logs.data(), team_);
    for (const std::int32_t row : data_.sets.order) {
      if (rows.weight(row) == 0) continue;
      informations[row] = rows.weight(row) * std::exp(logs[row]);
      slopes[row] = (rows.event[row] ? rows.weight(row) : 0) - informations[row];
    }
  }
  void expand(const Sample& sample, const Vector& x, Expansion& expansion) override {
    expansion = cox::expand(data_, survival_rows(sample), x, team_);
  }

  bool suits_warm_start() const override { return !firth_; }
  void describe(const Vector& /*start*/, Scale& scale) const override { likelihood_.describe(scale); }

 private:
  const Data& data_;
  bool firth_;
  Team& team_;
  PartialLikelihood likelihood_;
};

}  // namespace

std::unique_ptr<Model::Fitter> CoxModel::fitter(Team& team) const {
  return std::make_unique<CoxFitter>(data_, traits.penalised, team);
}

void CoxModel::sort(const Sample& sample, Team& team) {
  data_.assign(sample.x, survival_rows(sample), data_.ties, team, storage());
}

bool CoxModel::repeat(const Sample& whole, Positions rows, Team& team) {
  const SurvivalRows all = survival_rows(whole);
  if (whole_.order.empty()) whole_.assign(all, whole.x.cols, team);
  if (whole_.has_exits) return false;
  counts_.assign(all.size(), 0);
  std::int32_t most = 0;
  for (const std::int32_t row : rows) most = std::max(most, ++counts_[row]);
  if (most > 1 && data_.ties != Ties::efron) return false;
  data_.rows = all.size();
  data_.sets.repeat(whole_, all, counts_, std::ssize(rows), whole.x.cols, team);
  data_.x.assign(whole.x, data_.sets.order, data_.sets.steps, team, storage());
  return true;
}

}  // namespace raphson::cox
