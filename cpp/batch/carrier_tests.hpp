// Score tests that read only each feature's carriers. They leave any doubtful feature to `fit_features`.
#pragma once

#include "batch/departures.hpp"
#include "batch/null_rows.hpp"
#include "batch/screen.hpp"

namespace raphson::batch {

// It must outlive the workers.
struct CarrierScreen {
  const NullRows& null;
  Features features;                       // whose rows are those of `null`
  const Departures* departures = nullptr;  // if they have been found, in place of the features' table
  bool saddlepoint = true;
  double dispersion = 1;
  Report report;
  Evidence evidence;
  // For each feature: whether it has been tested, its weighted mean, and the number of its missing rows.
  bool* tested = nullptr;
  double* means = nullptr;
  std::int32_t* missing = nullptr;
};

// The features that a worker takes at once share their passes over the rows.
WorkerFactory test_carriers(const CarrierScreen& screen);

}  // namespace raphson::batch
