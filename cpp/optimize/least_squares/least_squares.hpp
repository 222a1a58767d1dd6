// Nonlinear least squares. For many small fits, keep one DenseSquares, one LeastSquares and one Uncertainty
// for each thread:
//
//   squares.reset(residuals, parameters);
//   squares.data = {observed, weights};
//   const Outcome outcome = solver.solve(squares, box, start, options);
//   squares.find_uncertainty(solver.centre(), box, uncertainty);
#pragma once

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

  // Where the derivatives were last taken. `x` is one short step on from it, whose gain the model predicts
  // more exactly than an evaluation would measure it.
  Point& centre() { return point_; }

  // Moves the centre to `x`, for a caller that reports derivatives there.
  void recentre();

 private:
  // Above this many parameters, the examinations that try each in turn would outlast the solve.
  static constexpr Index kMostExamined = 200;

  // How the cost along the weakest direction compares with the model's curvature.
  enum class Bend : std::uint8_t { real, feigned, sloped };

  Outcome run_legs(const Box& box, const Vector& start, Observer* observer);
  Outcome iterate(const Task& task, const Vector& start);
  void move_to(const Vector& x);
  void leap_to(const Vector& x);
  bool come_back();
  void take_last_step(const Box& box);

  // examinations.cpp. Each examination gives a verdict, or none if it has moved to a lower point.
  std::optional<Outcome> examine_unmoved(const Task& task, const Vector& start);
  std::optional<Outcome> examine_flat(const Task& task, const Vector& start);
  std::optional<Outcome> examine_stall(const Task& task, const Vector& start);
  std::optional<Outcome> examine_valley(const Task& task, const Vector& start, bool feigned = false);
  bool only_redundant(const Box& box);
  bool is_zero(const Vector& start) const;
  bool at_zero_root(const Box& box, const Vector& start);
  bool at_vertex(const Task& task, const Vector& start);
  bool vanishing() const;
  bool cancelling();
  bool legible() const;
  bool inexact() const;
  void factor_undamped();

  // noise.cpp
  bool outgrew_precision() const;
  bool revise_precision(const Task& task);
  Bend measure_bend(const Task& task);

  // newton_finish.cpp
  Outcome try_newton(const Box& box, int max_iterations);

  SumOfSquares* squares_ = nullptr;
  const LeastSquaresOptions* options_ = nullptr;
  GaussNewton undamped_;
  LevenbergMarquardt damped_;
  TrustRegion region_;
  Descent descent_;
  Backtracking halving_{Backtracking::Rule::halving};
  Scale scale_;
  Point point_, trial_;
  Vector x_, weakest_;
  double cost_ = kNaN;
  double first_precision_ = kEpsilon;  // that of the model's type
  double measured_cost_ = 0;           // where the precision was last revised
  double stalled_cost_ = kInfinity;    // when the damping was last begun afresh
  bool sloped_ = false;                // whether a direction that looked flat has led downhill
  bool troubled_ = false;              // whether many steps have failed, on differences
  int valleys_ = 0;                    // flat ones, that have led to a lower cost
  int iterations_ = 0;
};

}  // namespace raphson
