// One curve fitted to each of many series.
#pragma once

#include <cstdint>
#include <vector>

#include "batch/runner.hpp"
#include "linalg/table.hpp"
#include "optimize/least_squares/dense.hpp"
#include "tape/tape.hpp"

namespace raphson::batch {

// Each table has a column for each fit, or a column stride of zero if the fits share it.
struct Curves {
  Table y, start;
  Table sigma, lower, upper;  // without data if there are none
  std::vector<Table> x;       // NaN in any of these masks a point, as in y and sigma
  LeastSquaresOptions options;
  LinearSolver linear_solver = LinearSolver::automatic;
  Loss loss = Loss::linear;
  double loss_scale = 1;
  bool absolute_sigma = false;
};

// One entry for each fit. A fit that failed has its last point, or NaN if it could not begin.
struct CurveResults {
  std::int8_t* outcome;
  std::int32_t *iterations, *freedom;
  double *chi2, *params, *cov;
  bool* verified;
};

// One thread's model.
class CurveSource {
 public:
  virtual ~CurveSource() = default;

  // The model on the predictors of this fit, valid until the next call.
  virtual Residuals& select(Index fit, const Box& box) = 0;
};

std::unique_ptr<CurveSource> compiled_source(const tape::Tape& tape, const Curves& curves, Team& alone);

std::unique_ptr<Worker> curve_worker(const Curves& curves, const CurveResults& results,
                                     std::unique_ptr<CurveSource> source);

}  // namespace raphson::batch
