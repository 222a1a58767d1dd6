#include "survival/cox/firth.hpp"

#include "survival/cox/moments.hpp"

namespace raphson::cox {

FirthLikelihood::FirthLikelihood(Likelihood& plain, const Data& data, const Matrix& information,
                                 std::vector<Index> aliased, Team& team)
    : plain_(plain), aliased_(std::move(aliased)), team_(team) {
  factor_without(cholesky_, information, aliased_);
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
  if (!std::isfinite(white.value) || !factor_without(cholesky_, white.hessian, aliased_)) {
    point.value = kInfinity;
    return;
  }
  cholesky_.invert(inverse_);
  const Vector gradient = log_information_gradient(white_, white.x, inverse_, team_) / -2;
  white.gradient += gradient;
  white.hessian += curvature_.learn(white.x, gradient, white.hessian, inverse_, aliased_);
  point.value = white.value - (cholesky_.log_determinant() + log_determinant_) / 2;
  point.gradient = lower_.lazyProduct(white.gradient);
  point.hessian = (lower_ * white.hessian * lower_.transpose()).eval().selfadjointView<Eigen::Lower>();
}

}  // namespace raphson::cox
