// The terms of a block of rows: censoring, cure and a background hazard, for any law.
#pragma once

#include <array>

#include "linalg/buffer.hpp"
#include "survival/parametric/flexible/structure.hpp"

namespace raphson::flexible {

// At most kBlockRows rows of one stratum. Each array may be read up to a whole number of Packs.
struct Subjects {
  Index count = 0, stratum = 0;
  const double* eta = nullptr;         // without the model's own parameters
  const double* covariates = nullptr;  // one after another, `stride` apart
  Index stride = 0;
  const double* own = nullptr;  // the parameter of each column
};

// A workspace. Each formula fills `terms` with a logarithm, and `cells` with what the chain rule needs.
class Block {
 public:
  // The derivative of a predictor in a column's parameter, for each row.
  struct Cell {
    Index column;
    Predictor predictor;
    const double* values;
  };

  explicit Block(const Structure& structure);

  void survival(const Subjects& rows, const double* y);
  // Its size, if a spline makes it negative. Returns the rates that have its sign, or null if it is positive.
  const double* hazard(const Subjects& rows, const double* y);
  // `background` is null, or the hazard of other causes, whose survival is left out as a constant.
  void density(const Subjects& rows, const double* y, const double* background);
  // The chance of an event in (lower, y]. `lower` is null for the origin, and `background` null or the
  // cumulative hazard of other causes in between.
  void interval(const Subjects& rows, const double* lower, const double* y, const double* background);
  // Not a logarithm: terms whose information is singular only where the columns are collinear.
  void stand_in(const Subjects& rows, const double* y);

  // Multiplies the terms by `sign` and any weights, and makes them zero past the last row.
  void weigh(Index count, const double* weights, double sign);

  // In the order of their columns.
  std::span<const Cell> cells() const { return cells_; }
  // Those that have cells.
  std::span<const Predictor> predictors() const { return {live_.data(), live_count_}; }
  // Whether the terms can have a curvature between two of those. The log of a slope is a term of its own.
  bool couples(Predictor a, Predictor b) const {
    return !slope_is_apart_ || (a == kSecond) == (b == kSecond);
  }

  Jets terms;

 private:
  // What the functions of time give the second predictor.
  enum class Second { nothing, slope, lower };

  void predict(const Subjects& rows, const double* y, Second second, const double* lower = nullptr);
  void add(const Subjects& rows, Index j, Predictor predictor, const double* values);
  Instants instants(Index count, const double* y, Predictor first = kFirst) const;

  const Structure& structure_;
  const bool has_cure_;
  bool slope_is_apart_ = false;
  std::vector<Cell> cells_;
  std::array<Predictor, kPredictors> live_{};
  std::size_t live_count_ = 0;
  Buffer<double> values_, seconds_, products_;
  double* spare_ = nullptr;  // in products_
  alignas(64) double predictors_[kPredictors][kBlockRows];
  Jets others_;
};

}  // namespace raphson::flexible
