#pragma once

#include "regression/glm/family.hpp"
#include "regression/path/loss.hpp"

namespace raphson::glm {

// A family's likelihood in the linear predictor, at a scale of 1 or at a given `shape`.
path::LossModel loss_model(const Family& family, double shape);

}  // namespace raphson::glm
