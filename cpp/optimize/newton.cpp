#include "optimize/newton.hpp"

#include "linalg/modified_cholesky.hpp"

namespace raphson {

void curvature_sizes(const Point& point, const Scale& scale, Vector& sizes) {
  sizes.resize(point.x.size());
  for (Index j = 0; j < sizes.size(); ++j) {
    const double size = std::abs(point.x[j]) + scale.x[j];
    const double least = std::max(scale.noise(point.value) / size, 1e-3 * std::abs(point.gradient[j])) / size;
    sizes[j] = std::max(std::abs(point.hessian(j, j)), least);
    if (sizes[j] == 0) sizes[j] = 1;
  }
}

double quadratic_fall(const Point& point, const Vector& step) {
  double fall = 0;
  for (Index j = 0; j < step.size(); ++j)
    fall -= step[j] * (point.gradient[j] + point.hessian.col(j).dot(step) / 2);
  return fall;
}

void NewtonDirection::propose(const Task& task, const Point& point, Proposal& proposal) {
  face_.reset(task.box, point);
  do {
    solve(face_.restrict(point), task.scale, proposal);
    face_.zero(proposal.step);
  } while (face_.widen(task.box, point.x, proposal.step));
}

void NewtonDirection::solve(const Point& point, const Scale& scale, Proposal& proposal) {
  proposal.definite = false;
  if (use_lu_ && solve_unmended(point, proposal.step)) return;
  proposal.definite = cholesky_.factor(point.hessian, kPivotTolerance);
  if (!proposal.definite && mending_ == Mending::none && solve_unmended(point, proposal.step)) return;
  proposal.step = -point.gradient;
  if (proposal.definite) {
    cholesky_.solve(proposal.step);
  } else {
    solve_mended(point, scale, proposal.step);
  }
}

bool NewtonDirection::solve_unmended(const Point& point, Vector& step) {
  if (!lu_.factor(point.hessian)) return false;
  step = -point.gradient;
  lu_.solve(step);
  return mending_ == Mending::none || point.gradient.dot(step) < 0;
}

void NewtonDirection::solve_mended(const Point& point, const Scale& scale, Vector& step) {
  curvature_sizes(point, scale, sizes_);
  bool factored = false;
  if (mending_ != Mending::shift && mending_ != Mending::none) {
    const Vector scaling = sizes_.cwiseSqrt().cwiseInverse();
    if (mending_ == Mending::eigenvalues) {
      spectrum_.compute(point.hessian, scaling);
      for (double& value : spectrum_.values) value = std::max(std::abs(value), 1e-12);
      spectrum_.solve(step);
      return;
    }
    Matrix work = point.hessian;
    for (Index j = 0; j < work.cols(); ++j) work.col(j) = scaling[j] * work.col(j).cwiseProduct(scaling);
    shift_ = mending_ == Mending::schnabel_eskow ? schnabel_eskow(work) : gill_murray_wright(work);
    shift_ = shift_.cwiseProduct(sizes_);
    factored = cholesky_.factor(point.hessian, kPivotTolerance, shift_);
  }
  // The first shift mends a matrix that is singular to rounding; the later ones, negative curvature.
  double gamma = 1e-13;
  while (!factored && gamma < 1e30) {
    shift_ = gamma * sizes_;
    gamma = std::max(10 * gamma, 1e-3);
    factored = cholesky_.factor(point.hessian, kPivotTolerance, shift_);
  }
  cholesky_.solve(step);
  if (!factored) step.setConstant(kNaN);
}

}  // namespace raphson
