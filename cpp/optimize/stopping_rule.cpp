#include "optimize/stopping_rule.hpp"

#include <utility>

namespace raphson {

std::optional<Outcome> StoppingRule::check(const Point& point, const Proposal& proposal, int iterations) {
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

  if (iterations >= limits_.max_iterations) return Outcome::max_iterations;
  return std::nullopt;
}

}  // namespace raphson
