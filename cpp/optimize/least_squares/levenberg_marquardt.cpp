#include "optimize/least_squares/levenberg_marquardt.hpp"

#include <algorithm>

#include "optimize/certify/constants.hpp"

namespace raphson {

void LevenbergMarquardt::reset(SumOfSquares& squares, GaussNewton& undamped,
                               const LeastSquaresOptions& options) {
  squares_ = &squares;
  undamped_ = &undamped;
  options_ = &options;
  fresh_ = true;
  damped_steps_ = 0;
  crossings_.resize(0);
}

void LevenbergMarquardt::update_metric() {
  const Vector& norms = squares_->norms();
  if (options_->metric == Metric::identity) {
    metric_.setOnes(norms.size());
    if (options_->fixed_metric.size() > 0) metric_ = options_->fixed_metric;
  } else if (fresh_ || options_->metric == Metric::diagonal) {
    metric_ = norms;
  } else {
    // A long solve forgets slowly, or the lengths at a wild start would hold some parameters still.
    metric_ = ((damped_steps_ > 100 ? 0.9 : 1.0) * metric_).cwiseMax(norms);
  }
}

void LevenbergMarquardt::build(const Task& task, const Point& point, Proposal& proposal) {
  undamped_->propose(task, point, proposal);
  update_metric();
  tried_ = false;
  if (fresh_) {
    // The first step may change the parameters by their own size. A start near zero has none, so there the
    // residuals set the radius.
    const double reach = length(point.x), full = length(undamped_->step());
    const double least = options_->metric == Metric::identity ? 0 : 1e-3 * std::sqrt(point.value);
    radius_ = reach > 0 ? std::max(reach, least) : full;
    lambda_ = options_->classic ? options_->lambda : 0;
    fresh_ = false;
  }
  if (!options_->classic) return;
  const Vector& full = undamped_->step();
  critical_ = std::max(1e-300, squares_->curvature(point, full) / length(full) / length(full));
  finishing_ = task.scale.relative(full, point.x) <= 1e-4;
}

void LevenbergMarquardt::step(const Task& task, const Point& point, Vector& step) {
  if (tried_ && task.scale.relative(step, point.x) <= handover &&
      task.scale.relative(undamped_->step(), point.x) < certify::kWild) {
    step.setZero();
    return;
  }
  damped_ = options_->classic ? lambda_ > 0 && !finishing_ : length(undamped_->step()) > 1.1 * radius_;
  if (!damped_) {
    step = undamped_->step();
  } else if (options_->classic) {
    solve_damped(task, point, step);
  } else {
    reach_radius(task, point, step);
  }
  accelerated_ = false;
  if (squares_->differenced() && !options_->classic) keep_signs(task, point, step);
  if (damped_ && damped_steps_ == 0 && squares_->differenced() && undamped_->definite() &&
      !options_->classic && is_exact(task, point, step) && is_exact(task, point, undamped_->step())) {
    // A linear model needs no caution, and two values cost less than another round of differences.
    step = undamped_->step();
    damped_ = false;
    Vector& lengths = squares_->differencing().lengths;
    lengths = lengths.cwiseMax(trial_.x.cwiseAbs());
  }
  if (damped_ ? damped_steps_++ >= options_->geodesic_after : worth_bending(point))
    accelerate(task, point, step);
}

// Zero is where most models' domains end, and beyond it an integrator may never return. So a step stops short
// of changing a parameter's sign, until the steps from several iterates have asked for that.
void LevenbergMarquardt::keep_signs(const Task& task, const Point& point, Vector& step) {
  constexpr double kRefusals = 2, kShare = 0.8;
  const Index n = step.size();
  if (crossings_.size() == 0) crossings_.setZero(n);
  // A parameter with next to no effect stands for zero, and a bound says where the domain ends.
  const auto crosses = [&](Index j) {
    return step[j] / point.x[j] <= -1 && crossings_[j] < kRefusals && std::isinf(task.box.low(j)) &&
           std::abs(point.x[j]) * squares_->norms()[j] > certify::kLoose * std::sqrt(point.value);
  };
  const auto share_short_of_zero = [&] {
    double share = 1;
    for (Index j = 0; j < n; ++j) {
      if (crosses(j)) share = std::min(share, -kShare * point.x[j] / step[j]);
    }
    return share;
  };
  // A linear model has no edge, and nor has any model in a parameter that enters it linearly.
  const double share = share_short_of_zero();
  if (share == 1 || is_exact(task, point, share * step)) return;
  Index first = -1;
  for (Index j = 0; j < n; ++j) {
    if (crosses(j) && crossings_[j] == 0 && is_exact(task, point, -kShare * point.x[j] * Vector::Unit(n, j)))
      crossings_[j] = kRefusals;
    if (crosses(j) && (first < 0 || step[j] / point.x[j] < step[first] / point.x[first])) first = j;
  }
  if (first < 0) return;
  // The other parameters make up for the first to cross, as well as they can.
  squares_->solve(work_ = Vector::Unit(n, first));
  work_ = step - (step[first] + kShare * point.x[first]) / work_[first] * work_;
  const bool helps = work_.allFinite() && length(work_) <= length(step) && predict(point, work_) > 0;
  const Vector asked = step;
  if (helps) step = work_;
  step *= share_short_of_zero();
  for (Index j = 0; j < n && !tried_; ++j) {
    if (asked[j] / point.x[j] <= -1) ++crossings_[j];
  }
}

// Bending the first few undamped steps saves about half a Jacobian, for a call each.
bool LevenbergMarquardt::worth_bending(const Point& point) const {
  constexpr Index kManyCalls = 12;
  const bool allowed = options_->geodesic_after < std::numeric_limits<int>::max() && !options_->classic;
  return allowed && squares_->differenced() && point.hessian.rows() >= kManyCalls &&
         undamped_->gain() > 1e-2 * point.value;
}

bool LevenbergMarquardt::is_exact(const Task& task, const Point& point, const Vector& step) {
  if (task.box.room(point.x, step) < 1) return false;
  task.box.move(point.x, 1, step, trial_.x);
  squares_->probe(trial_, Order::value);
  const double predicted = predict(point, step);
  return std::abs(point.value - trial_.value - predicted) < kExactly * std::abs(predicted);
}

void LevenbergMarquardt::solve_damped(const Task& task, const Point& point, Vector& step) {
  shift_.resize(metric_.size());
  for (Index j = 0; j < metric_.size(); ++j)
    shift_[j] = metric_[j] > 0 ? lambda_ * metric_[j] * metric_[j] : 1;
  face_.reset(task.box, point);
  do {
    squares_->factor(point, face_.held(), shift_);
    squares_->step(point, step);
  } while (face_.widen(task.box, point.x, step));
}

// Newton's iteration on 1 / length(lambda) = 1 / radius, which is nearly linear in lambda.
void LevenbergMarquardt::reach_radius(const Task& task, const Point& point, Vector& step) {
  constexpr int kMostTrials = 12;
  double pull = 0;
  for (Index j = 0; j < metric_.size(); ++j) {
    if (metric_[j] > 0) pull += point.gradient[j] / metric_[j] * point.gradient[j] / metric_[j];
  }
  double low = 0, high = std::sqrt(pull) / radius_;
  if (lambda_ == 0) {
    const double full = length(undamped_->step());
    lambda_ = 2 * undamped_->gain() / full / full * (full / radius_ - 1);
  }
  for (int trials = 1;; ++trials) {
    const bool bracketed = lambda_ > low && lambda_ <= high;
    if (!bracketed) lambda_ = std::max(1e-3 * high, std::sqrt(low * high));
    solve_damped(task, point, step);
    const double reached = length(step);
    if (!(std::abs(reached - radius_) > 0.1 * radius_)) return;
    if (trials == kMostTrials) {
      step *= std::min(1.0, radius_ / reached);
      return;
    }
    (reached > radius_ ? low : high) = lambda_;
    work_ = shift_ = step.cwiseProduct(metric_.cwiseAbs2()) / reached;
    squares_->solve(work_);
    lambda_ += (reached - radius_) / radius_ / work_.dot(shift_);
  }
}

// Bends the step along the residuals' second derivative in its direction, so that it follows a curved valley.
void LevenbergMarquardt::accelerate(const Task& task, const Point& point, Vector& step) {
  const double fraction = damped_ ? 0.1 : 1;
  if (!damped_) shift_.setZero(step.size());
  if (task.box.room(point.x, step) < 1 || task.scale.relative(step, point.x) < 1e-5) return;
  task.box.move(point.x, fraction, step, nearby_);
  if (!squares_->project_change(point, nearby_, work_)) return;
  // The change is h A v + h^2 r_vv / 2, and the damped system gives A' A v = -g - shift v.
  work_ = -(work_ / fraction + point.gradient + shift_.cwiseProduct(step)) / fraction;
  squares_->solve(work_);
  nearby_ = step + work_;
  if (!(length(work_) <= 0.375 * length(step)) || task.box.room(point.x, nearby_) < 1) return;
  velocity_ = step;
  step = nearby_;
  accelerated_ = true;
}

double LevenbergMarquardt::predict(const Point& point, const Vector& step) {
  const Vector& straight = accelerated_ ? velocity_ : step;
  const double extra = damped_ ? 0 : undamped_->extra_curvature(step);
  return -point.gradient.dot(straight) - (squares_->curvature(point, straight) + extra) / 2;
}

void LevenbergMarquardt::adapt(double ratio, const Vector& step) {
  tried_ = true;
  if (options_->classic) {
    finishing_ = false;
    if (ratio > 1e-4) {
      lambda_ /= options_->down;
      if (options_->cutoff && lambda_ < critical_) lambda_ = 0;
    } else {
      lambda_ = lambda_ > 0 ? std::max(lambda_ * options_->up, 1e-3 * critical_) : critical_;
    }
    return;
  }
  const double taken = length(step);
  if (!damped_) lambda_ = 0;
  double factor = 1;
  if (ratio < 0.25) {
    // Where a parabola through the two costs has its minimum.
    factor = std::clamp(1 / (2 - ratio), 0.1, 0.5);
    radius_ = factor * std::min(taken, radius_);
  } else if (ratio > 0.75 || !damped_) {
    factor = std::abs(ratio - 1) < 1e-3 ? 10 : 2;
    radius_ = damped_ ? factor * taken : std::max(2 * taken, std::min(radius_, 10 * taken));
  }
  lambda_ /= factor;
}

}  // namespace raphson
