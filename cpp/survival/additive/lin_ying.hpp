// Lin and Ying's additive model, h(t | x) = h0(t) + x'beta. With m(t) the mean of the rows at risk,
//
//     A = the integral over time of their scatter about m,
//     U = the sum over events of x - m,  and B = the sum of its squares,
//
// the estimate is A^-1 U and its covariance is A^-1 B A^-1. As in Cox's sweep, a row that joins a set adds r
// b d d' to its scatter. That stays for the rest of the sweep, so A is a single Gram product.
#pragma once

#include "regression/estimator.hpp"
#include "survival/cox/data.hpp"

namespace raphson::additive {

class LinYing {
 public:
  // Sorts the rows into `data`. If `robust`, an event's weight is squared in the variances.
  LinYing(const Design& x, const SurvivalRows& rows, bool robust, cox::Data& data, Team& team);

  // The estimate's `cov` is B, and `bread` becomes A^-1.
  Estimate fit(Matrix& bread);

  // For the distinct times and entries, by stratum and then from the earliest: each stratum's first index,
  // and then their number.
  std::vector<std::int32_t> bounds() const;

  // Writes a row of 4 + 2 cols for each of those times. It holds the time, and then running sums: over
  // events, of w / S, its variance and its covariances with U; and over the time when any row is at risk, of
  // one and of the mean of the centred columns.
  void trace(std::span<const std::int32_t> bounds, double* out);

 private:
  void sort();
  void find_totals();
  // Calls work(chunk, mean, worker), with the mean of the set before the chunk's first step.
  template <class Work>
  void for_each_chunk(const Work& work);
  // Calls on_block(steps, deviations, old fractions) for each block of a chunk's steps, and then
  // on_time(steps, mean) for each distinct time that ends in the block, with the mean of its set.
  template <class OnBlock, class OnTime>
  void sweep(Index chunk, const double* start, const OnBlock& on_block, const OnTime& on_time) const;
  std::vector<Index> find_collinear() const;

  // For each step. The weight is negative for an exit, and the span is the time back to an empty set.
  double weight(Index step) const { return data_.sets.weight(step); }
  double event(Index step) const { return data_.sets.terms[step]; }
  double span(Index step) const { return spans_.empty() ? times_[step] : spans_[step]; }
  double total_after(Index step) const {
    if (weight(step) > 0) return totals_[step] + weight(step);
    return step + 1 < totals_.size() ? totals_[step + 1] : 0;
  }
  Index stratum(Index step) const {
    return rows_.stratum.empty() ? 0 : rows_.stratum[data_.sets.order[step]];
  }
  double variance_weight(Index step) const { return event(step) * (robust_ ? event(step) : 1); }

  const Design& x_;
  const SurvivalRows& rows_;
  cox::Data& data_;
  Team& team_;
  bool robust_;
  Buffer<double> times_, spans_;
  Buffer<double> totals_;  // S before each step, which is exactly zero for an empty set
};

}  // namespace raphson::additive
