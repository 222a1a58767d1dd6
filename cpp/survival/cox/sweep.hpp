// The Cox partial likelihood in one sweep over the risk sets.
//
// Step i adds risk r = w exp(eta) to a set of total risk S and mean m. With shares a = r / (S + r) and b = 1
// - a, and the deviation d = x - m, the mean becomes b m + a x, and the set's scatter matrix grows by r b d
// d'. That growth is in the risk set of every later step, which has hazard h = w / S if it is an event. With
// H the sum of those h,
//
//     log-likelihood = sum over events of w (eta - log S)
//     score          = sum over events of w b d
//     information    = sum over steps of r b H d d'
//
// So the information is a single Gram product, and no two large sums are subtracted. Ties add the terms in
// tie.hpp.
#pragma once

#include <vector>

#include "linalg/gram.hpp"
#include "optimize/objective.hpp"
#include "regression/sandwich.hpp"
#include "survival/cox/risk_set.hpp"
#include "survival/cox/tie.hpp"

namespace raphson::cox {

class Sweep {
 public:
  // Evaluates the negative log-likelihood. Returns false if the risks span too wide a range for running sums
  // to be accurate, which the Tree then handles.
  bool evaluate(const Data& data, Point& point, Order order, Team& team);

  // The weighted score residuals at the last point, which was evaluated with success.
  void emit_scores(const Data& data, Team& team, const ScoreSink& sink) const;

  // Finds the risk sets at a point, and returns whether each is accurate by itself, and not just their sum.
  bool resolve_sets(const Data& data, Point& point, Team& team);
  // For data without exits: writes the log of each step's expected events, r H / w, at its row. Returns false
  // if any is too small to be known so.
  bool write_log_expected(const Data& data, double* out, Team& team) const;
  void emit_risk_sets(const Data& data, bool with_means, Team& team, const RiskSetSink& sink) const;

  // The information at that point, with each event time counted factors[step] times. It spoils the scores.
  Matrix information(const Data& data, const double* factors, Team& team);

 private:
  // What a chunk of steps needs from its neighbours and gives to them, and its part of the result.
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

    double loglik, hazard_sum, gross_weight;
    Vector score;
    Gram information;
  };

  // One worker's blocks of padded rows.
  struct Scratch {
    Buffer<double> means, deviations, gaps;
    Vector mean, mean_without;
  };

  // A chunk's view of a per-step array. Chunks lie a Pack apart, so that each may write past its end.
  template <class Steps>
  static auto of_chunk(Steps& steps, Index chunk) {
    return steps.data() + chunk * Pack::kSize;
  }

  bool find_value(const Data& data, Point& point, Team& team);
  void find_risks(const Data& data, Index index);
  void pass_sets_forward(const Data& data);
  void find_hazards(const Data& data, Index index);
  void accumulate_hazards(const Data& data, Index index);
  void pass_hazards_back();
  void find_derivatives(const Data& data, Index index, Order order, Team& team, int worker);
  void sum_information(Index cols, Matrix& sum);
  // Row i of `means` becomes the mean before the chunk's step i.
  void find_means(const Data& data, Index index, Buffer<double>& means) const;
  void find_shares(Index index, Range block, double* old_shares, double* new_shares) const;
  void chunk_scores(const Data& data, Index index, Buffer<double>& means, Vector& hazard_mean) const;

  Vector beta_;             // padded
  Buffer<double> risks_;    // r
  Buffer<double> totals_;   // S before the step
  Buffer<double> hazards_;  // H, within the chunk
  std::vector<Chunk> chunks_;
  std::vector<Scratch> scratch_;
};

}  // namespace raphson::cox
