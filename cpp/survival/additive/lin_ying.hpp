// Lin and Ying's additive model, h(t | x) = h0(t) + x'beta. With m(t) the mean of the rows at risk,
//
//     A = the integral over time of their scatter about m,
//     U = the sum over events of x - m,  and B = the sum of its squares,
//
// the estimate is A^-1 U and its covariance is A^-1 B A^-1. As in Cox's sweep, a row that joins a set adds r
// b d d' to its scatter. That stays for the rest of the sweep, so A is a single Gram product.
#pragma once

#include "optimize/estimator.hpp"
#include "survival/cox/data.hpp"

namespace raphson::additive {

class LinYing {
 public:
  // Sorts the rows into `data`. If `robust`, an event's weight is squared in the variances.
  LinYing(const Table& x, const SurvivalRows& rows, bool robust, cox::Data& data, Team& team);

  // The estimate's `cov` is B, and `bread` becomes A^-1.
  Estimate fit(Matrix& bread);

  // For the distinct times and entries, by stratum and then from the earliest: each stratum's first place,
  // and then their number.
  std::vector<std::int32_t> bounds() const;

  // Writes a row of 4 + 2 cols for each of those places. It holds the time, and then running sums: over
  // events, of w / S, its variance and its covariances with U; and over the time when any row is at risk, of
  // one and of the mean of the centred columns.
  void trace(std::span<const std::int32_t> bounds, double* out);

 private:
  void sort(const Table& x, const SurvivalRows& rows);
  void find_totals();
  void find_start_means();
  // Calls work(chunk, means), where row k + 1 of `means` is the mean after the chunk's step k. Before that
  // it calls on_block(chunk, steps, deviations, old shares) for each block of steps.
  template <class OnBlock, class Work>
  void sweep(const OnBlock& on_block, const Work& work);
  double total_after(Index step) const {
    if (weights_[step] > 0) return totals_[step] + weights_[step];
    return step + 1 < totals_.size() ? totals_[step + 1] : 0;
  }
  Index stratum(Index step) const {
    return rows_.stratum.empty() ? 0 : rows_.stratum[data_.sets.order[step]];
  }
  double variance_weight(Index step) const { return events_[step] * (robust_ ? events_[step] : 1); }

  const SurvivalRows& rows_;
  cox::Data& data_;
  Team& team_;
  bool robust_;
  // For each step:
  Buffer<double> times_, weights_, events_;  // the weight is negative for an exit
  Buffer<double> totals_;                    // S before it, which is exactly zero for an empty set
  Buffer<double> spans_;                     // the time from it back to when the set is next empty
  Matrix start_means_;                       // a column for each chunk
};

}  // namespace raphson::additive
