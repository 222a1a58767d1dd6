#include "survival/competing/loss.hpp"

#include "survival/competing/sums.hpp"

namespace raphson::competing {
namespace {

class SubdistributionLoss final : public path::Loss {
 public:
  explicit SubdistributionLoss(const Sample& sample) {
    Team alone;
    data_.assign(sample, false, alone);
  }

  double evaluate(const double* eta, double* gradient) override {
    const double loglik = risks_.find(data_, sorted(eta).data(), nullptr);
    values_ = risks_.expected - risks_.observed;
    write(gradient);
    return -loglik;
  }

  void set_hessian(const double* eta) override { risks_.find(data_, sorted(eta).data(), nullptr); }

  // Each row's expected events times v, less the sum of r h times the mean of v over the sets that it is in.
  void multiply(const double* v, double* out) override {
    weighted_ = risks_.risks.cwiseProduct(sorted(v));
    risks_.add_up_rows(data_, weighted_, means_);
    means_.array() *= risks_.hazards.array() / risks_.totals.array();
    risks_.add_up_times(data_, means_, weighted_);
    values_ = risks_.expected.cwiseProduct(values_) - weighted_;
    write(out);
  }

  // Each time's events take all of its risk.
  double saturated() const override {
    const auto counts = Eigen::ArrayXd::Map(data_.counts.data(), data_.size());
    return (counts * counts.log()).sum();
  }

 private:
  const Vector& sorted(const double* values) {
    values_.resize(data_.active);
    for (Index i = 0; i < data_.active; ++i) values_[i] = values[data_.order[i]];
    return values_;
  }

  void write(double* out) const {
    for (Index i = 0; i < data_.rows; ++i) out[data_.order[i]] = i < data_.active ? values_[i] : 0;
  }

  Data data_;
  Risks risks_;
  Vector values_, weighted_, means_;
};

}  // namespace

path::LossModel fine_gray_loss() {
  return {.loss = [](const Sample& sample) { return std::make_unique<SubdistributionLoss>(sample); }};
}

}  // namespace raphson::competing
