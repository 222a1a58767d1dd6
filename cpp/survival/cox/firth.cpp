#include "survival/cox/firth.hpp"

#include "survival/cox/moments.hpp"
#include "survival/cox/sparse_terms.hpp"

namespace raphson::cox {

FirthLikelihood::FirthLikelihood(Likelihood& plain, const Data& data, const Matrix& information,
                                 std::vector<Index> aliased, Team& team)
    : plain_(plain), aliased_(std::move(aliased)), team_(team), white_(&data) {
  factor_without(cholesky_, information, aliased_);
  cholesky_.invert(inverse_);
  // The determinant's rounding grows with the variance inflation, and the likelihood's with the events.
  const auto inflations = inverse_.diagonal().array() * information.diagonal().array();
  if (data.x.is_compact() && (inflations < static_cast<double>(data.sets.events)).all()) {
    lower_.setIdentity(data.x.cols(), data.x.cols());
  } else {
    check_moments_size(data, true);
    lower_ = cholesky_.lower();
    log_determinant_ = cholesky_.log_determinant();
    whitened_.rows = data.rows;
    whitened_.ties = data.ties;
    whitened_.sets = data.sets;
    whitened_.x.whiten(data.x, lower_, data.sets.steps);
    white_ = &whitened_;
  }
  white_likelihood_.emplace(*white_, team);
}

Vector FirthLikelihood::determinant_gradient(const Vector& beta) {
  if (white_->x.is_compact() && sums_.resolve(*white_, beta, team_)) {
    Vector gradient = sparse_log_information_gradient(*white_, sums_, inverse_, team_);
    if (gradient.allFinite()) return gradient;
  }
  return log_information_gradient(*white_, beta, inverse_, team_);
}

void FirthLikelihood::evaluate(Point& point, Order /*order*/) {
  Point& white = white_point_;
  white.x = lower_.transpose().lazyProduct(point.x);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor sets it
  white_likelihood_->evaluate(white, Order::hessian);
  if (!std::isfinite(white.value) || !factor_without(cholesky_, white.hessian, aliased_)) {
    point.value = kInfinity;
    return;
  }
  cholesky_.invert(inverse_);
  const Vector gradient = determinant_gradient(white.x) / -2;
  white.gradient += gradient;
  white.hessian += curvature_.learn(white.x, gradient, white.hessian, inverse_, aliased_);
  point.value = white.value - (cholesky_.log_determinant() + log_determinant_) / 2;
  point.gradient = lower_.lazyProduct(white.gradient);
  point.hessian = (lower_ * white.hessian * lower_.transpose()).eval().selfadjointView<Eigen::Lower>();
}

}  // namespace raphson::cox
