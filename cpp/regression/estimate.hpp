// What goes into a maximum-likelihood fit, and what comes out.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "optimize/stopping_rule.hpp"

namespace raphson {

// A negative log-likelihood, as the Estimator needs it.
class Likelihood : public Objective {
 public:
  // Sets the parameters' scale, and the value's: the total weight of the likelihood's terms.
  virtual void describe(Scale& scale) const = 0;

  // Sets the default start. The information there must be singular only where the design is.
  virtual void start(Vector& x) = 0;

  // The leading parameters that are regression coefficients, and so can be aliased.
  virtual Index coefficients() const = 0;

  // For a model whose information can be indefinite at the start: a stand-in for the coefficients' block of
  // it, such as X'WX / sigma^2, that is singular only where the design is. Aliasing is then judged from it,
  // and there is no score statistic.
  virtual const Matrix* design() const { return nullptr; }

  // A second opinion on the coefficients that look aliased at the start, where one row may swamp the others.
  virtual void confirm_aliased(const Vector& /*ridge*/, std::vector<Index>& /*aliased*/) const {}

  // Whether rounding in the information could hide an aliased coefficient, so that the second is always
  // needed.
  virtual bool may_hide_aliased() const { return false; }

  // How many times further from its centre than a typical row the furthest lies, in a coefficient's column.
  virtual double reach(Index /*coefficient*/) const { return 1; }

  // The time of an evaluation with the Hessian, over one without. At 1 every step is Newton's.
  virtual double hessian_cost() const { return 1; }
};

// That cost, if the Gram product of `even` columns takes as long as a gradient. With few events the
// information changes too much on the way to the maximum for an old one to serve.
inline double gram_cost(Index cols, Index events, double even) {
  return events >= std::max<Index>(1000, 8 * cols) ? 1 + static_cast<double>(cols) / even : 1;
}

// A reach, or a ratio of weights, at which one row's square can hide the others in rounding.
inline constexpr double kSwamping = 1e8;

// Enough iterations for any maximum, even by a detour.
inline constexpr int kAmpleIterations = 50;

enum class EstimationMethod { newton, marquardt, bfgs, lbfgs };

// Parameters that are not estimated, for profiles and tests.
struct Held {
  std::vector<Index> indices;
  Vector values;  // read at those indices
  Vector slopes;  // empty, or the first one is held at its value + slopes'x
};

struct EstimationOptions {
  EstimationMethod method = EstimationMethod::newton;
  Limits limits;
  Vector init;   // empty for the model's own start
  Vector ridge;  // empty, or the penalty sum_j ridge_j x_j^2 / 2
  Held held;
  // If set, Newton's method first works with the coefficients in units of the scale whose log this is.
  std::optional<Index> log_scale;
};

// Aliased parameters are zero in `x` and `cov`, so that they drop out of any further arithmetic.
struct Estimate {
  // For data that cannot be fitted at all.
  static Estimate none(Outcome reason, Index parameters) {
    Estimate estimate;
    estimate.outcome = reason;
    estimate.x.setConstant(parameters, kNaN);
    estimate.cov.setConstant(parameters, parameters, kNaN);
    return estimate;
  }

  // Whether `loglik` is the highest that the model can reach.
  bool has_supremum() const { return outcome == Outcome::converged || outcome == Outcome::infinite_estimate; }

  // Whether the solver ran out of iterations though they were ample, or because they were not.
  bool crawled() const { return outcome == Outcome::max_iterations && iterations >= kAmpleIterations; }
  bool cut_short() const { return outcome == Outcome::max_iterations && !crawled(); }

  // Whether rounding in the information may have reached the fifth digit of a standard error.
  bool blurred() const { return inflation > 1e11; }

  // Makes the outcome Outcome::extreme_values. The information is then mere rounding.
  void blame_extremes() {
    outcome = Outcome::extreme_values;
    infinite.clear();
    cov.setConstant(kNaN);
  }

  Outcome outcome = Outcome::converged;
  int iterations = 0;
  Vector x;
  Matrix cov;                   // the inverse of the penalised information
  double loglik = kNaN;         // without the penalty
  double loglik_start = kNaN;   // at the model's own start
  double score_start = kNaN;    // the score statistic there, U' I^-1 U
  double inflation = 1;         // the largest variance inflation factor, cov_jj I_jj, at a maximum
  std::vector<Index> aliased;   // explained by earlier columns
  std::vector<Index> infinite;  // the likelihood still rises along them, or no longer depends on them
};

}  // namespace raphson
