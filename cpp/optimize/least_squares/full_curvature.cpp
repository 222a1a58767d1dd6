#include "optimize/least_squares/full_curvature.hpp"

#include <algorithm>

#include "optimize/certify/constants.hpp"
#include "optimize/least_squares/exploration.hpp"
#include "optimize/minimize.hpp"

namespace raphson {
namespace {

// The cost, or its gradient.
class CostPart final : public Function {
 public:
  CostPart(SumOfSquares& squares, Index size, bool gradient) : squares_(squares), gradient_(gradient) {
    point_.x.resize(size);
  }

  void call(const double* x, const double* /*direction*/, double* out) override {
    std::copy_n(x, point_.x.size(), point_.x.data());
    if (gradient_) {
      squares_.evaluate(point_, Order::hessian);
      if (!std::isfinite(point_.value)) point_.gradient.setConstant(point_.x.size(), kNaN);
      std::ranges::copy(point_.gradient, out);
    } else {
      squares_.probe(point_, Order::value);
      *out = point_.value;
    }
  }

 private:
  SumOfSquares& squares_;
  bool gradient_;
  Point point_;
};

}  // namespace

bool minimise_with_full_curvature(SumOfSquares& squares, const Box& box, const Vector& start,
                                  const Point& stalled, Point& found) {
  // The new solve would not know that a parameter has been running away.
  const auto is_moderate = [&](const Vector& x) {
    return (x.array().abs() < certify::kSheer * start.array().abs().max(1)).all();
  };
  const Index n = start.size();
  if (n > certify::kLarge || squares.noise() > 0 || !is_moderate(stalled.x)) return false;

  const Exploration exploration(true);
  CostPart value(squares, n, false), gradient(squares, n, true);
  MinimizeOptions options;
  options.max_iterations = certify::kFirstReview;
  const Functions functions{.value = &value, .gradient = squares.differenced() ? nullptr : &gradient};
  const Minimum minimum = minimize(functions, box, stalled.x, options, nullptr);
  if (!minimum.verified || minimum.kink || minimum.noise > 0 || !minimum.unidentified.empty() ||
      !is_moderate(minimum.point.x))
    return false;
  found.x = minimum.point.x;
  squares.evaluate(found, Order::hessian);
  return std::isfinite(found.value);
}

}  // namespace raphson
