#include "survival/cox/firth.hpp"

#include "survival/cox/moments.hpp"

namespace raphson::cox {

FirthLikelihood::FirthLikelihood(Likelihood& plain, const Data& data, const Matrix& information,
                                 std::vector<Index> aliased, Team& team)
    : plain_(plain), aliased_(std::move(aliased)), team_(team) {
  factor(information);
  lower_ = cholesky_.lower();
  log_determinant_ = cholesky_.log_determinant();
  white_.rows = data.rows;
  white_.ties = data.ties;
  white_.sets = data.sets;
  white_.x.whiten(data.x, lower_, data.sets.steps);
}

void FirthLikelihood::evaluate(Point& point, Order /*order*/) {
  Point& white = white_point_;
  white.x = lower_.transpose().lazyProduct(point.x);
  white_likelihood_.evaluate(white, Order::hessian);
  if (!std::isfinite(white.value) || !factor(white.hessian)) {
    point.value = kInfinity;
    return;
  }
  cholesky_.invert(inverse_);
  const Vector gradient = log_information_gradient(white_, white.x, inverse_, team_) / -2;
  learn(white.x, gradient, white.hessian);
  white.gradient += gradient;
  white.hessian += curvature_;
  point.value = white.value - (cholesky_.log_determinant() + log_determinant_) / 2;
  point.gradient = lower_.lazyProduct(white.gradient);
  point.hessian = (lower_ * white.hessian * lower_.transpose()).eval().selfadjointView<Eigen::Lower>();
}

// Returns whether only the aliased columns were dropped.
bool FirthLikelihood::factor(const Matrix& information) {
  Vector shift = Vector::Zero(information.rows());  // a zero diagonal drops a column
  for (const Index j : aliased_) shift[j] = -information(j, j);
  cholesky_.factor(information, kPivotTolerance, shift);
  return cholesky_.dropped().size() <= aliased_.size();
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
