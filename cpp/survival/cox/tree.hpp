// The Cox partial likelihood for any linear predictor, however wide its range: no overflow and no
// subtraction.
//
// The event times are the leaves of a binary tree. A row joins the risk set at the highest nodes whose times
// it spans, so each leaf's set is built by additions alone, each relative to its largest risk so far. The
// terms are the Sweep's, written with G = S H, the number of events expected among a set's rows; r b H is
// then a b G. A row joins up to 2 log2(times) nodes, which is why this is not the only method.
#pragma once

#include "optimize/objective.hpp"
#include "regression/sandwich.hpp"
#include "survival/cox/risk_set.hpp"

namespace raphson::cox {

// Evaluates the negative log-likelihood and both derivatives.
void evaluate_on_tree(const Data& data, Point& point, Team& team);

// Hands the weighted score residuals to `sink`, as its part 0. A row's residual comes whole, with its first
// step. With `factors`, each event time counts factors[step] times.
void emit_scores_on_tree(const Data& data, const Vector& beta, Team& team, const ScoreSink& sink,
                         const double* factors = nullptr);

// Hands each event time's risk set to `sink`, as its part 0.
void emit_risk_sets_on_tree(const Data& data, const Vector& beta, Team& team, const RiskSetSink& sink);

// The information, with each event time counted factors[step] times.
Matrix information_on_tree(const Data& data, const Vector& beta, const double* factors, Team& team);

}  // namespace raphson::cox
