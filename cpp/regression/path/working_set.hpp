// The blocks that are nonzero or about to be, and the iterations that solve the problem on them alone.
#pragma once

#include "regression/path/dual.hpp"
#include "regression/path/newton.hpp"

namespace raphson::path {

// The coefficients of all the blocks at one lambda.
struct Solution {
  double lambda = 0, tolerance = 0;  // the latter of the violation
  Vector beta, gradient;             // the gradient is up to date where it has been checked
  double loss = 0;
  bool stalled = false;
  Objective::Rows* rows = nullptr;
};

// How far `lambda` lies beyond the last solution, in lengths of the step that led to it.
inline double reach(double lambda, const Solution& last, const Solution& before) {
  const double step = before.lambda - last.lambda;
  return step > 0 ? std::min((last.lambda - lambda) / step, 16.0) : 0;
}

class WorkingSet {
 public:
  // `columns` has the column of each of the penalty's coefficients.
  WorkingSet(Objective& objective, const Penalty& all, Positions columns);

  bool contains(Index block) const { return contained_[block]; }
  void add(Index block);
  // How many lambdas it should solve at once: several, if passes over X take most of the time.
  bool suits_lanes() const;
  // Whether the Hessian has cost as many extra iterations as a new one would.
  bool is_stale() const;
  // Empties the set, so that a new Hessian has only the blocks that are needed.
  void clear();

  // Solves at the lambdas of some `solutions`, by extrapolation from two earlier ones.
  void solve(std::span<Solution* const> solutions, const Solution& last, const Solution& before);
  // Goes on from where they are, after blocks were added.
  void resume(std::span<Solution* const> solutions);

  Index evaluations = 0;

 private:
  Vector gather(const Vector& values) const { return values(coefficients_); }
  Lane start(const Solution& solution, const Solution& from) const;
  void prepare(std::span<Lane> lanes, const Vector& near);
  void propose(std::span<const Task> tasks);
  void improve(Lane& lane, double lambda, const Solution& solution);
  void iterate(std::span<Lane> lanes, std::span<Solution* const> solutions);
  bool judge(Lane& lane, double loss, Vector gradient);
  double hessian_cost() const;
  int patience() const;

  Objective& objective_;
  const Penalty& all_;
  Positions all_columns_;
  std::vector<bool> contained_;
  Penalty penalty_;
  std::vector<std::int32_t> coefficients_, columns_;

  NewtonSteps newton_{penalty_};
  DualNewton dual_{objective_, penalty_, columns_};
  bool uses_newton_ = true;
  double extra_ = 0;      // evaluations that a new Hessian would have saved
  double allowance_ = 0;  // the largest set whose Hessian is worth forming
  double curvature_ = 1;  // a typical one
};

}  // namespace raphson::path
