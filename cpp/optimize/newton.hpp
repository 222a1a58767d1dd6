#pragma once

#include "linalg/cholesky.hpp"
#include "linalg/lu.hpp"
#include "linalg/spectrum.hpp"
#include "optimize/descent.hpp"

namespace raphson {

// A Cholesky pivot below this fraction of its diagonal is rounding error.
inline constexpr double kPivotTolerance = 64 * kEpsilon;

// Sets `sizes` to |diag H|, the measure by which damping and scaling are free of units. An entry near zero
// is raised, so that it cannot give an infinite step.
void curvature_sizes(const Point& point, const Scale& scale, Vector& sizes);

// The fall in the objective that the quadratic model at `point` predicts for `step`.
double quadratic_fall(const Point& point, const Vector& step);

// What replaces a Hessian that is not positive definite.
enum class Mending {
  shift,  // H + gamma |diag H|, for a gamma that makes it so
  gill_murray_wright,
  schnabel_eskow,
  eigenvalues,  // each replaced by its magnitude
  none,         // H itself, by LU
};

// The Newton-Raphson step, -H^-1 g.
class NewtonDirection final : public Direction {
 public:
  // With `lu`, H is solved as it is, and mended only if that step does not lead downhill.
  explicit NewtonDirection(Mending mending = Mending::shift, bool lu = false)
      : mending_(mending), use_lu_(lu) {}

  Order order() const override { return Order::hessian; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;

  // Of the matrix behind the last step, under the default mending.
  Cholesky& factorisation() { return cholesky_; }

 private:
  void solve(const Point& point, const Scale& scale, Proposal& proposal);
  bool solve_unmended(const Point& point, Vector& step);
  void solve_mended(const Point& point, const Scale& scale, Vector& step);

  Mending mending_;
  bool use_lu_;
  Face face_;
  Cholesky cholesky_;
  Lu lu_;
  Spectrum spectrum_;
  Vector sizes_, shift_;
};

}  // namespace raphson
