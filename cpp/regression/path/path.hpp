// The path of the elastic net: it minimises loss / sum(w) + lambda sum v (a sqrt(size) |b| + (1 - a) |b|^2 /
// 2) over blocks b of the scaled columns' coefficients, for each lambda of a falling grid.
//
// Lambdas are solved in batches. Extrapolated gradients pick the candidates for a batch, and among them the
// working set for each lambda. One pass over the other columns then checks the whole batch.
#pragma once

#include "regression/path/columns.hpp"
#include "regression/path/loss.hpp"

namespace raphson::path {

struct Options {
  double l1_ratio;
  std::span<const double> factors;  // for each group; an infinite one leaves it out
  Positions groups;                 // each column's, numbered from 0
  bool standardize;
  std::span<const double> lambdas;
  // If so, `lambdas` are multiples of the least at which all are zero, and the path ends when the fit stops
  // improving.
  bool relative;
  double tolerance;
};

// The solution at one lambda.
struct Point {
  double lambda;
  std::vector<std::int32_t> columns;  // those with a coefficient
  std::vector<double> coef;           // in their own units
  double intercept;
  double deviance;
  double residual;  // the largest violation of the optimality conditions, as a part of lambda
};

struct Path {
  std::vector<Point> points;
  double null_deviance = 0;
  Index evaluations = 0;
};

// If there is one, it sees each point with the predictors of all rows, whatever their weights, less `origin`.
using Observer = std::function<void(const Point&, const double* eta, double origin)>;

Path solve_path(const Columns& x, const LossModel& model, const Sample& sample, const Options& options,
                const Observer& observe, Team& team);

}  // namespace raphson::path
