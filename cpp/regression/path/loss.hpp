// All that a penalised path needs of a model: its likelihood as a function of the rows' linear predictors.
#pragma once

#include <functional>
#include <memory>

#include "regression/sample.hpp"

namespace raphson::path {

// One thread's workspace for minus the weighted log-likelihood of a sample, which must be convex. Vectors
// have an element for each of the sample's rows, in its order. Rows of zero weight, such as those of a
// held-out fold, get zeros whatever their predictors are. The loss adds any offsets itself.
class Loss {
 public:
  virtual ~Loss() = default;

  // The value and its `gradient` in eta. Outside the model's domain the value is not finite.
  virtual double evaluate(const double* eta, double* gradient) = 0;
  // Fixes the point of the Hessian, until the next call of either function.
  virtual void set_hessian(const double* eta) = 0;
  // out = H v
  virtual void multiply(const double* v, double* out) = 0;

  // The least value that any predictors approach. The deviance is twice the excess over it.
  virtual double saturated() const = 0;
  // A constant that it adds to eta, so that zero is a good start for the intercept.
  virtual double origin() const { return 0; }
};

// A model's settings. The sample has no columns, and outlives the loss.
struct LossModel {
  std::function<std::unique_ptr<Loss>(const Sample&)> loss;
  bool intercept = false;  // if not, a constant in eta must cancel
};

}  // namespace raphson::path
