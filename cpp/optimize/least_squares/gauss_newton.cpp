#include "optimize/least_squares/gauss_newton.hpp"

#include <algorithm>
#include <utility>

namespace raphson {

// The symmetric rank-one update, for S move = the change in the gradient that A' A does not explain.
void Secant::observe(const Point& point, const Vector& norms, bool near) {
  const Index n = point.x.size();
  if (!near) learnt_ = false;
  if (near && remembered_) {
    if (!learnt_) correction_.setZero(n, n);
    move_ = point.x - last_.x;
    miss_ = point.gradient - last_.gradient;
    double along = 0, move_square = 0, miss_square = 0;
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < n; ++i) {
        miss_[j] -= ((point.hessian(i, j) + last_.hessian(i, j)) / 2 + correction_(i, j)) * move_[i];
      }
      along += miss_[j] * move_[j];
      move_square += move_[j] * norms[j] * move_[j] * norms[j];
      if (norms[j] > 0) miss_square += miss_[j] / norms[j] * miss_[j] / norms[j];
    }
    if (along * along > 1e-4 * move_square * miss_square) {
      for (Index j = 0; j < n; ++j) {
        const double factor = miss_[j] / along;
        for (Index i = 0; i < n; ++i) correction_(i, j) += factor * miss_[i];
      }
      learnt_ = true;
    }
  }
  last_ = point;
  remembered_ = true;
}

bool Secant::correct(const Point& point, const std::vector<Index>& held, Vector& step) {
  if (!learnt_) return false;
  corrected_.gradient = point.gradient;
  corrected_.hessian = point.hessian + correction_;
  hold_still(held, corrected_, Order::hessian);
  if (!cholesky_.factor(corrected_.hessian, 1e-10)) return learnt_ = false;
  step = -corrected_.gradient;
  cholesky_.solve(step);
  return true;
}

double Secant::curvature(const Vector& step) const {
  double sum = 0;
  for (Index j = 0; j < step.size(); ++j) {
    for (Index i = 0; i < step.size(); ++i) sum += step[i] * correction_(i, j) * step[j];
  }
  return sum;
}

void GaussNewton::reset(SumOfSquares& squares, Scale& scale, const LeastSquaresOptions& options,
                        const Vector& start) {
  squares_ = &squares;
  scale_ = &scale;
  options_ = &options;
  floor_.resize(start.size());
  for (Index j = 0; j < start.size(); ++j) floor_[j] = 1e-6 * std::abs(start[j]);
  expected_ = start;
  surprise_.resize(0);
  restart({});
}

void GaussNewton::restart(const Matrix& /*inverse_hessian*/) {
  size_ = gain_ = last_cost_ = kInfinity;
  settled_ = false;
  secant_.forget();
}

// A parameter is near zero when it moves the residuals by little beside their own size or their rounding.
void GaussNewton::update_scale(const Point& point) {
  const double residual = std::sqrt(2 * point.value), level = squares_->level();
  const double rows = std::sqrt(static_cast<double>(squares_->rows()));
  const double matters = 0.1 * residual / rows + 1e-5 * level;
  const Vector& norms = squares_->norms();
  // Steps creep for ever towards a singular root at zero, where nothing but the start gives a size.
  const bool gradual = point.value > 1e-6 * std::exchange(last_cost_, point.value);
  const bool creeping = gradual && -point.gradient.dot(step_) > 0.2 * point.value;
  scale_->x.resize(norms.size());
  for (Index j = 0; j < norms.size(); ++j) {
    scale_->x[j] = 1e-200 + (creeping ? floor_[j] : 0) + (norms[j] > 0 ? matters / norms[j] : 0);
  }
  update_rounding(point);
}

void GaussNewton::update_rounding(const Point& point) {
  const Scale rounding = squares_->rounding(point.value);
  scale_->precision = rounding.precision;
  scale_->value = rounding.value;
}

void GaussNewton::propose(const Task& task, const Point& point, Proposal& proposal) {
  const bool kept_promise = squares_->kept_promise(point.value);
  if (!squares_->differenced() && last_cost_ < kInfinity &&
      last_cost_ - point.value > 10 * gain_ + 1e3 * scale_->noise(point.value))
    surprise_ = step_;
  squares_->adopt(point);
  face_.reset(task.box, point);
  do {
    definite_ = squares_->factor(point, face_.held(), {});
    squares_->step(point, step_);
  } while (face_.widen(task.box, point.x, step_));
  update_scale(point);

  // The last step tells how fast the steps shrink only if it was taken whole.
  const bool rough = squares_->rough();
  const bool alike = std::exchange(was_rough_, rough) == rough;
  const bool whole = size_ < kInfinity && std::ranges::equal(point.x, expected_);
  corrected_ = false;
  const bool classic = options_->gauss_newton || options_->classic;
  if (point.hessian.size() > 0 && definite_ && !classic) {
    const bool near = gain_ < 1e-3 * point.value;
    // A step that rounding blurs teaches nothing, but what was learnt stays.
    if (!near || (alike && size_ > 1e3 * blur_)) {
      secant_.observe(point, squares_->norms(), near);
    } else {
      secant_.skip();
    }
    work_ = step_;
    corrected_ = secant_.correct(point, face_.held(), step_);
    for (Index j = 0; corrected_ && j < task.box.lower.size(); ++j) {
      corrected_ = step_[j] == 0 || !task.box.blocks(j, point.x[j], step_[j]);
    }
    if (!corrected_) step_ = work_;
  }

  const double size = scale_->relative(step_, point.x);
  if (!whole) {
    contraction_ = 1;
  } else {
    // One lucky step does not foretell the next, still less one across a change of differences. A linear
    // model's is no luck.
    const double ratio = alike ? size / size_ : std::min(3 * size / size_, contraction_);
    const bool linear = kept_promise && find_blur(point) <= options_->tolerance;
    contraction_ = std::clamp(ratio, std::max(1e-3, linear ? 0 : 0.1 * contraction_), 1.0);
  }
  size_ = size;
  gain_ = std::max(-point.gradient.dot(step_) / 2, 0.0);
  task.box.move(point.x, 1, step_, expected_);
  const auto moves = step_.array().abs();
  const bool far = (moves == 0 || moves > 1e-2 * (point.x.array().abs() + scale_->x.array())).all();
  squares_->promise(far ? gain_ : kNaN);
  settled_ = judge(point);
  proposal.definite = true;
  proposal.step = step_;
  if (settled_ || satisfied(point)) proposal.step.setZero();
}

bool GaussNewton::satisfied(const Point& point) const {
  if (!(options_->cosine_tolerance >= 0)) return false;
  Vector excess =
      point.gradient.cwiseAbs() - options_->cosine_tolerance * std::sqrt(2 * point.value) * squares_->norms();
  face_.zero(excess);
  return excess.maxCoeff() <= 0;
}

// The error in the step that comes from errors in A, relative to the parameters.
double GaussNewton::find_blur(const Point& point) {
  const double spread = std::sqrt(2 * point.value / static_cast<double>(squares_->rows()));
  work_.resize(step_.size());
  for (Index j = 0; j < step_.size(); ++j) {
    work_[j] = std::copysign(0.3 * spread * squares_->errors()[j] * squares_->norms()[j], step_[j]);
  }
  squares_->solve(work_);
  return scale_->relative(work_, point.x);
}

bool GaussNewton::judge(const Point& point) {
  if (point.value == 0) return true;
  const double tolerance = options_->tolerance;
  const double rounding = squares_->precision() * squares_->level();
  const bool quiet = gain_ <= scale_->noise(point.value);
  blur_ = squares_->differenced() || quiet ? find_blur(point) : 0;
  if (was_rough_ && (!definite_ || blur_ > tolerance / 2 || squares_->errors().maxCoeff() > 1e-6)) {
    // Forward differences will not do for the end, so the last steps get central ones.
    if (size_ * contraction_ <= std::max(1.5e-6, 10 * blur_) || quiet) squares_->refine();
    return false;
  }
  // The covariance is that of the point before the step, which therefore has to be close itself.
  const bool close = size_ <= std::max(1e-5, tolerance) && size_ * contraction_ <= tolerance;
  const bool at_limit =
      size_ <= 1e-2 && (gain_ <= rounding * rounding / 8 ||
                        (quiet && size_ <= (contraction_ > 0.5 && !was_rough_ ? 10 : 1) * blur_));
  return close || at_limit;
}

}  // namespace raphson
