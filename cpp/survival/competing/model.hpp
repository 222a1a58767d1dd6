#pragma once

#include "regression/model.hpp"
#include "survival/competing/data.hpp"

namespace raphson::competing {

// Fine and Gray's model of the subdistribution hazard. See Data::assign for what it reads of a sample.
class FineGrayModel final : public Model {
 public:
  // If `counted`, the sandwich takes a weight as a number of independent rows. For
  // `exact_censoring`, see Censoring::assign.
  FineGrayModel(bool counted, bool exact_censoring)
      : Model({.free_baselines = true}), counted(counted), exact_censoring_(exact_censoring) {}

  std::unique_ptr<Model> blank() const override {
    return std::make_unique<FineGrayModel>(counted, exact_censoring_);
  }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override { return {data_.x, data_.order, data_.active, data_.events}; }

  const Data& data() const { return data_; }

  const bool counted;

 private:
  void sort(const Sample& sample, Team& team) override { data_.assign(sample, exact_censoring_, team); }

  bool exact_censoring_;
  Data data_;
};

}  // namespace raphson::competing
