#pragma once

#include "regression/path/loss.hpp"

namespace raphson::competing {

// Fine and Gray's likelihood, for a penalised path. A fold estimates the censoring curve from its own rows.
path::LossModel fine_gray_loss();

}  // namespace raphson::competing
