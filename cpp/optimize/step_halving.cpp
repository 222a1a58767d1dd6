#include "optimize/step_halving.hpp"

namespace raphson {

bool StepHalving::search(Objective& objective, Order order, const Scale& scale, const Point& from,
                         const Vector& step, Point& trial) {
  // Where the objective is nearly linear, Newton's step can be too long by hundreds of halvings.
  constexpr double kLongest = 100;
  const double size = scale.relative(step, from.x);
  for (double length = std::min(1.0, kLongest / size); length * size > kEpsilon; length /= 2) {
    trial.x = from.x + length * step;
    objective.evaluate(trial, order);
    // The last steps to a minimum gain less than the value's rounding error.
    if (std::isfinite(trial.value) && trial.value <= from.value + scale.noise(from.value)) return true;
  }
  return false;
}

}  // namespace raphson
