#pragma once

#include "regression/glm/data.hpp"
#include "regression/model.hpp"

namespace raphson::glm {

// A generalized linear model. Any dispersion is its last parameter.
class GlmModel final : public Model {
 public:
  GlmModel(const Family& family, bool firth)
      : Model({.intercepts = 1, .shared = family.traits.dispersion != Dispersion::none, .penalised = firth}),
        data_(family) {}

  std::unique_ptr<Model> blank() const override {
    return std::make_unique<GlmModel>(data_.family, traits.penalised);
  }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override {
    return {data_.x, {data_.order.begin(), data_.order.end()}, data_.active, data_.events};
  }
  double response_centre() const override { return data_.centre; }
  bool is_event(const Response& response, Index row) const override {
    return data_.family.traits.support == Support::real || response.y[row] > 0;
  }
  const Data& data() const { return data_; }

 private:
  void sort(const Sample& sample, Team& team) override { data_.assign(sample, team); }

  Data data_;
};

}  // namespace raphson::glm
