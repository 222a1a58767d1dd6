#pragma once

#include "batch/regression.hpp"

namespace raphson::batch {

// The caller's arrays of results, with an entry for each fit.
struct Report {
  // Parameter j of the estimate goes to slot positions[j], or nowhere if that is negative. They are marked as
  // in a single fit: NaN if aliased, with an infinite variance under separation. Other slots are NaN.
  void write(Index fit, const Estimate& estimate, std::span<const Index> positions,
             const Regression& regression) const;

  Index width = 0;
  double *params = nullptr, *variances = nullptr;  // `width` for each fit
  double* cov = nullptr;                           // width x width for each; null if not wanted
  double *loglik = nullptr, *loglik_null = nullptr;
  std::int32_t *rows = nullptr, *events = nullptr, *iterations = nullptr;
  std::int8_t* outcome = nullptr;
};

}  // namespace raphson::batch
