// At a fixed baseline, a Cox model's rows are Poisson counts. The baseline couples them: with S the sum of
// risk times v over a risk set and T that over its tied events, v' C v sums w (S - f T)^2 / (S0 - f T0)^2
// over the events, where f is the fraction of the tie that Efron removes.
#pragma once

#include "regression/expansion.hpp"
#include "survival/cox/data.hpp"

namespace raphson::cox {

// `rows` are those of `data`. Exact ties have no expansion.
Expansion expand(const Data& data, const SurvivalRows& rows, const Vector& beta, Team& team);

}  // namespace raphson::cox
