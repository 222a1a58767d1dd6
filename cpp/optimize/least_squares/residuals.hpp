// A model for a dense least-squares problem.
#pragma once

#include "linalg/column_block.hpp"
#include "optimize/box.hpp"

namespace raphson {

// How a model without derivatives of its own is to take differences.
struct Differencing {
  bool central = false;
  double precision = kEpsilon;  // the relative rounding error in the model's values
  double magnitude = 0;         // their typical size, or zero before it is known
  double relative_step = 0;     // the caller's own, or zero
  Vector lengths;               // for each parameter, a change over which the model is smooth
};

// One value for each row, read a block at a time. Observations turns the values into residuals.
//
// The model has two points: the trial point, and the one where it was last linearised.
class Residuals {
 public:
  virtual ~Residuals() = default;

  virtual Index rows() const = 0;

  // Sets the trial point.
  virtual void move_to(const Vector& x) = 0;

  // The values of up to ColumnBlock::kRows rows at the trial point. There is room for whole Packs.
  virtual void values(Range rows, double* out) = 0;

  // Linearises the model at the trial point, which is `x`. It may correct the lengths.
  virtual void linearise(const Vector& x, Differencing& how) = 0;

  // There, writes the derivatives by each parameter in the block's first columns and the values in its last.
  virtual void derivatives(Range rows, ColumnBlock& out) = 0;

  // Asks that the linearisation outlast moves of the trial point, whatever they overwrite.
  virtual void keep() {}

  // Whether derivatives add so little to the cost of values that each trial point should get them.
  virtual bool fused() const { return false; }

  // Whether the derivatives are differences.
  virtual bool differenced() const { return false; }

  // The relative rounding error in the values, asked once, when the trial point `x` is the start.
  virtual double precision(const Vector& /*x*/) { return kEpsilon; }
};

}  // namespace raphson
