#include "optimize/damped_newton.hpp"

#include <algorithm>

namespace raphson {

void Marquardt::build(const Task& task, const Point& point, Proposal& proposal) {
  newton_.propose(task, point, proposal);
  finishing_ = proposal.definite && task.scale.relative(proposal.step, point.x) <= 1e-3;
  newton_step_ = proposal.step;
  curvature_sizes(point, task.scale, sizes_);
}

void Marquardt::step(const Task& task, const Point& point, Vector& step) {
  if (finishing_) {
    step = newton_step_;
    return;
  }
  face_.reset(task.box, point);
  do {
    const Point& free = face_.restrict(point);
    for (;; gamma_ = std::max(4 * gamma_, 1e-10)) {
      shift_ = gamma_ * sizes_;
      if (cholesky_.factor(free.hessian, kPivotTolerance, shift_) || gamma_ > 1e100) break;
    }
    step = -free.gradient;
    cholesky_.solve(step);
  } while (face_.widen(task.box, point.x, step));
}

void Marquardt::adapt(double ratio, const Vector& /*step*/) {
  finishing_ = false;
  if (ratio <= 1e-4) {
    gamma_ = std::max(raise_ * gamma_, 1e-10);
    raise_ *= 2;
    return;
  }
  raise_ = 2;
  const double excess = 2 * std::min(ratio, 1.0) - 1;
  gamma_ = adaptive_ ? gamma_ * std::max(0.1, 1 - excess * excess * excess) : initial_;
}

void ExactTrust::build(const Task& task, const Point& point, Proposal& proposal) {
  decomposed_ = false;
  solved_radius_ = kNaN;
  proposal.definite = definite_ = cholesky_.factor(point.hessian, kPivotTolerance);
  if (!definite_) {
    // Where the Hessian is only singular, the step has no reason to wander along its null space.
    curvature_sizes(point, task.scale, shift_);
    shift_ *= 1e-12;
    definite_ = cholesky_.factor(point.hessian, kPivotTolerance, shift_);
  }
  if (definite_) {
    newton_step_ = -point.gradient;
    cholesky_.solve(newton_step_);
    proposal.step = newton_step_;
  } else {
    step(task, point, proposal.step);
  }
}

void ExactTrust::step(const Task& /*task*/, const Point& point, Vector& step) {
  if (definite_ && length(newton_step_) <= radius_) {
    solution_ = newton_step_;
  } else if (solved_radius_ != radius_ && (decomposed_ || !step_by_cholesky(point, solution_))) {
    step_by_spectrum(point, solution_);
  }
  solved_radius_ = radius_;
  step = solution_;
}

void ExactTrust::adapt(double ratio, const Vector& step) {
  const double taken = length(step);
  if (ratio < 0.25) radius_ = (ratio < 0 ? 0.25 : 0.5) * taken;
  if (ratio > 0.75) radius_ = std::min(std::max(radius_, 2 * taken), max_radius_);
}

// Newton's iteration on 1 / length(lambda) = 1 / radius, which needs only a few factorisations unless lambda
// lies close to the lowest eigenvalue.
bool ExactTrust::step_by_cholesky(const Point& point, Vector& step) {
  const double pull = point.gradient.cwiseProduct(metric_).norm() / radius_;
  double low = 0, high = kInfinity;
  double lambda = definite_ ? std::min(lambda_, pull) : std::max(lambda_, 1e-3 * pull);
  for (int trials = 0; trials < 8; ++trials) {
    shift_ = lambda * metric_.cwiseAbs2().cwiseInverse();
    if (!cholesky_.factor(point.hessian, kPivotTolerance, shift_)) {
      low = lambda;
      lambda = high < kInfinity ? (low + high) / 2 : 4 * lambda;
      continue;
    }
    step = -point.gradient;
    cholesky_.solve(step);
    const double reached = length(step);
    lambda_ = lambda;
    if (std::abs(reached - radius_) <= 0.1 * radius_) {
      if (reached > radius_) step *= radius_ / reached;
      return true;
    }
    (reached > radius_ ? low : high) = lambda;
    work_ = shift_ = step.cwiseQuotient(metric_.cwiseAbs2());
    cholesky_.solve(work_);
    lambda += reached * reached / work_.dot(shift_) * (reached - radius_) / radius_;
    if (!(lambda > low)) lambda = definite_ ? low : (low + high) / 2;
  }
  return false;
}

void ExactTrust::step_by_spectrum(const Point& point, Vector& step) {
  if (!decomposed_) spectrum_.compute(point.hessian, metric_);
  decomposed_ = true;
  const Index n = point.x.size();
  const Vector& values = spectrum_.values;
  const double rounding = 4 * kEpsilon * std::max(-values[0], values[n - 1]);
  const double least = std::max(0.0, -values[0]);
  work_.resize(n);
  shift_.resize(n);
  Vector& slopes = shift_;
  for (Index j = 0; j < n; ++j) slopes[j] = spectrum_.directions.col(j).dot(point.gradient);

  // lambda = least + extra. From below the root, Newton's iteration rises to it.
  double extra = rounding, reached = 0;
  for (Index j = 0; j < n; ++j) extra = std::max(extra, std::abs(slopes[j]) / radius_ - (values[j] + least));
  for (int trials = 0; trials < 50; ++trials) {
    double bend = 0;
    for (Index j = 0; j < n; ++j) {
      const double curvature = values[j] + least + extra;
      work_[j] = slopes[j] == 0 ? 0 : -slopes[j] / curvature;
      if (slopes[j] != 0) bend += work_[j] * work_[j] / curvature;
    }
    reached = work_.norm();
    if (!(reached > 1.001 * radius_)) break;
    extra += reached * reached / bend * (reached - radius_) / radius_;
  }
  lambda_ = least + extra;
  // The hard case: the gradient has no part along the lowest eigenvector, which makes up the length.
  if (reached < radius_ && least > 100 * rounding) {
    work_[0] =
        std::copysign(std::sqrt(radius_ * radius_ - reached * reached + work_[0] * work_[0]), work_[0]);
  }
  multiply(spectrum_.directions, work_, step);
}

}  // namespace raphson
