#pragma once

#include "regression/model.hpp"
#include "survival/cox/data.hpp"

namespace raphson::cox {

class CoxModel final : public Model {
 public:
  CoxModel(Ties ties, bool firth) : Model({.free_baselines = true, .penalised = firth}) { data_.ties = ties; }

  std::unique_ptr<Model> blank() const override {
    return std::make_unique<CoxModel>(data_.ties, traits.penalised);
  }
  std::unique_ptr<Fitter> fitter(Team& team) const override;
  Sorted sorted() const override { return {data_.x, data_.sets.order, data_.sets.steps, data_.sets.events}; }

  const Data& data() const { return data_; }

 private:
  // Exact ties work on whole rows.
  Storage storage() const {
    if (data_.ties == Ties::exact) return Storage::dense;
    return traits.penalised ? Storage::eagerly_compact : Storage::compact;
  }
  void sort(const Sample& sample, Team& team) override;
  bool repeat(const Sample& whole, Positions rows, Team& team) override;

  Data data_;
  RiskSets whole_;
  std::vector<std::int32_t> counts_;
};

}  // namespace raphson::cox
