// The folds of a cross-validated path. Each is the same X, with zero weights for the rows that it leaves out.
#pragma once

#include "batch/runner.hpp"
#include "regression/path/path.hpp"

namespace raphson::batch {

struct Folds {
  const path::Columns& x;
  const path::LossModel& model;
  const Sample& sample;
  const path::Options& options;  // with a given grid
  Positions codes;               // each row's fold
  Index first;                   // the fold of the batch's first fit

  // A point's score is the deviance that the fold's rows add to the others', or their concordance as a
  // ranking.
  const Sample* ranking;
  double (*concordance)(const Sample& rows, std::span<const double> risks, Team& team);
  int threads;  // for each fold

  double *scores, *residuals;  // a row for each fold
};

std::unique_ptr<Worker> fold_worker(const Folds& folds, Team& alone);

}  // namespace raphson::batch
