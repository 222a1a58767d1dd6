#include "optimize/trust_region.hpp"

#include <algorithm>
#include <utility>

namespace raphson {

Outcome TrustRegion::run(const Task& task, StepStrategy& strategy, Point& point) {
  if (!std::isfinite(point.value)) return Outcome::non_finite;
  while (true) {
    if (task.rule.stops(point)) return Outcome::stopped;
    strategy.build(task, point, proposal_);
    if (const auto outcome = task.rule.check(point, proposal_)) return *outcome;
    if (!find_step(task, strategy, point)) return Outcome::stalled;
    task.rule.advance(point, trial_);
    std::swap(point, trial_);
  }
}

bool TrustRegion::find_step(const Task& task, StepStrategy& strategy, const Point& point) {
  constexpr int kMostRejections = 200;
  // With the noise added to both falls, the ratio tends to 1 where rounding hides them.
  const double noise = task.scale.noise(point.value);
  for (int rejections = 0; rejections < kMostRejections; ++rejections) {
    strategy.step(task, point, step_);
    if (!(task.scale.relative(step_, point.x) > kEpsilon)) return false;
    const double predicted = std::max(place_trial(task.box, strategy, point), 0.0);
    task.objective.probe(trial_, strategy.order());
    const double ratio = (point.value - trial_.value + noise) / (predicted + noise);
    if (std::isfinite(trial_.value) && ratio > 1.18) stretch(task, strategy, point);
    if (std::isfinite(trial_.value) && ratio > acceptance_) task.objective.complete(trial_, strategy.order());
    const bool valid = std::isfinite(trial_.value) && !std::isnan(ratio);
    strategy.adapt(valid ? ratio : -kInfinity, step_);
    if (valid && ratio > acceptance_) return true;
  }
  return false;
}

// Where the curvature fades along the step, as on a quartic, Newton's step is up to three times too short. A
// value costs less than another model.
void TrustRegion::stretch(const Task& task, const StepStrategy& strategy, const Point& point) {
  const double longest = std::min(3.0, strategy.slack(step_));
  for (int length = 2; length <= longest; ++length) {
    task.box.move(point.x, length, step_, further_.x);
    task.objective.probe(further_, strategy.order());
    if (!std::isfinite(further_.value) || further_.value >= trial_.value) return;
    std::swap(further_, trial_);
  }
}

// Sets trial_.x and returns the predicted fall. A step that crosses a bound is either projected on the box
// or cut short at the first bound, whichever the model prefers.
double TrustRegion::place_trial(const Box& box, StepStrategy& strategy, const Point& point) {
  box.move(point.x, 1, step_, trial_.x);
  const double room = box.room(point.x, step_);
  if (room >= 1) return strategy.predict(point, step_);
  projected_ = trial_.x - point.x;
  const double if_projected = strategy.predict(point, projected_);
  projected_ = room * step_;
  const double if_cut = strategy.predict(point, projected_);
  if (if_projected > if_cut) return if_projected;
  box.move(point.x, room, step_, trial_.x);
  return if_cut;
}

}  // namespace raphson
