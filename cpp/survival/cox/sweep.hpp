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
// tie.hpp. Of compact covariates the sweep takes the dense part, and sparse_terms.hpp adds the rest.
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
  void emit_scores(const Data& data, Team& team, const ScoreSink& sink) const {
    emit_residuals(data, {.x = data.x.all()}, team, sink);
  }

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

  // Which residuals: those of these columns, with or without the events' own part.
  struct Residuals {
    RowBlock x;
    bool observed = true;
    const double* factors = nullptr;
  };

  // These return the sum of the sizes of the information's weights.
  double differentiate(const Data& data, const double* factors, Point& point, Order order, Team& team);
  double sweep(const Data& data, const RowBlock& x, Point& point, Order order, Team& team);
  void find_derivatives(const Data& data, const RowBlock& columns, Index index, Order order, Team& team,
                        int worker);
  // The products of the dense columns with the sparse ones, in a padded column for each of those.
  Matrix cross_information(const Data& data, const double* factors, Team& team) const;
  void emit_residuals(const Data& data, const Residuals& kind, Team& team, const ScoreSink& sink) const;
  void chunk_residuals(const Data& data, const Residuals& kind, Index index, Buffer<double>& means,
                       Vector& hazard_mean) const;

  std::vector<Part> parts_;
  std::vector<Scratch> scratch_;
};

}  // namespace raphson::cox
