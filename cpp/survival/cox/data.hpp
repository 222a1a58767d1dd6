#pragma once

#include "linalg/covariates.hpp"
#include "survival/risk_sets.hpp"

namespace raphson::cox {

enum class Ties { efron, breslow, exact };

// All that the partial likelihood depends on. Row i of `x` belongs to step i of `sets`.
struct Data {
  void assign(const Design& covariates, const SurvivalRows& survival, Ties method, Team& team,
              Storage storage = Storage::dense) {
    rows = survival.size();
    ties = method;
    sets.assign(survival, covariates.cols, team);
    x.assign(covariates, sets.order, sets.steps, team, storage);
  }

  bool has_exact_ties() const { return ties == Ties::exact && sets.tied_runs > 0; }

  Index rows = 0;
  Ties ties = Ties::efron;
  RiskSets sets;
  Covariates x;
};

}  // namespace raphson::cox
