// One fit for each of many features, beside the same covariates.
#pragma once

#include <exception>

#include "batch/runner.hpp"
#include "batch/survival/report.hpp"

namespace raphson::batch {

enum class Test { wald, likelihood_ratio, score };

// It must outlive the workers.
struct Screen {
  Specification specification;  // of a model with the covariates and then one feature
  Sample sample;                // its x holds the covariates
  Estimate null;                // the sample's fit, in the model's own parameters
  Table features;
  Positions feature_rows;  // where each row of the sample is in `features`; empty if they are the same
  Test test = Test::wald;
  bool drop_missing = false;
  Report report;  // of the feature's coefficient alone
};

// A feature with an infinite value, a missing one that may not be dropped, or units that would overflow.
struct UnusableFeature : std::exception {
  explicit UnusableFeature(Index column) : column(column) {}

  Index column;
};

// The workers take at most Panel::capacity features at a time, and throw UnusableFeature.
WorkerFactory fit_features(const Screen& screen);

}  // namespace raphson::batch
