#pragma once

#include <span>

#include "regression/estimate.hpp"

namespace raphson {

// Whether a fit failed, or is blurred, among values so extreme that its own outcome cannot be trusted: in a
// column, the weights or the offsets. Those two may be empty, and the weights' signs are ignored.
bool failed_among_extremes(const Estimate& estimate, const Likelihood& likelihood,
                           std::span<const double> weights, std::span<const double> offsets = {});

}  // namespace raphson
