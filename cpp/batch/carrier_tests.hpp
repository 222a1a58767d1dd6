// Score tests that read only each feature's carriers. They leave any doubtful feature to `fit_features`.
#pragma once

#include "batch/null_rows.hpp"
#include "batch/screen.hpp"

namespace raphson::batch {

// It must outlive the workers.
struct CarrierScreen {
  const NullRows& null;
  Features features;  // with a row for each of the sample's
  double missing_code = kNaN;
  bool saddlepoint = true;
  double dispersion = 1;
  Report report;
  Evidence evidence;
  // For each feature: whether it has been tested, its weighted mean, and the number of its missing rows.
  bool* tested = nullptr;
  double* means = nullptr;
  std::int32_t* missing = nullptr;
};

// The features that share one pass over the rows.
Index carrier_grain(const Table& features);

WorkerFactory test_carriers(const CarrierScreen& screen);

}  // namespace raphson::batch
