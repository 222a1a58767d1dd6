#include "optimize/quasi_newton.hpp"

#include "linalg/spectrum.hpp"

namespace raphson {

double first_length(const Vector& metric, const Vector& gradient) {
  constexpr double kFraction = 0.4;  // of its typical size, by which the steepest parameter moves
  const double steepest = metric.cwiseProduct(gradient).cwiseAbs().maxCoeff();
  return steepest > 0 ? kFraction / steepest : 1;
}

bool rounder_unscaled(const Vector& metric, const Vector& s, const Vector& y) {
  constexpr double kMargin = 1.5;   // by which the start's units must do better
  if (s.size() <= 4) return false;  // among so few, one step can mislead, and a poor metric costs little
  // In a round bowl s and y are parallel. Their product is the same in any units, so their norms tell.
  const auto free = metric.array() > 0;
  const double scaled = free.select(s.cwiseQuotient(metric), 0).norm() * y.cwiseProduct(metric).norm();
  return s.norm() * free.select(y, 0).norm() < kMargin * scaled;
}

void QuasiNewton::propose(const Task& task, const Point& point, Proposal& proposal) {
  const Index n = point.x.size();
  face_.reset(task.box, point);
  work_ = -point.gradient;
  face_.zero(work_);
  if (!informed_) {
    inverse_.setZero(n, n);
    inverse_.diagonal() = first_length(metric_, work_) * metric_.cwiseAbs2();
  }
  multiply(inverse_, work_, proposal.step);
  do {
    hold(proposal.step);
  } while (face_.widen(task.box, point.x, proposal.step));
  proposal.definite = true;
}

// Adds the multiples of the held parameters' columns that cancel their movement. That gives the model's
// minimum on the face.
void QuasiNewton::hold(Vector& step) {
  const auto& held = face_.held();
  const Index count = std::ssize(held);
  if (count == 0) return;
  block_.resize(count, count);
  work_.resize(count);
  for (Index j = 0; j < count; ++j) {
    work_[j] = step[held[j]];
    for (Index i = 0; i < count; ++i) block_(i, j) = inverse_(held[i], held[j]);
  }
  cholesky_.factor(block_, kEpsilon);
  cholesky_.solve(work_);
  for (Index j = 0; j < count; ++j) step -= work_[j] * inverse_.col(held[j]);
  face_.zero(step);
}

void QuasiNewton::learn(const Point& from, const Point& to) {
  s_ = to.x - from.x;
  y_ = to.gradient - from.gradient;
  const double sy = s_.dot(y_);
  if (!(sy > 0)) return;
  if (!informed_ && rounder_unscaled(metric_, s_, y_)) inverse_.setIdentity();
  multiply(inverse_, y_, hy_);
  double yhy = y_.dot(hy_);
  if (!(yhy > 0)) return;

  // The updates soon shrink an inverse that is too large, but are slow to enlarge one that is too small.
  const double factor = informed_ ? std::clamp(sy / yhy, 1.0, 4.0) : sy / yhy;
  informed_ = true;
  hy_ *= factor;
  yhy *= factor;
  const bool bfgs = update_ == Update::bfgs;
  const double ss = (bfgs ? 1 + yhy / sy : 1) / sy;
  const double sh = bfgs ? -1 / sy : 0;
  const double hh = bfgs ? 0 : -1 / yhy;
  for (Index j = 0; j < s_.size(); ++j) {
    inverse_.col(j) =
        factor * inverse_.col(j) + (ss * s_[j] + sh * hy_[j]) * s_ + (sh * s_[j] + hh * hy_[j]) * hy_;
  }
}

void QuasiNewton::restart(const Matrix& inverse_hessian) {
  informed_ = inverse_hessian.size() > 0;
  if (informed_) inverse_ = inverse_hessian;
}

void GradientDirection::propose(const Task& /*task*/, const Point& point, Proposal& proposal) {
  Vector& step = proposal.step;
  step = -metric_.cwiseAbs2().cwiseProduct(point.gradient);
  if (beta_ > 0) direction_ = step + beta_ * direction_;
  const bool downhill = beta_ > 0 && direction_.dot(point.gradient) < 0;
  if (!downhill) direction_ = step;
  const double bend = curvature_ * direction_.cwiseQuotient(metric_).squaredNorm();
  step = (bend > 0 ? -direction_.dot(point.gradient) / bend : first_length(metric_, point.gradient)) *
         direction_;
  proposal.definite = true;
}

void GradientDirection::learn(const Point& from, const Point& to) {
  y_ = to.gradient - from.gradient;
  const bool unscaled = curvature_ == 0 && rounder_unscaled(metric_, direction_, y_);
  if (unscaled) metric_.setOnes();
  const double dy = direction_.dot(y_);
  const double length = (to.x - from.x).dot(y_) / dy;
  curvature_ = dy / (length * direction_.cwiseQuotient(metric_).squaredNorm());
  // Hestenes and Stiefel's weight.
  if (conjugate_ && !unscaled) beta_ = y_.cwiseProduct(metric_.cwiseAbs2()).dot(to.gradient) / dy;
}

void GradientDirection::restart(const Matrix& inverse_hessian) {
  beta_ = curvature_ = 0;
  if (inverse_hessian.size() > 0) metric_ = inverse_hessian.diagonal().cwiseSqrt();
}

}  // namespace raphson
