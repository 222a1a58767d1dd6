#pragma once

#include "optimize/newton.hpp"
#include "optimize/problem.hpp"
#include "optimize/profile.hpp"
#include "optimize/treads.hpp"

namespace raphson {

// Decides whether the point where a method ended is a minimum, from the true curvature and not the method's
// own estimate. At a minimum no direction curves downward, and Newton's iteration contracts; its steps also
// give the result its last digits.
class Verifier {
 public:
  // A minimum is verified when Newton's step is at most `tolerance`, relative to the parameters.
  Verifier(Problem& problem, const Task& task, const Point& start, double tolerance)
      : problem_(problem), task_(task), start_(start.x), start_value_(start.value), tolerance_(tolerance) {}

  // Returns the verdict, or nothing if it has moved `point` on and the method should resume. It leaves a
  // saddle only if it may `escape`.
  std::optional<Outcome> verify(Point& point, bool escape);

  // The verdict on a point that must stay where it is: converged if it is close to a minimum, else stopped.
  Outcome judge(Point& point);

  // Whether the point that `judge` last saw is close enough to a minimum to be worth looking for one.
  bool promising() const { return distance_ <= 0.5; }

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
  std::optional<Outcome> close_in(Point& point, bool escape);
  bool build_model(Point& point);
  void set_scales(const Point& point);
  double size_of(const Vector& step, const Point& at) const { return scale_.relative(step, at.x); }
  Vector growth(const Point& point) const;
  void solve(const Point& at, Vector& step);
  bool released(const Point& before, const Point& after) const;
  double try_newton_step(const Point& point);
  std::optional<Outcome> weigh_by_values(Point& point);
  bool slight(double gain, const Point& point) const;
  bool backtrack(const Point& point);
  double measure_noise(const Point& point, const Vector& spacing);
  double rise(const Point& from, double length, const Vector& direction, Point& to);
  std::optional<Outcome> move(Point& point, Point& to);

  // In verifier_probes.cpp.
  bool explore_doubtful_directions(const Point& point);
  bool look_both_ways(const Point& point, bool closely);
  bool leave_ridge(const Point& point);
  bool open_saddle(const Point& point);
  std::optional<Outcome> survey(const Point& point);
  std::optional<Outcome> follow_path(const Point& point, double flat);
  double measure_noise(const Point& point);
  bool creeping(const Point& point) const;
  bool rescale(Point& point);
  bool seek_downward_curve(const Point& point);
  bool has_floor(const Point& point, const Vector& back);
  bool sinks(const Point& point);
  Tread find_tread(const Point& point);

  // In verifier_valleys.cpp.
  std::optional<Outcome> follow_valleys(const Point& point);
  bool hessian_is_wrong(const Point& point) const;
  std::vector<Index> suspects(const Point& point, const Matrix& inverse) const;
  double follow_valley(Profile& profile, Index j);

  Problem& problem_;
  const Task& task_;
  Vector start_;
  double start_value_, tolerance_;
  int rounds_ = 0;
  int blind_steps_ = 0;       // taken on the gradient's word, where the values could not tell
  int descents_ = 0;          // along the floor of a valley, from points that passed for minima
  double most_growth_ = 1e6;  // or little more than where a valley was seen to fall outward
  double distance_ = 0;
  Scale scale_;            // the task's, but finer for a parameter that is small and clearly not zero
  double target_ = 0;      // the tolerance, but finer if the parameters are large beside their changes
  double negligible_ = 0;  // a gain that is nothing beside the curvature
  double blur_ = 0;        // the change in the value that the parameters' last digits make
  bool dense_ = false, definite_ = false, weighed_ = false, blocked_ = false;
  bool unresolved_ = false;  // a valley went on falling, or rounding hid whether it does
  bool firm_ = false;        // the Hessian would stay definite through a change as large as Newton's step
  bool enclosed_ = false;    // the objective rose along every doubtful direction
  double lowest_ = 0, highest_ = 0;  // eigenvalues of the scaled Hessian, if it is not definite
  Index doubtful_ = 0;               // eigenvalues that are not clearly positive
  double tolerable_ = 0;             // the most noise in the values through which a minimum can be told
  Face face_;
  Cholesky cholesky_, strict_;
  Spectrum spectrum_;
  TruncatedNewton truncated_;
  Vector step_, next_, metric_;
  Vector stiffness_;  // the curvature that each parameter meets over its own size, where that is in doubt
  Point trial_, far_;
};

}  // namespace raphson
