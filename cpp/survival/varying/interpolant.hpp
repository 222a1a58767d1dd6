// On a stretch of time over which no predictor moves far, every row's risk at any time is one and the same
// combination of its risks at a few nodes:
//
//     exp(load . course[j]) = sum over r of weight[j, r] exp(load . course[node r])
//
// That holds to about 1e-13, as the risk is a smooth function of the course. The nodes and weights are those
// of empirical interpolation (Barrault et al. 2004): Gaussian elimination with full pivoting, on the risks of
// some trial loads. Every time's weights are then checked on other trial loads. So a sum over rows and times
// costs rows times nodes, and not rows times times.
#pragma once

#include "survival/varying/predictors.hpp"

namespace raphson::varying {

inline constexpr Index kMostNodes = 32;

class Interpolant {
 public:
  explicit Interpolant(const Predictors& predictors) : predictors_(predictors) {}

  // Returns false if the times are too many, or the predictors move too far, for one interpolant.
  bool assign(Range times);

  // The number of nodes, in whole Packs. The spare ones have no weight.
  Index width() const { return padded(nodes_); }
  const double* weights(Index index) const { return weights_.data() + (index - times_.begin) * width(); }
  // The index at which `risks` are centred.
  Index middle() const { return middle_; }
  // Writes a row's risks at the nodes, given their logarithm at the middle.
  void risks(Index row, double log_risk, double* out) const;

 private:
  bool interpolate();
  bool weigh(const Matrix& factors, const RowMatrix& trials);
  void place(std::span<const Index> nodes);

  const Predictors& predictors_;
  Range times_;
  Index middle_ = 0, nodes_ = 0;
  Matrix moves_;  // of the course from the middle, with a row for each node
  Vector weights_;
};

// The index in (begin, end) that halves the arc of at least two times, if that is too long for one
// interpolant, or else their number.
Index halfway(const Predictors& predictors, Range times);

}  // namespace raphson::varying
