// From a start in the wrong units a model can act as a simpler one, as a slow decay does as a line. The best
// such curve lies in a valley that is flat to the last digit, just like a redundant model's minimum. Only a
// walk along it, for many powers of ten, tells the two apart.
#pragma once

#include <algorithm>
#include <optional>

#include "optimize/least_squares/margins.hpp"
#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// Rescales some parameters again and again, and refits the others, for as long as the cost does not rise.
// It leaves the model's centre anywhere.
class Valley {
 public:
  // The factors are those of the `origin`, without the `held` parameters. It walks the `most` largest terms.
  Valley(SumOfSquares& squares, const Box& box, const Point& origin, const std::vector<Index>& held,
         std::size_t most);

  // Rescales them: each alone, each pair as a change of units would, and all of them. Returns
  // whether the first can shrink without end, as a redundant one can.
  bool rescale();

  // Grows the first, for a slope that the Jacobian's errors hide. Returns whether the cost stayed level
  // at first, and then fell.
  bool grow();

  // If most parameters are unidentified, rescales each by many powers of ten at once, over any ridge, and
  // refits them all where that determines more of them.
  void leap();

  // The lowest point so far, if it is clearly below the origin.
  const std::optional<Vector>& lower() const { return lower_; }

  // Whether the walks met a Jacobian of higher rank than the origin's, and its neighbours have none. A
  // redundancy holds everywhere, and a singular minimum at one point; what holds over a region is a plateau.
  bool is_plateau();

 private:
  bool is_unidentified(Index j) const { return std::ranges::binary_search(unidentified_, j); }
  Vector find_neighbour() const;
  bool walk(const Vector& factors, int most_refits);
  bool walk_if_level(const Vector& factors);
  bool stride_on(const Vector& factors, int most_refits);
  bool settle(const Vector& factors);
  bool place(const Vector& factors);
  bool unchanged() const { return std::abs(point_.value - cost_) <= 1e-9 * cost_; }
  void refit(const Vector& factors);
  bool descend();
  bool centre_on(const Vector& x);
  bool outranks_origin();
  // The highest cost that is no rise.
  double level() const { return (1 + kClearChange) * lowest_ + blur(lowest_); }
  // The bound on rounding is loose if growing terms cancel before they are rounded.
  double blur(double cost) const {
    return std::min(kNoiseMargin * squares_.rounding(cost).noise(cost), margin_);
  }

  SumOfSquares& squares_;
  const Box& box_;
  const Point& origin_;
  std::vector<Index> origin_held_, unidentified_, walked_, idle_;
  Index origin_nulls_;
  Vector neighbour_;
  std::vector<Vector> outranking_;  // where the rank seemed higher
  double lowest_;
  double margin_;  // a change that is beyond doubt
  std::optional<Vector> lower_;
  Vector x_;  // the walk's last level point
  double cost_ = kNaN;
  int most_growths_, refits_ = 0, level_strides_ = 0;
  Point point_, trial_;
  Face face_;
  std::vector<Index> held_;
  Vector step_;
};

}  // namespace raphson
