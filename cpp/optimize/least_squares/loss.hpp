// From a model's values to the cost, and to the rows of the linear problem that stands for it.
#pragma once

#include "linalg/buffer.hpp"
#include "optimize/function.hpp"
#include "parallel/team.hpp"

namespace raphson {

// With r = weight (value - observed) and z = (r / scale)^2, a row costs scale^2 rho(z) / 2.
enum class Loss {
  linear,   // rho = z
  huber,    // z up to 1, then 2 sqrt(z) - 1
  soft_l1,  // 2 sqrt(1 + z) - 2
  cauchy,   // log(1 + z)
  arctan,   // atan(z)
  poisson,  // not of that form: half the deviance of the observed count, times weight^2
  custom,   // the caller's rho
};

class CustomLoss;

// What the model's values are compared with. The caller keeps the arrays alive.
struct Observations {
  bool robust() const { return loss != Loss::linear && loss != Loss::poisson; }

  const double* observed = nullptr;  // null for zeros
  const double* weights = nullptr;   // 1 / sigma, or null for ones. Zero masks a row, even if it holds NaN
  Loss loss = Loss::linear;
  double scale = 1;
  CustomLoss* custom = nullptr;
};

// A function from z for all the rows to three rows: rho, rho' and rho''. Its results are kept for `weigh`:
// one table for the cost alone, and one for the working residuals.
class CustomLoss {
 public:
  CustomLoss(Function& function, Index rows) : function_(function), values_(rows), tables_(3 * rows, 2) {}

  // Where the model's values go, before they are tabulated.
  double* values() { return values_.data(); }
  void tabulate(const Observations& data, bool cost_alone);
  const double* table(bool cost_alone) const { return &tables_(0, cost_alone ? 0 : 1); }
  Index rows() const { return values_.size(); }

 private:
  Function& function_;
  Buffer<double> values_;
  Matrix tables_;
};

struct RowSums {
  double cost = 0;
  double level = 0;  // of (root value)^2, which sets the size of rounding errors
};

// Replaces `values`, which belong to `rows`, by working residuals e, and fills `roots`. With A = diag(roots)
// J, the cost's gradient is A' e and its Gauss-Newton Hessian A' A. Both arrays are padded with zeros to
// whole Packs.
//
// A robust loss has little or negative curvature at an outlier. It is raised to `caution` times rho': one
// gives iteratively reweighted least squares, which is safe, and nearly zero Newton's method, which is quick.
// NaN asks for the cost alone, and may leave `roots` unset.
RowSums weigh(const Observations& data, Range rows, double caution, double* values, double* roots);

}  // namespace raphson
