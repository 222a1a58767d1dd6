#pragma once

#include <algorithm>

#include "optimize/least_squares/loss.hpp"
#include "optimize/least_squares/options.hpp"
#include "optimize/least_squares/residuals.hpp"

namespace raphson {

// A step whose gain is as predicted to this fraction has met a linear model.
inline constexpr double kExactly = 1e-6;

// The parameters whose bounds are equal.
void list_fixed(const Box& box, std::vector<Index>& fixed);

// The cost of a fit as an Objective, with the linear algebra of its Gauss-Newton model, |A step + e|^2 / 2.
// It also keeps track of how far rounding and differences can be trusted.
class SumOfSquares : public Objective {
 public:
  void evaluate(Point& point, Order order) final {
    probe(point, order);
    complete(point, order);
  }

  // Evaluates the first point of a solve, and forgets the last solve.
  void start(Point& point, const LeastSquaresOptions& options);

  // Makes `point`, the last to be completed, the centre of the model.
  void adopt(const Point& point);

  // Factorises A' A + diag(`shift`) without the `held` parameters; `shift` may be empty. Returns false if
  // directions that A does not determine were set aside.
  virtual bool factor(const Point& point, const std::vector<Index>& held, const Vector& shift) = 0;

  // With that factorisation: the step to the minimum, and the solution for another right-hand side.
  virtual void step(const Point& point, Vector& step) = 0;
  virtual void solve(Vector& b) = 0;

  // |A step|^2
  virtual double curvature(const Point& point, const Vector& step) = 0;

  // A' times the change in the working residuals between the centre and `x`. Returns false if it is not
  // finite.
  virtual bool project_change(const Point& point, const Vector& x, Vector& projection) = 0;

  // After an unshifted factorisation that returned false, the directions that were set aside.
  virtual Index null_count() const = 0;
  virtual void null_direction(Index k, Vector& direction) = 0;
  // The parameters that those directions move, in order.
  virtual void find_unidentified(std::vector<Index>& unidentified);

  virtual Index rows() const = 0;
  virtual bool differenced() const = 0;

  // The lengths of A's columns.
  const Vector& norms() const { return norms_; }
  // The relative error in each of them.
  const Vector& errors() const { return errors_; }
  // The length of the largest terms that make up the residuals.
  double level() const { return level_; }
  // The length of the model's values, which for bare residuals is their own.
  double outputs() const { return std::sqrt(values_level_); }
  double precision() const { return how_.precision; }
  // How far rounding blurs a cost near the centre. The parameters' sizes are left empty.
  Scale rounding(double cost) const;

  // Whether differences are forward, so that central ones would be better.
  bool rough() const { return differenced() && !how_.central; }
  void refine() { how_.central = true; }
  // Notes the `gain` that a step from the centre promises, if it moves every parameter far. Only a linear
  // model keeps such a promise exactly, and its solve is then as good as over.
  void promise(double gain) { promised_gain_ = gain; }
  bool kept_promise(double cost) const;
  // Takes the model's precision from the standard deviation of a `cost`; or, if that is zero, from its type.
  void set_noise(double cost, double deviation);
  // The standard deviation of the weighted residuals that it implies.
  double noise() const { return row_noise_; }
  // Whether `point` was the last to be completed, with the present differences.
  bool is_linearised_at(const Point& point) const {
    return point.known == Order::hessian && std::ranges::equal(point.x, completed_at_);
  }
  // For a search that goes far from the centre, and puts it back afterwards.
  Differencing& differencing() { return how_; }

  Index evaluations() const { return evaluations_; }
  void lift_limit() { limit_ = -1; }
  Index jacobians() const { return jacobians_; }

  Observations data;

 protected:
  // The relative rounding error in the model's values, just after the start was probed.
  virtual double find_precision(const Vector& x) = 0;
  // Sets norms_ for a new centre.
  virtual void measure_columns(const Point& point) = 0;

  // Counts a trial point, and throws OutOfEvaluations if it is one too many.
  void count_evaluation();

  // For `weigh`, at a point that costs `cost`: it falls as the steps gain less.
  double caution(double cost) const;

  // The part of column j that must be its own, and not a mix of the others, for it to count.
  double tolerance(Index j) const;
  // Clears the parts of a null direction that the columns' errors could explain.
  void clear_errors(Vector& direction) const;

  Differencing how_;
  Vector norms_;
  double values_level_ = 0;  // from RowSums, at the last point completed
  Index jacobians_ = 0;
  Vector completed_at_;

 private:
  Index evaluations_ = 0, limit_ = -1;
  Vector errors_, typical_;
  double type_precision_ = kEpsilon, row_noise_ = 0;
  double level_ = 0, centre_cost_ = kInfinity, promised_gain_ = kNaN;
};

}  // namespace raphson
