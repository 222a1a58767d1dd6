// Each row's influence on a sum over the event times of (x - m) dM, where dM is a row's events less those
// expected. With the risk sets' means as m, that is the score.
//
// The influence is the row's own part of the sum, and what it does through the censoring curve K. A change in
// K scales each pair of a competing event before it and an event time after it. So with q the sum of
// r h (x - m) over those pairs, a row adds q times the slope of -log K in its weight, at each change.
#pragma once

#include "regression/sandwich.hpp"
#include "survival/competing/sums.hpp"

namespace raphson::competing {

class Influences {
 public:
  struct Settings {
    bool counted;                  // a weight is a number of rows: each influence is divided by its root
    bool known_censoring = false;  // leaves out what the rows do through K
  };

  Influences(const Data& data, const Risks& risks) : data_(data), risks_(risks) {}

  // `m` has a padded row for each index. Both tables must outlive the result.
  Scores find(const RowBlock& x, const RowBlock& m, Settings settings, Team& team);

 private:
  void add_up_times();
  void add_pairs_by_time();
  void add_pairs_by_tail();
  void add_up_changes();
  void write(Index row, double* out) const;

  const Data& data_;
  const Risks& risks_;
  RowBlock x_, m_;
  Settings settings_{};
  Index stride_ = 0;
  Buffer<double> passed_;  // the running sums of h m, and a row of zeros
  // For each row that is late or has a tail, the sum of r h m over those times. The others share zeros.
  Buffer<double> extras_;
  Buffer<std::int32_t> extra_rows_;
  // At each change: what a unit of weight does through K if it is censored there, and if it has an event.
  // Until those are known, they hold the steps of q by tail and by time.
  Buffer<double> if_censored_, if_event_;
};

}  // namespace raphson::competing
