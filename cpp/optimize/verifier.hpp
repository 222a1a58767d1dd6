#pragma once

#include "optimize/newton.hpp"
#include "optimize/problem.hpp"
#include "optimize/profile.hpp"
#include "optimize/treads.hpp"

namespace raphson {

// Decides whether the point where a method ended is a minimum, from the true curvature and not the method's
// own estimate. At a minimum no direction curves downward, and Newton's iteration contracts; its steps also
// give the result its last digits.
//
// A parameter's size is |x_j| + scale_j, and a step's is the largest of |step_j| / size_j. A parameter's
// stiffness is |H_jj| size_j^2: the change in the value that a move of its own size would make.
class Verifier {
 public:
  // A Hessian that was not given costs n gradients. Above the first size, products with it come first; above
  // the second, they are all there is. Products that were given also come before a Hessian that was.
  static constexpr Index kAlwaysDense = 20, kEverDense = 200;

  // A minimum is verified when Newton's step is at most `tolerance`, relative to the parameters.
  Verifier(Problem& problem, const Task& task, const Point& start, double tolerance)
      : problem_(problem), task_(task), start_(start.x), start_value_(start.value), tolerance_(tolerance) {}

  // Returns the verdict, or nothing if it has moved `point` on and the method should resume. It leaves a
  // saddle only if it may `escape`.
  std::optional<Outcome> verify(Point& point, bool escape);

  // The verdict on a point that must stay where it is: converged if it is close to a minimum, else stopped.
  Outcome judge(Point& point);

  // Whether the point that `judge` last saw is close enough to a minimum to be worth looking for one.
  bool promising() const { return distance_ <= kFar; }

  // Whether the last `verify` rested on values alone, because Newton's iteration did not contract.
  bool weighed() const { return weighed_; }

  // The size against which a change in the value at `point` is judged: its own, and what has been gained.
  double magnitude(const Point& point) const { return std::abs(point.value) + start_value_ - point.value; }

  // Whether its Newton step crossed a bound.
  bool blocked() const { return blocked_; }

  // Whether a parameter has grown out of all proportion to its start, or the point is in a valley whose end
  // was not found.
  bool runaway(const Point& point) const { return unresolved_ || growth(point).maxCoeff() > most_growth_; }

  // Whether the point is so far out that the parameters' last digits could hide a valley's slope, and its
  // value passes for zero though the objective is nearer zero where they are small.
  bool stranded(const Point& point);

  // The relative size of the first Newton step that the last `verify` found.
  double distance() const { return distance_; }

  // The inverse of the Hessian that it used, made positive definite; empty if it formed none.
  void invert(Matrix& inverse) const;

 private:
  // Sizes of steps.
  static constexpr double kFar = 0.5;    // the longest look that keeps a large parameter's sign
  static constexpr double kLong = 5e-2;  // beyond it, neither the Hessian nor the active bounds are the same
  static constexpr double kNear = 1e-2;  // a look within which the curvature outweighs the higher terms
  static constexpr double kLoose =
      1e-3;  // close enough where the caller's test, or settled values, end a solve
  static constexpr double kClose = 1e-5;  // close enough where rounding or a limit prevents a closer approach
  static constexpr double kLastDigits = 4 * kEpsilon;
  // A step within this multiple of the target is too short for another Hessian to improve on.
  static constexpr double kSlack = 100;

  // A change in the value, relative to its magnitude, that is no sign of a slope: 1e3 times its rounding.
  static constexpr double kFaint = 1e-11;
  // A value or a stiffness that is this many times smaller than another is nothing beside it; so is a start
  // beside a parameter that has grown by this factor.
  static constexpr double kVast = 1e6;

  std::optional<Outcome> close_in(Point& point, bool escape);
  bool turn_to_matrix();
  bool matrix_within_reach() const;
  bool build_model(Point& point);
  void factor_hessian(Point& point);
  bool is_firm(const Point& point);
  void set_scales(const Point& point);
  double size_of(const Vector& step, const Point& at) const { return scale_.relative(step, at.x); }
  // Twice what Newton's step should gain.
  double promise(const Point& at) const { return -step_.dot(at.gradient); }
  // An eigenvalue of the scaled Hessian that is smaller than this could be error, of either sign.
  double doubt() const { return 10 * problem_.hessian_error(); }
  Index most_products(Index otherwise) const;
  Vector growth(const Point& point) const;
  void solve(const Point& at, Vector& step);
  bool released(const Point& before, const Point& after) const;
  double try_newton_step(const Point& point);
  bool slight(const Point& point) const;
  double rise(const Point& from, double length, const Vector& direction, Point& to) const {
    return probe_rise(task_, from, length, direction, to);
  }
  std::optional<Outcome> move(Point& point, Point& to);

  // In verifier_values.cpp.
  std::optional<Outcome> weigh_by_values(Point& point);
  std::optional<Outcome> weigh_level_step(Point& point, bool level);
  bool settled(const Point& point) const;
  bool backtrack(const Point& point);
  double measure_noise(const Point& point, const Vector& spacing);

  // In verifier_probes.cpp.
  bool explore_doubtful_directions(const Point& point);
  bool look_both_ways(const Point& point, bool closely);
  bool leave_ridge(const Point& point);
  bool open_saddle(const Point& point);
  std::optional<Outcome> survey(const Point& point);
  std::optional<Outcome> follow_path(const Point& point, double flat);
  double measure_noise(const Point& point);
  bool vanished(const Point& point) const;
  bool creeping(const Point& point) const;
  bool rescale(Point& point);
  bool seek_downward_curve(const Point& point);
  bool has_floor(const Point& point, const Vector& back) {
    return find_edge(task_, point, back, far_) == Edge::sheer;
  }
  bool sinks(const Point& point);
  Tread find_tread(const Point& point);

  // In verifier_valleys.cpp.
  std::optional<Outcome> follow_valleys(const Point& point);
  std::optional<Outcome> descend(bool outward);
  bool rejoin_valley(const Point& point);
  bool hessian_is_wrong(const Point& point);
  std::vector<Index> suspects(const Point& point, const Matrix& inverse) const;
  double follow_valley(Profile& profile, Index j);

  Problem& problem_;
  const Task& task_;
  Vector start_;
  double start_value_, tolerance_;

  // What earlier rounds have shown.
  int rounds_ = 0;
  int blind_steps_ = 0;         // taken on the gradient's word, where the values could not tell
  int descents_ = 0;            // along the floor of a valley, from points that passed for minima
  double most_growth_ = kVast;  // or little more than where a valley was seen to fall outward
  bool wants_matrix_ = false;   // products with the Hessian left a doubt
  bool strayed_ = false;        // it has been on a level stretch that was not the lowest
  bool unresolved_ = false;     // a valley went on falling, or rounding hid whether it does

  // The model at the point.
  double distance_ = 0;
  Scale scale_;            // the task's, but finer for a parameter that is small and clearly not zero
  double target_ = 0;      // the tolerance, but finer if the parameters are large beside their changes
  double travel_ = 0;      // the size of the move from the start, between kClose and 1
  double negligible_ = 0;  // a gain that is nothing beside the curvature
  double blur_ = 0;        // the change in the value that the parameters' last digits make
  double tolerable_ = 0;   // the most noise in the values through which a minimum can be told
  bool dense_ = false, definite_ = false, weighed_ = false, blocked_ = false;
  bool firm_ = false;      // the curvature is positive beyond what error or a valley's wall could add
  bool floored_ = false;   // the point is on a level floor, from which the objective rises sheerly
  bool enclosed_ = false;  // the objective rose along every doubtful direction
  double lowest_ = 0, highest_ = 0;  // eigenvalues of the scaled Hessian, if it is not definite
  Index doubtful_ = 0;               // eigenvalues that are not clearly positive
  Face face_;
  Cholesky cholesky_, strict_;
  Spectrum spectrum_;
  TruncatedNewton truncated_;
  Vector step_, next_, metric_, stiffness_;
  Vector flattest_;  // of the directions that products have shown
  Point trial_, far_;
};

}  // namespace raphson
