#pragma once

#include "regression/model.hpp"
#include "survival/varying/data.hpp"

namespace raphson::varying {

// Cox's model with coefficients that change with time. The terms' parameters follow the columns'.
class VaryingModel final : public Model {
 public:
  explicit VaryingModel(std::shared_ptr<const Settings> settings)
      : Model({.shared = std::ssize(settings->terms), .free_baselines = true}),
        settings_(std::move(settings)) {}

  std::unique_ptr<Model> blank() const override { return std::make_unique<VaryingModel>(settings_); }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override { return {data_.x, data_.order, data_.active(), std::ssize(data_.events)}; }

  const Settings& settings() const { return *settings_; }
  const Data& data() const { return data_; }

 private:
  void sort(const Sample& sample, Team& team) override;

  std::shared_ptr<const Settings> settings_;
  Data data_;
};

}  // namespace raphson::varying
