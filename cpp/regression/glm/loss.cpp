#include "regression/glm/loss.hpp"

#include <cmath>

#include "regression/glm/data.hpp"

namespace raphson::glm {
namespace {

class FamilyLoss final : public path::Loss {
 public:
  FamilyLoss(const Family& family, double shape, const Sample& sample)
      : data_(family), shape_(shape), rows_(sample.size()) {
    Team alone;
    data_.assign(sample, alone);
    for (Index i = 0; i < data_.active; ++i)
      saturated_ -= (data_.weights.empty() ? 1 : data_.weights[i]) * highest_term(data_.y[i]);
  }

  double evaluate(const double* eta, double* gradient) override {
    return tabulate(eta, Terms::kSlope, gradient);
  }

  void set_hessian(const double* eta) override {
    curvatures_.resize(rows_);
    tabulate(eta, Terms::kCurvature, curvatures_.data());
    curvatures_ = curvatures_.array().isFinite().select(curvatures_, 0);
  }

  void multiply(const double* v, double* out) override {
    Vector::Map(out, rows_) = curvatures_.cwiseProduct(Vector::Map(v, rows_));
  }

  double saturated() const override { return saturated_; }
  double origin() const override { return data_.centre + data_.start.eta; }

 private:
  // The family's term where the mean is y. With a scale, the terms are already measured from there.
  double highest_term(double y) const {
    const auto entropy = [](double p) { return p > 0 && p != 1 ? p * std::log(p) : 0; };
    if (data_.family.traits.support == Support::proportions) return entropy(y) + entropy(1 - y);
    if (data_.family.traits.support != Support::counts) return 0;
    return entropy(y) - (shape_ > 0 ? (y + 1 / shape_) * std::log1p(shape_ * y) : y);
  }

  // Writes one part of minus each row's term, and returns the loss.
  double tabulate(const double* eta, Terms::Part part, double* out) const {
    const std::int32_t* order = data_.order.data();
    for (Index i = data_.active; i < rows_; ++i) out[order[i]] = 0;
    double sum = 0;
    alignas(64) double own[kBlockRows] = {};
    Terms terms;
    for_each_block({0, data_.active}, [&](Range block) {
      const Index first = block.begin, count = block.size();
      const double start = data_.start.eta;
      for (Index i = 0; i < count; ++i) own[i] = eta[order[first + i]] + start;
      if (!data_.offset.empty()) Vector::Map(own, count) += Vector::Map(&data_.offset[first], count);
      const double* weights = data_.weights.empty() ? nullptr : &data_.weights[first];
      data_.family.log_likelihood({count, &data_.y[first], own, weights, shape_}, terms);
      sum -= Vector::Map(terms.parts[Terms::kValue], count).sum();
      for (Index i = 0; i < count; ++i) out[order[first + i]] = -terms.parts[part][i];
    });
    return sum;
  }

  Data data_;
  double shape_, saturated_ = 0;
  Index rows_;
  Vector curvatures_;
};

}  // namespace

path::LossModel loss_model(const Family& family, double shape) {
  return {
      [&family, shape](const Sample& sample) { return std::make_unique<FamilyLoss>(family, shape, sample); },
      true};
}

}  // namespace raphson::glm
