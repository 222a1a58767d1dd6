// One compiled log-likelihood, maximised from each of many starts.
#pragma once

#include <cstdint>
#include <span>

#include "batch/runner.hpp"
#include "optimize/minimize.hpp"
#include "tape/tape.hpp"

namespace raphson::batch {

struct Likelihoods {
  const tape::Tape& tape;  // with its Hessian
  std::span<const Table> inputs;
  Index rows;
  std::span<const double> weights;       // empty for ones
  const double *starts, *lower, *upper;  // one start's after another's. The bounds may be null
  MinimizeOptions options;
};

// One entry for each start.
struct Maxima {
  std::int8_t* outcome;
  std::int32_t* iterations;
  double *loglik, *params, *hessian;
  bool *unidentified, *kink;
};

// `team` shares the rows.
std::unique_ptr<Worker> likelihood_worker(const Likelihoods& job, const Maxima& maxima, Team& team);

}  // namespace raphson::batch
