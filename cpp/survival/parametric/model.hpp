#pragma once

#include "regression/model.hpp"
#include "survival/parametric/view.hpp"

namespace raphson::parametric {

// Whether a row's event was seen, exactly or within bounds.
bool has_event(const Response& response, Index row);

// An accelerated failure time model. With a further column "upper", an event lies in (y, upper].
class AftModel final : public Model {
 public:
  explicit AftModel(const Family& family)
      : Model({.intercepts = 1, .per_stratum = family.traits.has_scale, .shared = family.traits.has_shape}),
        family_(family) {}

  std::unique_ptr<Model> blank() const override { return std::make_unique<AftModel>(family_); }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override { return {x_, y_.order(), y_.active(), events_}; }
  double response_centre() const override { return y_.centre(); }
  bool is_event(const Response& response, Index row) const override;
  const Responses& responses() const { return y_; }

 private:
  void sort(const Sample& sample, Team& team) override;

  const Family& family_;
  Responses y_;
  Covariates x_;
  Index events_ = 0;
};

}  // namespace raphson::parametric
