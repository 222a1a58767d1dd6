#pragma once

#include "regression/estimate.hpp"
#include "survival/cox/data.hpp"

namespace raphson::cox {

// Strong effects and skewed columns put the maximum many Newton steps from zero. This is the fit to a few of
// many rows, if that saves passes over them all, and otherwise empty.
Vector start_from_subsample(const Data& data, const EstimationOptions& options, Team& team);

}  // namespace raphson::cox
