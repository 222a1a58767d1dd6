// Sequential quadratic programming (Nocedal and Wright, 2006, chapter 18): damped BFGS on the Lagrangian, a
// line search on the exact l1 penalty with a second-order correction, and elastic steps where the linearised
// constraints contradict each other.
#pragma once

#include "optimize/constrained/constraints.hpp"
#include "optimize/constrained/quadratic_program.hpp"
#include "optimize/problem.hpp"

namespace raphson::constrained {

class Sqp {
 public:
  // It moves `at`, whose derivatives must be known.
  Sqp(Problem& problem, Constraints& constraints, const Box& box, Iterate& at)
      : problem_(problem), constraints_(constraints), box_(box), at_(at) {}

  // Forgets the curvature and the penalties.
  void restart();

  // Finds the next step. Returns false if none comes much closer to meeting the constraints.
  bool propose();

  // Moves along it. Returns false if the penalty function does not fall, or has long fallen only by crawling.
  bool advance();

  // The largest change that the step makes to a parameter, relative to its size.
  double size() const { return step.cwiseQuotient(sizes_).lpNorm<Eigen::Infinity>(); }

  Vector step;
  // Of the rows and then the parameters: positive at a lower limit, and negative at an upper.
  Vector multipliers;
  Matrix hessian;        // the Lagrangian's, as estimated
  bool elastic = false;  // the step leaves some of the violation
  double reach = 0;      // the longest step, relative to the parameters' sizes

 private:
  void guess_hessian();
  void use_given_hessian();
  void linearise();
  void set_limits(const Vector& values);
  bool relax();
  bool search();
  void update_hessian();
  double penalised(const Iterate& at) const;

  Problem& problem_;
  Constraints& constraints_;
  const Box& box_;
  Iterate& at_;
  Iterate trial_;
  QuadraticProgram program_;
  Vector sizes_, lengths_;  // by which the program's parameters and rows are scaled
  Vector penalties_;
  int updates_ = 0;
  int short_steps_ = 0;  // in a row
};

}  // namespace raphson::constrained
