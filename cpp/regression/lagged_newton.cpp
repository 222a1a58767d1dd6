#include "regression/lagged_newton.hpp"

#include <algorithm>
#include <cmath>

namespace raphson {
namespace {

constexpr double kUsualNonlinearity = 0.1;  // until two steps have shown it
constexpr double kSlowestRate = 1.0 / 3;    // steps that shrink less may be on an asymptote
// The drift was seen along other steps, and may be more along the last.
constexpr double kLongestLastStep = 1e-7;

}  // namespace

void LaggedNewton::begin(double cost, const Limits& limits) {
  cost_ = cost;
  tolerance_ = limits.step_tolerance;
  spare_ = limits.max_iterations / 2;
  nonlinearity_ = kUsualNonlinearity;
  drift_ = kNaN;
  size_ = kInfinity;
  by_newton_ = false;
  fresh_ = true;
}

void LaggedNewton::propose(const Task& task, const Point& point, Proposal& proposal) {
  (fresh_ ? static_cast<Direction&>(newton_) : bfgs_).propose(task, point, proposal);
  const double size = task.scale.relative(proposal.step, point.x), contraction = size / size_;
  if (by_newton_) nonlinearity_ = contraction / size_;
  if (fresh_) note_information(task.scale, point);
  task.rule.set_step_tolerance(fresh_ && !std::isnan(drift_) ? last_step() : tolerance_);

  // The factor by which this step shrinks the error, as each would without a new Hessian.
  const double rate = fresh_ ? nonlinearity_ * size : by_newton_ ? contraction / 2 : contraction;
  order_ = proposal.definite && lag_pays(rate * size, rate) ? Order::gradient : Order::hessian;
  size_ = size;
  by_newton_ = fresh_;
}

void LaggedNewton::learn(const Point& from, const Point& to) {
  --spare_;
  if (order_ == Order::gradient && fresh_) {
    newton_.factorisation().invert(inverse_);
    bfgs_.restart(inverse_);
    // The change in the gradient shows the information halfway along the step. This extrapolates to its end.
    Point end;
    end.x = to.x;
    end.gradient = 2 * to.gradient - from.gradient - from.hessian * (to.x - from.x);
    bfgs_.learn(from, end);
  } else if (order_ == Order::gradient) {
    bfgs_.learn(from, to);
  }
  fresh_ = order_ == Order::hessian;
}

void LaggedNewton::note_information(const Scale& scale, const Point& point) {
  if (size_ < kInfinity) {
    const double change = (diagonal_.array() / point.hessian.diagonal().array() - 1).abs().maxCoeff();
    drift_ = change / (2 * scale.relative(point.x - anchor_, point.x));
  }
  anchor_ = point.x;
  diagonal_ = point.hessian.diagonal();
}

// A step so short changes the standard errors by less than the tolerance, and the next would be far below it.
double LaggedNewton::last_step() const {
  const double drift = std::isnan(drift_) ? nonlinearity_ : drift_;
  return std::max(tolerance_, std::min(tolerance_ / drift, kLongestLastStep));
}

// Either way, the last point needs a Hessian.
bool LaggedNewton::lag_pays(double error, double rate) const {
  const double goal = last_step();
  const bool converging = rate < kSlowestRate && error > goal;
  if (!converging) return false;
  const double gradients = std::ceil(std::log(goal / error) / std::log(rate));
  const double hessians =
      std::ceil(std::log2(std::log(nonlinearity_ * goal) / std::log(nonlinearity_ * error)));
  return gradients < cost_ * hessians && gradients <= spare_;
}

}  // namespace raphson
