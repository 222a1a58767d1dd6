// How a model's parameters make up its law's predictors.
#pragma once

#include <vector>

#include "regression/model.hpp"
#include "survival/parametric/flexible/law.hpp"

namespace raphson::flexible {

inline constexpr Index kNone = -1;

// What one parameter multiplies: the product of any function of time, any covariate and any stratum's
// indicator. A function of time adds to the first predictor, and its slope to the second.
struct Column {
  bool is_constant() const { return basis == kNone && covariate == kNone; }
  bool varies() const { return basis != kNone && covariate != kNone; }

  Predictor predictor = kEta;
  Index basis = kNone, covariate = kNone, stratum = kNone;
  bool logarithmic = false;  // the parameter is the logarithm of the coefficient
  double known = kNaN;       // the value of a parameter that is not estimated
};

// A model's parameters are the intercept, the coefficients of X, and then its other "own" parameters.
struct Structure {
  const Law::Traits& traits() const { return law->traits; }
  Index own() const { return std::ssize(columns) - known; }
  // That of a column's parameter, in a model whose X has `cols` columns.
  static Index position(Index column, Index cols) { return column == 0 ? 0 : cols + column; }
  bool has(Predictor predictor) const {
    return std::ranges::count(columns, predictor, &Column::predictor) > 0;
  }

  // Given what was taken from each covariate.
  void find_shifts(std::span<const double> centres);

  // The number of functions of time.
  Index bases() const;
  // Writes each function of time at `count` values of y, and its slope unless `slopes` is null. Those of
  // one function follow those of the last after kBlockRows places.
  void tabulate_bases(const double* y, Index count, double* values, double* slopes) const;

  const Law* law = nullptr;
  std::vector<double> knots;    // a spline's, with both ends; or the cuts between steps
  std::vector<Column> columns;  // the intercept's, those of the other parameters, then the known ones
  Index known = 0;
  Index covariates = 0;  // besides X. They come centred
  std::vector<Model::Shift> shifts;
};

}  // namespace raphson::flexible
