#include "survival/cox/likelihood.hpp"

#include "survival/cox/tree.hpp"

namespace raphson::cox {

void PartialLikelihood::evaluate(Point& point, Order order) {
  team_.poll();
  if (!sweep_.evaluate(data_, point, order, team_)) evaluate_on_tree(data_, point, team_);
}

void PartialLikelihood::describe(Scale& scale) const {
  scale.x = data_.x.coefficient_scale();
  scale.value = data_.sets.event_weight;
}

Scores PartialLikelihood::scores(const Vector& beta) {
  Point point;
  point.x = beta;
  const bool swept = sweep_.evaluate(data_, point, Order::value, team_);
  return {.rows = data_.rows,
          .cols = coefficients(),
          .parts = data_.sets.chunks(),
          .whole_rows = !data_.sets.has_exits,
          .emit = [this, swept, beta](Team& team, const ScoreSink& sink) {
            swept ? sweep_.emit_scores(data_, team, sink) : emit_scores_on_tree(data_, beta, team, sink);
          }};
}

const Estimate& PartialLikelihood::fit(const EstimationOptions& options) {
  const Index events = data_.sets.events, varying = (data_.x.spread().array() > 0).count();
  const bool penalised = options.ridge.size() > 0, only_evaluated = options.limits.max_iterations == 0;
  if (events > 0 && (varying <= events || penalised || only_evaluated)) return estimator_.fit(*this, options);
  unfitted_ = Estimate::none(events == 0 ? Outcome::no_events : Outcome::too_few_events, coefficients());
  return unfitted_;
}

}  // namespace raphson::cox
