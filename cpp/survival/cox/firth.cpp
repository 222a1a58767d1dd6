#include "survival/cox/firth.hpp"

#include "survival/cox/moments.hpp"

namespace raphson::cox {

void FirthLikelihood::evaluate(Point& point, Order /*order*/) {
  plain_.evaluate(point, Order::hessian);
  if (!std::isfinite(point.value)) return;
  Vector shift = Vector::Zero(point.x.size());  // a zero diagonal drops a column
  for (const Index j : aliased_) shift[j] = -point.hessian(j, j);
  cholesky_.factor(point.hessian, kPivotTolerance, shift);
  if (cholesky_.dropped().size() > aliased_.size()) {
    point.value = kInfinity;
    return;
  }
  cholesky_.invert(inverse_);
  const Vector gradient = log_information_gradient(data_, point.x, inverse_, team_) / -2;
  learn(point.x, gradient, point.hessian);
  point.value -= cholesky_.log_determinant() / 2;
  point.gradient += gradient;
  point.hessian += curvature_;
}

void FirthLikelihood::learn(const Vector& x, const Vector& gradient, const Matrix& information) {
  if (last_x_.size() == 0) {
    curvature_.setZero(x.size(), x.size());
  } else {
    const Vector step = x - last_x_;
    Vector miss = gradient - last_gradient_ - curvature_.lazyProduct(step);
    for (const Index j : aliased_) miss[j] = 0;
    // Lengths are measured by I, and so are free of units. A step under 1e-7 standard errors teaches only
    // rounding.
    const double along = miss.dot(step), step_squared = step.dot(information.lazyProduct(step));
    const double miss_squared = miss.dot(inverse_.lazyProduct(miss));
    if (step_squared > 1e-14 && along * along > 1e-4 * step_squared * miss_squared) {
      curvature_ += miss.lazyProduct(miss.transpose()) / along;
    }
    // What was learnt far away must not outweigh I here.
    Cholesky check;
    check.factor(information + 1.25 * curvature_, kPivotTolerance);
    const double size = inverse_.cwiseProduct(curvature_).sum();
    if (check.dropped().size() > aliased_.size() || size > 20.0 * static_cast<double>(x.size()))
      curvature_.setZero();
  }
  last_x_ = x;
  last_gradient_ = gradient;
}

}  // namespace raphson::cox
