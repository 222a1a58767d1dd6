#pragma once

#include "regression/model.hpp"
#include "survival/cox/data.hpp"

namespace raphson::additive {

// It has a closed form, so it is solved as it takes its rows, and has no use for options. Its details are the
// `bread` of its covariance and the `centre` of the columns.
class LinYingModel final : public Model {
 public:
  LinYingModel() : Model({.free_baselines = true}) {}

  std::unique_ptr<Model> blank() const override { return std::make_unique<LinYingModel>(); }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override { return {data_.x, data_.sets.order, data_.sets.steps, events_}; }

 private:
  class Solved;

  void sort(const Sample& sample, Team& team) override;

  cox::Data data_;
  Index events_ = 0;
  Estimate estimate_;
  Matrix bread_;
};

}  // namespace raphson::additive
