#include "regression/penalty_curvature.hpp"

#include "optimize/newton.hpp"

namespace raphson {

bool factor_without(Cholesky& cholesky, const Matrix& information, const std::vector<Index>& aliased,
                    const Vector& ridge) {
  Vector shift = ridge.size() > 0 ? ridge : Vector::Zero(information.rows());
  for (const Index j : aliased) shift[j] = -information(j, j);  // a zero diagonal drops a column
  cholesky.factor(information, kPivotTolerance, shift);
  return cholesky.dropped().size() <= aliased.size();
}

const Matrix& PenaltyCurvature::learn(const Vector& x, const Vector& gradient, const Matrix& information,
                                      const Matrix& inverse, const std::vector<Index>& aliased) {
  if (last_x_.size() == 0) {
    curvature_.setZero(x.size(), x.size());
  } else {
    const Vector step = x - last_x_;
    Vector miss = gradient - last_gradient_ - curvature_.lazyProduct(step);
    for (const Index j : aliased) miss[j] = 0;
    // Lengths are measured by I, and so are free of units. A step under 1e-7 standard errors teaches only
    // rounding.
    const double along = miss.dot(step), step_squared = step.dot(information.lazyProduct(step));
    const double miss_squared = miss.dot(inverse.lazyProduct(miss));
    if (step_squared > 1e-14 && along * along > 1e-4 * step_squared * miss_squared) {
      curvature_ += miss.lazyProduct(miss.transpose()) / along;
    }
    // What was learnt far away must not outweigh I here. Nearby, the penalty may truly all but cancel it.
    Cholesky check;
    check.factor(information + (step_squared < 1e-2 ? 1.001 : 1.25) * curvature_, kPivotTolerance);
    const double size = inverse.cwiseProduct(curvature_).sum();
    if (check.dropped().size() > aliased.size() || size > 20.0 * static_cast<double>(x.size()))
      curvature_.setZero();
  }
  last_x_ = x;
  last_gradient_ = gradient;
  return curvature_;
}

}  // namespace raphson
