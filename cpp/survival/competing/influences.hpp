// Each row's influence on a sum over the event times of (x - m) dM, where dM is a row's events less those
// expected. With the risk sets' means as m, that is the score.
//
// The influence is the row's own part of the sum, and what it does through the censoring curve K. A change in
// K scales each pair of a competing event before it and an event time after it. So with q the sum of r h (x -
// m) over those pairs, a row adds q times the slope of -log K in its weight, at each change.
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

  // `m` has a padded row for each index. All the arguments must outlive the result.
  Scores find(const Data& data, const Risks& risks, const RowBlock& x, const RowBlock& m, Settings settings);

 private:
  void add_layer(const Data& data, const Data::Layer& layer, const Risks& risks, const RowBlock& x,
                 const RowBlock& m);
  void add_up_changes(const Data& data, bool known);
  // Where a row that is late or has a tail keeps its sum of r h m over those times.
  double* extra(Index row) { return &extras_[extra_rows_[row] * stride_]; }

  Index stride_ = 0;
  Buffer<double> passed_;  // the running sums of h m, and a row of zeros
  Buffer<double> extras_;  // the first row is zero
  Buffer<std::int32_t> extra_rows_;
  Buffer<double> jumps_,
      drifts_;  // at each change: q times its slope, and the running sum of that times its rate
};

}  // namespace raphson::competing
