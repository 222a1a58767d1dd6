// The Cox partial likelihood in one sweep over the risk sets.
//
// Step i adds risk r = w exp(eta) to a set of total risk S and mean m. With the deviation d = x - m and the
// fractions a = r / (S + r) and b = 1 - a, the mean becomes b m + a x, and the set's scatter matrix grows by
// r b d d'. That growth is in the risk set of every later step, which has hazard h = w / S if it is an event.
// With H the sum of those h,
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
#include "survival/cox/running_sums.hpp"

namespace raphson::cox {

class Sweep {
 public:
  // Evaluates the negative log-likelihood. Returns false if the risks span too wide a range for running sums
  // to be accurate, which the Tree then handles.
  bool evaluate(const Data& data, Point& point, Order order, Team& team);

  // The weighted score residuals at the last point, which was evaluated with success.
  void emit_scores(const Data& data, Team& team, const ScoreSink& sink) const;

  // The information at the point of `sums`, with each event time counted factors[step] times. It spoils the
  // scores.
  Matrix information(const Data& data, const double* factors, Team& team);

  RunningSums sums;

 private:
  // A chunk's part of the result.
  struct alignas(64) Part {
    double gross_weight;
    Vector score;
    Gram information;
  };

  // One worker's blocks of padded rows.
  struct Scratch {
    Buffer<double> means, deviations, gaps;
    Vector mean, mean_without;
  };

  void find_parts(const Data& data, Order order, Team& team);
  void find_derivatives(const Data& data, Index index, Order order, Team& team, int worker);
  void sum_information(Index cols, Matrix& sum);
  void chunk_scores(const Data& data, Index index, Buffer<double>& means, Vector& hazard_mean) const;

  std::vector<Part> parts_;
  std::vector<Scratch> scratch_;
};

}  // namespace raphson::cox
