// How LeastSquares settles a minimum where the Jacobian is singular or the residuals' curvature rules.
#include <algorithm>

#include "optimize/least_squares/least_squares.hpp"
#include "optimize/least_squares/margins.hpp"
#include "optimize/minimize.hpp"

namespace raphson {
namespace {

// The cost, followed by its gradient.
class CostAndGradient final : public Function {
 public:
  CostAndGradient(SumOfSquares& squares, Index size) : squares_(squares) { point_.x.resize(size); }

  void call(const double* x, const double* /*direction*/, double* out) override {
    std::copy_n(x, point_.x.size(), point_.x.data());
    squares_.evaluate(point_, Order::hessian);
    std::fill_n(out, point_.x.size() + 1, point_.value);
    if (std::isfinite(point_.value)) std::ranges::copy(point_.gradient, out + 1);
  }

 private:
  SumOfSquares& squares_;
  Point point_;
};

// Minimises from `x` by Newton's method on the whole Hessian.
Outcome finish_by_newton(SumOfSquares& squares, const Box& box, int max_iterations, Vector& x) {
  CostAndGradient function(squares, x.size());
  MinimizeOptions options;
  options.method = Method::marquardt;
  options.max_iterations = max_iterations;
  options.tolerance = 1e-7;
  const Minimum found = minimize({.value = &function, .fused = true}, box, x, options, nullptr);
  if (!std::isfinite(found.point.value)) return Outcome::stalled;
  x = found.point.x;
  if (found.outcome == Outcome::unbounded) return Outcome::infinite_estimate;
  return found.outcome == Outcome::max_iterations ? Outcome::stalled : found.outcome;
}

}  // namespace

Outcome LeastSquares::try_newton(const Box& box, int max_iterations) {
  x_ = point_.x;
  const Outcome outcome = finish_by_newton(*squares_, box, max_iterations, x_);
  move_to(x_);
  squares_->adopt(point_);
  // Newton's method measures its steps on a coarser scale, which a parameter near underflow can escape.
  const double slight =
      kNoiseMargin * (kSlightChange * point_.value + kNoiseMargin * scale_.noise(point_.value));
  for (Index j = 0; j < x_.size() && outcome == Outcome::converged; ++j) {
    const double x = point_.x[j], slope = point_.gradient[j];
    if (std::abs(x * slope) > slight && !(box.bounded() && box.blocks(j, x, -slope))) return Outcome::stalled;
  }
  return outcome;
}

}  // namespace raphson
