// What follows from cumulative hazards, cell by cell. Equal cells give exactly equal results.
#pragma once

#include <span>

#include "linalg/types.hpp"

namespace raphson {

// out[i, j] = exp(eta[i] + logs[i * stride + j]). With a stride of zero, the rows share their `logs`.
void scale_hazards(std::span<const double> eta, const double* logs, Index stride, Index cols, double* out);

// Overwrites each H with exp(-H).
void to_survival(std::span<double> hazards);

// The function of survival in which an interval is symmetric.
enum class BandScale { log, log_log, plain };

// The interval of each cumulative hazard that reaches so far to either side, on the log scale of survival.
void hazard_band(std::span<const double> hazards, const double* halves, BandScale scale, double* lower,
                 double* upper);

enum class Residual { martingale, deviance, cox_snell };

// Overwrites the log of each row's expected number of events with its residual.
void to_residuals(Residual kind, const bool* event, std::span<double> logs);

}  // namespace raphson
