#pragma once

#include <functional>

#include "survival/cox/data.hpp"

namespace raphson::cox {

// The risk set of one event time, as the Sweep or the Tree found it.
struct RiskSet {
  Range events;            // their steps
  double log_total;        // of the risks
  double others_fraction;  // of that total, without the events
  // The risk-weighted means of x with and without the events, or null if they were not asked for.
  const double *mean, *others_mean;
};

// Calls with one `part`, in [0, chunks), come in a fixed order, from one thread.
using RiskSetSink = std::function<void(Index part, const RiskSet& set)>;

}  // namespace raphson::cox
