#include "optimize/stopping_rule.hpp"

#include <utility>

namespace raphson {

std::optional<Outcome> StoppingRule::check(const Point& point, const Proposal& proposal) {
  if (escaped(point)) return Outcome::unbounded;
  const double size = scale_.relative(proposal.step, point.x);
  if (!std::isfinite(size)) return Outcome::non_finite;
  const Outcome stationary = proposal.definite ? Outcome::converged : Outcome::singular;
  if (size <= limits_.step_tolerance) return stationary;
  if (limits_.enough > 0 && size <= 1e-5 &&
      -point.gradient.dot(proposal.step) <= limits_.enough * std::abs(point.value))
    return stationary;

  // Near a minimum Newton's steps shrink quadratically. Steps that do not, and that promise no gain, are
  // either rounding error from an ill-conditioned Hessian (short), or a march along an asymptote (long).
  const bool no_gain =
      -point.gradient.dot(proposal.step) <= scale_.noise(point.value) + limits_.slight * fall_;
  const bool shrinking = size < 0.5 * std::exchange(previous_size_, size);
  flat_steps_ = no_gain && !shrinking ? flat_steps_ + 1 : 0;
  if (flat_steps_ >= 2) return size <= 1e-6 ? stationary : Outcome::infinite_estimate;
  // Gains that are promised and never come: the derivatives are wrong, or the objective is not smooth.
  if (idle_steps_ >= 5 && !no_gain) return Outcome::stalled;

  if (exhausted()) return Outcome::max_iterations;
  return reviewing() ? std::optional(Outcome::stalled) : std::nullopt;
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
  fall_ += gain;
  idle_steps_ = std::abs(gain) <= scale_.noise(to.value) ? idle_steps_ + 1 : 0;
  satisfied_ = small_change(gain, to.value) || (tolerances_.on_step() && small_step(to.x - from.x, to.x));
  if (observer_ != nullptr && !observer_->observe(to)) interrupted_ = true;
}

void StoppingRule::resume(double step_tolerance) {
  limits_.step_tolerance = step_tolerance;
  if (flat_steps_ >= 2) limits_.slight *= limits_.slight;
  if (!reviewing()) limits_.enough /= 10;
  previous_size_ = kInfinity;
  if (reviewing()) limits_.review = 2 * std::min(iterations_, 1 << 29);
  satisfied_ = false;
  flat_steps_ = idle_steps_ = 0;
}

bool StoppingRule::small_gradient(const Point& point) {
  if (!tolerances_.on_gradient()) return false;
  double largest = 0;
  for (Index j = 0; j < point.x.size(); ++j) {
    const double projected =
        std::clamp(-point.gradient[j], box_.low(j) - point.x[j], box_.high(j) - point.x[j]);
    largest = std::max(largest, std::abs(projected));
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
