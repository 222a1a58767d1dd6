#include "optimize/profile.hpp"

#include <algorithm>
#include <utility>

#include "optimize/line_search.hpp"
#include "optimize/quasi_newton.hpp"

namespace raphson {

double Profile::rise(Index j, double place, Point& to) const {
  const Index n = point.x.size();
  place = std::clamp(place, task.box.low(j), task.box.high(j));
  if (place == point.x[j]) return kInfinity;
  Box box =
      task.box.bounded() ? task.box : Box{Vector::Constant(n, -kInfinity), Vector::Constant(n, kInfinity)};
  box.lower[j] = box.upper[j] = place;
  const Task held{task.objective, box, task.scale, task.rule};

  // The profile sets out along column j of the inverse.
  task.box.move(point.x, (place - point.x[j]) / inverse(j, j), inverse.col(j), to.x);
  to.x[j] = place;
  task.objective.probe(to, Order::value);
  if (std::abs(to.value - point.value) <= level) return 0;
  if (to.value > point.value) task.objective.complete(to, Order::gradient);
  if (!std::isfinite(to.value)) return kInfinity;

  QuasiNewton bfgs;
  bfgs.restart(inverse);
  Wolfe search;
  Proposal proposal;
  Point next;
  double gain = kInfinity;
  for (Index iteration = 0;; ++iteration) {
    const double change = to.value - point.value;
    if (change < -level) return change;
    bfgs.propose(held, to, proposal);
    const double promised = -proposal.step.dot(to.gradient);
    // The estimate of the inverse can be far too small, and its promise with it.
    const double little = std::max(1e-8 * change, level / 4);
    const bool settled = std::abs(promised) <= little && gain <= std::max(1e-3 * change, level);
    if (iteration == 30 + 5 * n) return change <= level ? 0 : kNaN;
    if (settled || !search.search(held, Order::gradient, to, proposal.step, next))
      return change <= level ? 0 : std::abs(promised) <= 1e-3 * change ? change : kNaN;
    bfgs.learn(to, next);
    gain = to.value - next.value;
    std::swap(to, next);
  }
}

}  // namespace raphson
