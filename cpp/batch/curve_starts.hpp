// A better start for each of many curve fits.
#pragma once

#include "batch/curves.hpp"

namespace raphson::batch {

// The tables are those of `Candidates`, with a column for each fit.
struct StartSearches {
  Table candidates;
  Table limits;  // its rows are `reach`, `enough` and `most_calls`
  double* starts;
  std::int64_t* calls;
};

// Here NaN in `curves.y` alone masks a point.
std::unique_ptr<Worker> start_worker(const Curves& curves, const StartSearches& searches,
                                     std::unique_ptr<CurveSource> source);

}  // namespace raphson::batch
