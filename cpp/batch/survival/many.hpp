// Batches that fit one model to many samples: groups, outcomes or bootstrap replicates.
#pragma once

#include "batch/runner.hpp"
#include "batch/survival/report.hpp"
#include "batch/survival/resampling.hpp"

namespace raphson::batch {

// What they all have. It must outlive the workers.
struct Many {
  Specification specification;
  Sample sample;
  Report report;
};

// Each outcome's columns, one outcome after another. A NaN in `time` leaves that row out of that fit.
struct Outcomes {
  std::span<const double> time, entry, upper;
  std::span<const bool> event;
};

struct Replicates {
  Resampling resampling;
  Index first = 0;    // the number of the batch's fit 0
  Estimate original;  // the fit of the whole sample, in the caller's parameters
};

// If the groups have no `order`, their bounds are those of consecutive rows.
WorkerFactory fit_groups(const Many& many, const Partition& groups);
WorkerFactory fit_outcomes(const Many& many, const Outcomes& outcomes);
WorkerFactory fit_replicates(const Many& many, const Replicates& replicates);

}  // namespace raphson::batch
