// Batches that fit one model to many samples: groups, outcomes or bootstrap replicates.
#pragma once

#include "batch/report.hpp"
#include "batch/resampling.hpp"
#include "batch/runner.hpp"

namespace raphson::batch {

// What they all have. It must outlive the workers.
struct Many {
  Specification specification;
  Sample sample;
  Report report;
};

struct Replicates {
  Resampling resampling;
  Index first = 0;    // the number of the batch's fit 0
  Estimate original;  // the fit of the whole sample, in the caller's parameters
};

// If the groups have no `order`, their bounds are those of consecutive rows.
WorkerFactory fit_groups(const Many& many, const Partition& groups);
// One outcome's rows follow another's. A NaN in y leaves that row out of that fit.
WorkerFactory fit_outcomes(const Many& many, const Response& outcomes);
WorkerFactory fit_replicates(const Many& many, const Replicates& replicates);

}  // namespace raphson::batch
