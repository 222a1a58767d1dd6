#include "optimize/stopping_rule.hpp"

#include <utility>

namespace raphson {

std::optional<Outcome> StoppingRule::check(const Point& point, const Proposal& proposal) {
  if (interrupted_ || satisfied_ || small_gradient(point)) return Outcome::stopped;
  if (escaped(point)) return Outcome::unbounded;
  const double size = scale_.relative(proposal.step, point.x);
  if (!std::isfinite(size)) return Outcome::non_finite;
  const Outcome stationary = proposal.definite ? Outcome::converged : Outcome::singular;
  if (size <= limits_.step_tolerance) return stationary;

  // Near a minimum Newton's steps shrink quadratically. Steps that do not, and that promise no gain, are
  // either rounding error from an ill-conditioned Hessian (short), or a march along an asymptote (long).
  const bool no_gain = -point.gradient.dot(proposal.step) <= scale_.noise(point.value);
  const bool shrinking = size < 0.5 * std::exchange(previous_size_, size);
  flat_steps_ = no_gain && !shrinking ? flat_steps_ + 1 : 0;
  if (flat_steps_ >= 2) return size <= 1e-6 ? stationary : Outcome::infinite_estimate;
  // Gains that are promised and never come: the derivatives are wrong, or the objective is not smooth.
  if (idle_steps_ >= 5 && !no_gain) return Outcome::stalled;

  if (exhausted()) return Outcome::max_iterations;
  return std::nullopt;
}

std::optional<Outcome> StoppingRule::check(const Point& point, const Vector& extent, double spread) const {
  const bool satisfied = tolerances_.any() &&
                         (!tolerances_.on_value() || small_change(spread, point.value)) &&
                         (!tolerances_.on_step() || small_step(extent, point.x));
  if (interrupted_ || satisfied) return Outcome::stopped;
  if (escaped(point)) return Outcome::unbounded;
  if (scale_.relative(extent, point.x) <= limits_.step_tolerance) return Outcome::converged;
  if (exhausted()) return Outcome::max_iterations;
  return std::nullopt;
}

void StoppingRule::advance(const Point& from, const Point& to) {
  ++iterations_;
  const double gain = from.value - to.value;
  idle_steps_ = std::abs(gain) <= scale_.noise(to.value) ? idle_steps_ + 1 : 0;
  satisfied_ = small_change(gain, to.value) || (tolerances_.on_step() && small_step(to.x - from.x, to.x));
  if (observer_ != nullptr && !observer_->observe(to)) interrupted_ = true;
}

void StoppingRule::resume(double step_tolerance) {
  limits_.step_tolerance = step_tolerance;
  previous_size_ = kInfinity;
  flat_steps_ = idle_steps_ = 0;
}

bool StoppingRule::small_gradient(const Point& point) {
  if (!tolerances_.on_gradient()) return false;
  double largest = 0;
  for (Index j = 0; j < point.x.size(); ++j) {
    const double slope = point.gradient[j];
    if (!box_.bounded() || !box_.blocks(j, point.x[j], -slope)) largest = std::max(largest, std::abs(slope));
  }
  if (std::isnan(first_gradient_)) first_gradient_ = largest;
  return largest <= tolerances_.gradient_absolute ||
         largest <= tolerances_.gradient_relative * first_gradient_;
}

bool StoppingRule::small_change(double change, double value) const {
  return std::abs(change) <= tolerances_.value_absolute ||
         std::abs(change) <= tolerances_.value_relative * std::abs(value);
}

bool StoppingRule::small_step(const Vector& step, const Vector& x) const {
  return step.cwiseAbs().maxCoeff() <= tolerances_.step_absolute ||
         scale_.relative(step, x) <= tolerances_.step_relative;
}

bool StoppingRule::escaped(const Point& point) const {
  if (limits_.horizon == kInfinity || !(point.x.cwiseAbs().maxCoeff() > limits_.horizon)) return false;
  for (Index j = 0; j < point.x.size(); ++j) {
    const double bound = point.x[j] > 0 ? box_.high(j) : box_.low(j);
    if (std::abs(point.x[j]) > limits_.horizon && std::isinf(bound)) return true;
  }
  return false;
}

}  // namespace raphson
