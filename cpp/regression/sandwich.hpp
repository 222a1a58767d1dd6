#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "linalg/rows.hpp"

namespace raphson {

// Takes the scores (weighted contributions to the gradient) of some of the data's rows: scores.row(k) belongs
// to row rows[k]. Calls with one `part` come in a fixed order, from one thread.
using ScoreSink = std::function<void(Index part, const RowBlock& scores, const std::int32_t* rows)>;

// A model's scores: `emit` hands them all to the sink, in `parts` independent parts, on the given team.
struct Scores {
  Index rows = 0, cols = 0, parts = 1;
  bool whole_rows = true;  // false if a row's score comes in several pieces, to be added
  std::function<void(Team&, const ScoreSink&)> emit;
};

// The robust covariance, V (sum over clusters of u u') V, where u is a cluster's total score. `cluster` holds
// a code in [0, clusters) for each row, or is empty if each row stands alone.
//
// V is the inverse of the information plus `ridge`, which may be empty. A parameter that the ridge alone
// determines has no scores, and keeps its variance in V: zero would claim certainty.
Matrix sandwich(const Matrix& cov, const Vector& ridge, const Scores& scores,
                std::span<const std::int32_t> cluster, Index clusters, Team& team);

}  // namespace raphson
