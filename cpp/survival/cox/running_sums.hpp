// The first half of Cox's sweep: each step's risk r, the total S and mean m of the set that it joins, and the
// sum H of the hazards at which it is at risk. It is the scan and its transpose, in Packs and on threads:
// each chunk of steps works alone, from what its neighbours carry into it.
#pragma once

#include <vector>

#include "survival/cox/risk_set.hpp"
#include "survival/cox/tie.hpp"

namespace raphson::cox {

// `values` in the lanes from step i up to `end`, and zero in the rest.
inline Pack before(Index end, Index i, Pack values) {
  return select(Pack::ramp(static_cast<double>(i)) < static_cast<double>(end), values, 0.0);
}

inline Pack weights_at(const RiskSets& sets, Index i) {
  return sets.weights.empty() ? 1.0 : Pack::load(&sets.weights[i]);
}

// The weight of each step that is an event, and zero for the others.
inline Pack events_at(const RiskSets& sets, Index i) {
  return select(Pack::load(&sets.terms[i]) > 0.0, weights_at(sets, i), 0.0);
}

class RunningSums {
 public:
  // What a chunk of steps needs from its neighbours and gives to them, and its part of the log-likelihood.
  struct alignas(64) Chunk {
    Index last_restart;  // its last step that restarts the sweep, or else its first
    bool restarts;
    double tail_total;  // the risk added from that step on, and the risk-weighted sum of x
    Vector tail_sum;
    double start_total;  // the set that it starts with
    Vector start_mean;
    double head_hazard;   // what it adds to H for the chunks before it
    double later_hazard;  // what the chunks after it add to H, from last_restart on
    std::vector<Tie> ties;
    double event_etas, log_totals, hazard_sum;
  };

  // Returns the log-likelihood, or NaN if the risks span too wide a range for running sums.
  double find(const Data& data, const Vector& beta, Team& team);
  // Does the same, and returns whether each risk set is accurate by itself, and not just their sum.
  bool resolve(const Data& data, const Vector& beta, Team& team);
  // Finds H again, with each event time counted factors[step] times, or once if they are null.
  void find_hazards(const Data& data, const double* factors, Team& team);

  // A chunk's arrays are indexed by step.
  const Chunk& chunk(Index index) const { return chunks_[index]; }
  const double* risks(Index index) const { return of_chunk(risks_, index); }
  const double* totals(Index index) const { return of_chunk(totals_, index); }
  const double* hazards(Index index) const { return of_chunk(hazards_, index); }
  // H, for a Pack of steps.
  Pack cumulative_hazards(Index index, Index step) const {
    const double later = chunks_[index].later_hazard;
    return Pack::load(hazards(index) + step) + (later - before(chunks_[index].last_restart, step, later));
  }

  double cumulative_hazard(Index index, Index step) const {
    return hazards(index)[step] + (step >= chunks_[index].last_restart ? chunks_[index].later_hazard : 0);
  }

  // The padded mean that a chunk starts with. Here and below, x is all of the data's columns or its dense
  // part.
  void write_start_mean(const Data& data, const RowBlock& x, Index index, double* mean) const;
  // The parts of each new total that were there before the step, and that it adds.
  void find_fractions(Index index, Range block, double* old_fractions, double* new_fractions) const;
  // Row i of `means` becomes the mean before the chunk's step i.
  void find_means(const Data& data, const RowBlock& x, Index index, Buffer<double>& means) const;
  void emit_risk_sets(const Data& data, bool with_means, Team& team, const RiskSetSink& sink) const;
  // For data without exits: writes the log of each step's expected events, r H / w, at its row. Returns false
  // if any is too small to be known so.
  bool write_log_expected(const Data& data, double* out, Team& team) const;

 private:
  // Chunks lie a Pack apart, so that each may write past its end.
  static const double* of_chunk(const Buffer<double>& steps, Index chunk) {
    return &steps[chunk * Pack::kSize];
  }
  static double* of_chunk(Buffer<double>& steps, Index chunk) { return &steps[chunk * Pack::kSize]; }

  void find_risks(const Data& data, Index index);
  void pass_sets_forward(const Data& data);
  void find_chunk_hazards(const Data& data, Index index, const double* factors);
  void accumulate_hazards(const Data& data, Index index);

  Vector beta_;             // padded
  Buffer<double> risks_;    // r
  Buffer<double> totals_;   // S before the step
  Buffer<double> hazards_;  // H, within the chunk
  std::vector<Chunk> chunks_;
};

}  // namespace raphson::cox
