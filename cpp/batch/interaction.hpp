// A screen of each feature's product with a treatment, beside both main effects.
#pragma once

#include "batch/screen.hpp"

namespace raphson::batch {

// The screen's specification is that of the covariates, the feature and then the product. Its covariates must
// span the `treatment`, which has a value for each row of the sample.
WorkerFactory fit_interactions(const Screen& screen, std::span<const double> treatment);

}  // namespace raphson::batch
