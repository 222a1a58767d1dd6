// Nonlinear least squares. For many small fits, keep one DenseSquares, one LeastSquares and one Uncertainty
// for each thread:
//
//   squares.reset(residuals, parameters);
//   squares.data = {observed, weights};
//   const Outcome outcome = solver.solve(squares, box, start, options);
//   squares.find_uncertainty(solver.centre(), box, uncertainty);
#pragma once

#include "optimize/certify/certifier.hpp"
#include "optimize/least_squares/gauss_newton_model.hpp"
#include "optimize/least_squares/levenberg_marquardt.hpp"
#include "optimize/line_search.hpp"

namespace raphson {

// Holds the storage of a solve, so that the next does not allocate.
class LeastSquares {
 public:
  // `start` must lie in the box. The observer, which may be null, sees it as well as each iterate. If the
  // model or its derivatives are not finite there, the cost is not.
  Outcome solve(SumOfSquares& squares, const Box& box, const Vector& start,
                const LeastSquaresOptions& options, Observer* observer = nullptr);

  const Vector& x() const { return x_; }
  double cost() const { return cost_; }
  int iterations() const { return iterations_; }

  // Whether the certifier accepted the point. A test of the caller's ends a solve as converged without it.
  bool verified() const { return verified_; }

  // Where the derivatives were last taken. `x` is one short step on from it, whose gain the model predicts
  // more exactly than an evaluation would measure it.
  Point& centre() { return point_; }

  // Moves the centre to `x`, for a caller that reports derivatives there.
  void recentre();

 private:
  Outcome iterate(const Task& task);
  std::optional<Outcome> run_certifier(const Task& task);
  bool derivatives_mislead(const Task& task);
  void move_to(const Vector& x);
  void take_last_step(const Box& box);

  SumOfSquares* squares_ = nullptr;
  const LeastSquaresOptions* options_ = nullptr;
  GaussNewton undamped_;
  LevenbergMarquardt damped_;
  TrustRegion region_;
  Descent descent_;
  Backtracking halving_{Backtracking::Rule::halving};
  GaussNewtonModel model_;
  std::optional<certify::Certifier> certifier_;
  Scale scale_;
  Point point_, trial_;
  Vector x_;
  double cost_ = kNaN;
  bool verified_ = false;
  int iterations_ = 0;
};

}  // namespace raphson
