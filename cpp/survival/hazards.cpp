#include "survival/hazards.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "linalg/rows.hpp"

namespace raphson {
namespace {

// out = exp(sign * values)
void exponentiate(const double* values, Index count, double sign, double* out) {
  const Index rest = count % Pack::kSize, whole = count - rest;
  for (Index i = 0; i < whole; i += Pack::kSize) exp(sign * Pack::load(values + i)).store(out + i);
  if (rest == 0) return;
  double last[Pack::kSize] = {};
  std::copy_n(values + whole, rest, last);
  exp(sign * Pack::load(last)).store(last);
  std::copy_n(last, rest, out + whole);
}

double deviance_residual(bool event, double expected, double log_expected) {
  // Halves of the deviance. Indexing avoids a branch on the event, which would often be mispredicted.
  const double halves[] = {expected, expected - 1 - log_expected};
  double half = halves[event];
  if (half < 1e-3 && event) half = std::expm1(log_expected) - log_expected;  // the terms cancel
  return std::copysign(std::sqrt(2 * half), event - expected);
}

}  // namespace

void scale_hazards(std::span<const double> eta, const double* logs, Index stride, Index cols, double* out) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  for (Index i = 0; i < std::ssize(eta); ++i) {
    // A predictor that has overflowed still leaves a hazard of zero at zero.
    const double finite = std::clamp(eta[i], -kLargest, kLargest);
    for (Index j = 0; j < cols; ++j) out[i * cols + j] = finite + logs[i * stride + j];
  }
  exponentiate(out, std::ssize(eta) * cols, 1, out);
}

void to_survival(std::span<double> hazards) {
  exponentiate(hazards.data(), std::ssize(hazards), -1, hazards.data());
}

void hazard_band(std::span<const double> hazards, const double* halves, BandScale scale, double* lower,
                 double* upper) {
  for (Index i = 0; i < std::ssize(hazards); ++i) {
    const double hazard = hazards[i], half = halves[i];
    double low = hazard - half, high = hazard + half;
    if (half == 0 || (std::isinf(hazard) && std::isinf(half))) {
      low = high = hazard;
    } else if (scale == BandScale::log_log) {
      const double factor = std::exp(half / hazard);
      low = hazard / factor;
      high = hazard * factor;
    } else if (scale == BandScale::plain) {
      low = hazard - std::log1p(half);
      high = hazard - std::log1p(-std::min(half, 1.0));
    }
    lower[i] = std::max(low, 0.0);
    upper[i] = high;
  }
}

void to_residuals(Residual kind, const bool* event, std::span<double> logs) {
  if (kind == Residual::cox_snell) return exponentiate(logs.data(), std::ssize(logs), 1, logs.data());
  for_each_block({0, std::ssize(logs)}, [&](Range block) {
    double expected[kBlockRows];
    exponentiate(&logs[block.begin], block.size(), 1, expected);
    for (Index i = block.begin, k = 0; i < block.end; ++i, ++k) {
      logs[i] = kind == Residual::deviance ? deviance_residual(event[i], expected[k], logs[i])
                                           : event[i] - expected[k];
    }
  });
}

}  // namespace raphson
