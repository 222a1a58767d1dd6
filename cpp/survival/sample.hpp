#pragma once

#include "regression/sample.hpp"
#include "survival/rows.hpp"

namespace raphson {

// A survival model's y is the time, and a further column may hold the entry.
inline SurvivalRows survival_rows(const Sample& sample) {
  return {.time = sample.response.y,
          .event = sample.response.event,
          .entry = sample.response["entry"],
          .weights = sample.weights,
          .offset = sample.offset,
          .stratum = sample.stratum,
          .strata = sample.strata};
}

}  // namespace raphson
