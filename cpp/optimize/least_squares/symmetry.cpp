#include "optimize/least_squares/symmetry.hpp"

#include <algorithm>
#include <array>

#include "optimize/least_squares/margins.hpp"

namespace raphson {
namespace {

// The path from the centre on which x_j is x_j + t d_j or, if it is scaled, x_j exp(t d_j / x_j).
class Orbit {
 public:
  using Flags = Eigen::Array<bool, Eigen::Dynamic, 1>;

  Orbit(SumOfSquares& squares, const Box& box, const Point& centre)
      : squares_(squares), box_(box), centre_(centre) {}

  // Sets the path. Returns whether the model is unchanged one unit along it: where the scaled parameters have
  // changed by a factor of e, or the shifted terms by their own size. That also corrects the direction.
  bool fit(const Vector& direction, const Flags& scaled) {
    constexpr double kMostMiss = 1e-6;  // well above the errors of central differences
    scaled_ = scaled;
    const double unit = scaled.any()
                            ? scaled.select(direction.array() / centre_.x.array(), 0).abs().maxCoeff()
                            : effect(direction) / squares_.level();
    if (!std::isnormal(unit)) return false;
    direction_ = direction / unit;
    const double t =
        std::max(within_box(1), within_box(-1), [](double a, double b) { return a * a < b * b; });
    Vector miss;
    if (t == 0 || !squares_.project_change(centre_, place(t), miss)) return false;
    squares_.solve(miss);
    miss /= t;
    if (!(effect(miss) <= kMostMiss * effect(direction_))) return false;
    direction_ -= (direction_.array() != 0).select(miss, 0);
    return true;
  }

  // Whether the cost stays the same, to within rounding, far along the path both ways.
  bool is_level() {
    constexpr double kMiddleScale = 20, kFarScale = 140;  // factors of about 1e9 and 1e60
    constexpr double kFarShift = 1e8;                     // which leaves the terms half their digits
    return scaled_.any() ? is_level_at(kMiddleScale) && is_level_at(kFarScale) : is_level_at(kFarShift);
  }

 private:
  double effect(const Vector& step) const {
    return step.cwiseProduct(squares_.norms()).cwiseAbs().maxCoeff();
  }

  bool is_level_at(double reach) {
    return std::ranges::all_of(std::array{within_box(reach), within_box(-reach)}, [&](double t) {
      place(t);
      squares_.probe(trial_, Order::value);
      const double residual = std::sqrt(2 * centre_.value);
      const double rounding = kNoiseMargin * kEpsilon * (1 + std::abs(t)) * (squares_.level() + residual);
      return std::abs(std::sqrt(2 * trial_.value) - residual) <= rounding;
    });
  }

  double within_box(double t) const {
    for (Index j = 0; j < direction_.size(); ++j) {
      const double x = centre_.x[j], bound = t * direction_[j] > 0 ? box_.high(j) : box_.low(j);
      if (direction_[j] == 0 || (scaled_[j] && bound / x <= 0)) continue;
      const double room = (scaled_[j] ? x * std::log(bound / x) : bound - x) / direction_[j];
      if (std::abs(room) < std::abs(t)) t = room;
    }
    return t;
  }

  const Vector& place(double t) {
    trial_.x = centre_.x;
    for (Index j = 0; j < direction_.size(); ++j) {
      const double x = centre_.x[j], move = t * direction_[j];
      trial_.x[j] = std::clamp(scaled_[j] ? x * std::exp(move / x) : x + move, box_.low(j), box_.high(j));
    }
    return trial_.x;
  }

  SumOfSquares& squares_;
  const Box& box_;
  const Point& centre_;
  Vector direction_;
  Flags scaled_;
  Point trial_;
};

// The parameters all shift or all scale, or of a pair one does each. One that moves alone has no effect here,
// which says nothing of elsewhere.
bool is_symmetry(Orbit& orbit, const Vector& direction) {
  const Orbit::Flags moved = direction.array() != 0, none = Orbit::Flags::Zero(moved.size());
  if (moved.count() < 2) return false;
  // Scaling comes first, since a shift along a ray would step over what happens near zero.
  bool fits = orbit.fit(direction, moved) || orbit.fit(direction, none);
  for (Index j = 0; j < moved.size() && !fits && moved.count() == 2; ++j) {
    fits = moved[j] && orbit.fit(direction, Vector::Unit(moved.size(), j).array() != 0);
  }
  return fits && orbit.is_level();
}

}  // namespace

bool has_only_symmetries(SumOfSquares& squares, const Box& box, const Point& centre) {
  Orbit orbit(squares, box, centre);
  Vector direction;
  for (Index k = 0; k < squares.null_count(); ++k) {
    squares.null_direction(k, direction);
    if (!is_symmetry(orbit, direction)) return false;
  }
  return true;
}

bool moves_as_whole(SumOfSquares& squares, const Box& box, const Point& centre) {
  constexpr Index kMostWays = 7;   // to shift, turn and scale a scene
  constexpr Index kMostKinds = 8;  // of coordinate, of which a shift moves one
  if (squares.null_count() > kMostWays) return false;
  Orbit orbit(squares, box, centre);
  Vector direction;
  for (Index k = 0; k < squares.null_count(); ++k) {
    squares.null_direction(k, direction);
    const Orbit::Flags moved = direction.array() != 0;
    if (kMostKinds * moved.count() < moved.size() || (orbit.fit(direction, moved) && !orbit.is_level()))
      return false;
  }
  return true;
}

}  // namespace raphson
