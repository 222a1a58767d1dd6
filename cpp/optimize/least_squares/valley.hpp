// From a start in the wrong units a model can act as a simpler one, as a slow decay does as a line. The best
// such curve lies in a valley that is flat to the last digit, just like a redundant model's minimum. Only a
// walk along it, for many powers of ten, tells the two apart.
#pragma once

#include <optional>

#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// Rescales some parameters again and again, and refits the others, for as long as the cost does not rise.
// It leaves the model's centre anywhere.
class Valley {
 public:
  Valley(SumOfSquares& squares, const Box& box, const Point& origin);

  // Shrinks each of the `loose` parameters, each pair as a change of units would, and all of them. Returns
  // whether the first can shrink without end, as a redundant one can.
  bool rescale(const std::vector<Index>& loose);

  // Grows parameter j, for a slope that the Jacobian's errors hide. Returns whether the cost stayed level
  // at first, and then fell.
  bool grow(Index j);

  // The lowest point so far, if it is clearly below the origin.
  const std::optional<Vector>& lower() const { return lower_; }

 private:
  bool walk(const Vector& factors, int most_refits);
  bool walk_if_level(const Vector& factors);
  bool stride_on(const Vector& factors, int most_refits);
  bool settle(const Vector& factors);
  bool place(const Vector& factors);
  bool unchanged() const { return std::abs(point_.value - cost_) <= 1e-9 * cost_; }
  void refit(const Vector& factors);
  bool descend();
  // The highest cost that is no rise.
  double level() const { return 1.001 * lowest_ + blur(lowest_); }
  // The bound on rounding is loose if growing terms cancel before they are rounded.
  double blur(double cost) const { return std::min(10 * squares_.rounding(cost).noise(cost), margin_); }

  SumOfSquares& squares_;
  const Box& box_;
  const Point& origin_;
  double lowest_;
  double margin_;  // a change that is beyond doubt
  std::optional<Vector> lower_;
  Vector x_;  // the walk's last level point
  double cost_ = kNaN;
  int refits_ = 0, level_strides_ = 0;
  Point point_, trial_;
  Face face_;
  std::vector<Index> held_;
  Vector step_;
};

}  // namespace raphson
