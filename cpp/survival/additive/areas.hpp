// The areas under many rows' survival curves, where the cumulative hazard is linear in a row's features.
//
// Time is cut into segments, on each of which the features' coefficients run along a line. The segments are
// the leaves of a tree, whose nodes know the mean and covariance of the coefficients over their time. Where a
// row's hazard H moves little within a node, the mean of exp(-H) is exp(-mean H) (1 + var H / 2), and the
// remainder is below 1e-7 of the area. So a row's cost depends on how far H moves, and not on the segments.
#pragma once

#include <vector>

#include "linalg/types.hpp"
#include "parallel/team.hpp"

namespace raphson {

// The mean of min(exp(-H), 1) while H runs along a line.
double mean_survival(double first, double last);

class AreaTree {
 public:
  using Rows = Eigen::Map<const RowMatrix>;

  // The coefficients at the start and at the end of each segment.
  AreaTree(const double* widths, const Rows& starts, const Rows& ends);

  // Over some segments, of the curve with H = coefficients . features - shift.
  double area(Range segments, const Vector& features, double shift) const;

 private:
  // The nodes of one height, as rows.
  struct Level {
    Vector widths;
    RowMatrix means, lows, highs, covariances;
  };
  struct Curve {
    Range segments;
    const Vector& features;
    double shift, area = 0;
  };

  void add(Index height, Index node, Curve& curve) const;
  bool expand(const Level& level, Index node, Curve& curve) const;

  const double* widths_;
  Rows starts_, ends_;
  std::vector<Level> levels_;
};

}  // namespace raphson
