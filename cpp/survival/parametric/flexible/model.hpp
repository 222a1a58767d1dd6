#pragma once

#include "survival/parametric/flexible/data.hpp"
#include "survival/parametric/model.hpp"

namespace raphson::flexible {

// A parametric survival model of any Structure. Its further columns may be "entry", "upper" and "background",
// and are its covariates.
class FlexibleModel final : public Model {
 public:
  explicit FlexibleModel(const Structure& structure)
      : Model({.intercepts = 1, .shared = structure.own() - 1}), structure_(structure) {}

  std::unique_ptr<Model> blank() const override { return std::make_unique<FlexibleModel>(structure_); }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override {
    return {data_.x, data_.responses.order(), data_.responses.active(), data_.responses.events()};
  }
  double response_centre() const override { return data_.responses.centre() - data_.shift(); }
  std::span<const Shift> shifts() const override { return structure_.shifts; }
  bool is_event(const Response& response, Index row) const override {
    return parametric::has_event(response, row);
  }

  const Structure& structure() const { return structure_; }

 private:
  void sort(const Sample& sample, Team& team) override { data_.assign(structure_, sample, team); }

  const Structure structure_;
  Data data_;
};

}  // namespace raphson::flexible
