#pragma once

#include "regression/path/loss.hpp"
#include "survival/cox/data.hpp"

namespace raphson::cox {

// The partial likelihood in the linear predictor, with Efron's or Breslow's ties.
path::LossModel loss_model(Ties ties);

}  // namespace raphson::cox
