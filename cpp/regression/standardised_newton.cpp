#include "regression/standardised_newton.hpp"

#include <cmath>

#include "optimize/line_search.hpp"

namespace raphson {
namespace {

// Moves each trial point, from a straight line through `from` to one that is straight in the standardised
// parameters.
class AlongCurve final : public Objective {
 public:
  AlongCurve(Objective& objective, const Vector& from, Index coefficients, Index log_scale)
      : objective_(objective), from_(from), coefficients_(coefficients), log_scale_(log_scale) {}

  void evaluate(Point& point, Order order) override {
    const double sharpening = 1 - (point.x[log_scale_] - from_[log_scale_]);  // the factor on 1 / sigma
    point.value = kInfinity;
    if (sharpening <= 0) return;
    const auto start = from_.head(coefficients_);
    point.x.head(coefficients_) = start + (point.x.head(coefficients_) - start) / sharpening;
    point.x[log_scale_] = from_[log_scale_] - std::log(sharpening);
    objective_.evaluate(point, order);
  }

 private:
  Objective& objective_;
  const Vector& from_;
  Index coefficients_, log_scale_;
};

}  // namespace

// The Hessian in the standardised parameters, carried back, lacks the terms that the curvature of the change
// of variables adds. Those are the gradient's own.
void StandardisedNewton::propose(const Task& task, const Point& point, Proposal& proposal) {
  straightened_ = point;
  Matrix& hessian = straightened_.hessian;
  hessian.col(log_scale_).head(coefficients_) += point.gradient.head(coefficients_);
  hessian(log_scale_, log_scale_) += point.gradient[log_scale_];
  hessian.row(log_scale_) = hessian.col(log_scale_).transpose().eval();
  newton_.propose(task, straightened_, proposal);
}

bool StandardisedNewton::search(const Task& task, Order order, const Point& from, const Vector& step,
                                Point& trial) {
  AlongCurve curved(task.objective, from.x, coefficients_, log_scale_);
  return Backtracking(Backtracking::Rule::halving)
      .search({curved, task.box, task.scale, task.rule}, order, from, step, trial);
}

}  // namespace raphson
