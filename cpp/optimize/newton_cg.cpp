#include "optimize/newton_cg.hpp"

#include "optimize/quasi_newton.hpp"

namespace raphson {

bool TruncatedNewton::solve(HessianProduct& hessian, const Point& point, const Vector& g,
                            const Vector& metric, double forcing, Index max_products, Vector& step,
                            double flat) {
  step.setZero(point.x.size());
  weights_ = metric.cwiseAbs2();
  residual_ = -g;
  direction_ = weights_.cwiseProduct(residual_);
  double square = direction_.dot(residual_);
  const double enough = forcing * forcing * square;
  double least = 0;  // curvature, for a direction of unit length
  for (Index k = 0;; ++k) {
    solved_ = !(metric.cwiseProduct(residual_).squaredNorm() > enough);
    if (solved_ || k == max_products) return true;
    Vector& product = k == 0 ? first_product_ : product_;
    hessian.multiply(point, direction_, product);
    const double curvature = direction_.dot(product);
    const double length =
        flat > 0 ? (metric.array() > 0).select(direction_.cwiseQuotient(metric), 0).squaredNorm() : 1;
    if (k == 0) least = flat * std::abs(curvature) / length;
    if (!(curvature > least * length)) {
      // The objective falls along this direction too; the curvature's magnitude suggests how far.
      if (curvature < 0) step += square / -curvature * direction_;
      if (!(curvature < 0) && k == 0) step = first_length(metric, g) * direction_;
      return false;
    }
    step += square / curvature * direction_;
    residual_ -= square / curvature * product;
    if (k == 0 && rounder_unscaled(metric, direction_, product)) {
      weights_ = metric.cwiseSign();
      direction_.setZero();
    }
    const double next = weights_.cwiseProduct(residual_).dot(residual_);
    direction_ = weights_.cwiseProduct(residual_) + next / square * direction_;
    square = next;
  }
}

void NewtonCg::propose(const Task& /*task*/, const Point& point, Proposal& proposal) {
  const double steepness = metric_.cwiseProduct(point.gradient).norm();
  steepest_ = std::max(steepest_, steepness);
  // Products with a matrix that is already here cost no evaluations and, if it is small, no time.
  const double loosest = order_ == Order::hessian && point.x.size() <= 20 ? 1e-3 : 0.25;
  const double forcing = std::max(std::min(loosest, std::sqrt(steepness / steepest_)), 1e-4 * loosest);
  proposal.definite =
      solver_.solve(hessian_, point, point.gradient, metric_, forcing, 2 * point.x.size() + 2, proposal.step);
}

void NewtonCg::restart(const Matrix& inverse_hessian) {
  if (inverse_hessian.size() > 0) metric_ = inverse_hessian.diagonal().cwiseSqrt();
}

}  // namespace raphson
