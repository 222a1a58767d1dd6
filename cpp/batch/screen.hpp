// One fit for each of many features, beside the same covariates.
#pragma once

#include "batch/features.hpp"
#include "batch/report.hpp"
#include "batch/runner.hpp"
#include "batch/tails.hpp"

namespace raphson::batch {

enum class Test { wald, likelihood_ratio, score };

// The caller's arrays for what a screen adds to each fit's report.
struct Evidence {
  void write(Index feature, double statistic, Tail tail) const {
    z[feature] = statistic;
    p[feature] = tail.p;
    log10_p[feature] = tail.log10_p;
  }

  double *z = nullptr, *p = nullptr, *log10_p = nullptr;
  std::int32_t *carriers = nullptr, *carrier_events = nullptr;
};

// It must outlive the workers.
struct Screen {
  Specification specification;  // of a model with the covariates and then one feature
  Sample sample;                // its x holds the covariates
  Estimate null;                // the sample's fit, in the model's own parameters
  Features features;
  Test test = Test::wald;
  bool fits_features = true;  // if not, the score test reports one Newton step
  bool saddlepoint = true;    // if not, every p-value is a normal tail
  double dispersion = 1;      // how many times its model's variance the score has
  Report report;              // of the feature's coefficient alone
  Evidence evidence;
};

// The workers take at most ScoreTests::capacity features at a time, and throw UnusableFeature.
WorkerFactory fit_features(const Screen& screen);

}  // namespace raphson::batch
