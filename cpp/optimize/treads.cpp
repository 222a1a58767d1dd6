#include "optimize/treads.hpp"

#include <algorithm>
#include <random>

namespace raphson {
namespace {

// The relative move over which a parameter must have no effect to be on a tread.
constexpr double kNarrowest = 1e-4;

// A level stretch that is wider than this, relative to the parameter, is a plain and not a tread.
constexpr double kWidest = 10;

// A riser is at least this many times the rounding error. Rounding, in contrast, gives way by degrees.
constexpr double kLeastRiser = 100;

class Surveyor {
 public:
  Surveyor(const Task& task, const Point& point, double blur, Point& best)
      : task_(task),
        point_(point),
        best_(best),
        blur_(blur),
        noise_(task.scale.noise(point.value) + blur),
        real_(kReal * noise_) {
    best_.x = point.x;
    best_.value = point.value;
  }

  Tread survey(const std::vector<Index>& parameters) {
    const Index n = point_.x.size();
    bool sloping = std::ssize(parameters) < n;
    Vector widths = Vector::Zero(n), inward = Vector::Zero(n), axis;
    for (const Index j : parameters) {
      if (task_.box.low(j) == task_.box.high(j)) continue;
      axis = size_of(j) * Vector::Unit(n, j);
      if (!level(kNarrowest, axis) && !level(-kNarrowest, axis)) {
        sloping = true;
        continue;
      }
      const double ahead = walk(axis), behind = walk(-axis), width = ahead + behind;
      if (width <= kWidest) {
        widths[j] = width * size_of(j);
      } else {
        inward[j] = -point_.x[j];
        cross_plain(j, axis, ahead, behind);
      }
      if (gained()) return Tread::lower;
    }
    // Parameters can hide each other's effects.
    if (inward.count() > 1 && !plateau_) approach_zero(inward, true);
    if (widths.count() > 1) scatter(widths);
    if (gained()) return Tread::lower;
    if (plateau_) return Tread::plateau;
    return enclosed_ && !sloping ? Tread::lowest : Tread::none;
  }

 private:
  double size_of(Index j) const { return std::abs(point_.x[j]) + task_.scale.x[j]; }
  bool gained() const { return point_.value - best_.value > real_; }

  void keep_if_best() {
    if (std::isfinite(probe_.value) && probe_.value < best_.value) best_ = probe_;
  }

  // The change in value along a direction, and +inf outside the domain.
  double rise(double length, const Vector& direction) {
    task_.box.move(point_.x, length, direction, probe_.x);
    task_.objective.probe(probe_, Order::value);
    keep_if_best();
    const double change = std::isfinite(probe_.value) ? probe_.value - point_.value : kInfinity;
    return std::abs(change) <= blur_ ? 0 : change;
  }

  bool level(double length, const Vector& direction) {
    const Vector step = length * direction;
    return task_.box.room(point_.x, step) >= 1 && rise(1, step) == 0;
  }

  // Goes by growing multiples of `unit` until the objective turns upward or a bound is met. Returns how many.
  double walk(const Vector& unit) {
    const double room = task_.box.room(point_.x, unit);
    double lowest = 0;
    // The reach doubles up to 2 and is then squared, by strides too short to pass over a bowl in float32.
    constexpr double kStride = 1e6;
    double reach = level(1, unit) ? 4 : kNarrowest;
    while (reach <= kHorizon) {
      const double change = rise(reach, unit);
      if (change != 0 && change <= kLeastRiser * noise_) enclosed_ = false;
      if (change == kInfinity && reach > kWidest && reach <= room) break;  // an overflow is no riser
      if (change > lowest + noise_ || reach > room) return reach;
      lowest = std::min(lowest, change);
      reach *= std::clamp(reach, 2.0, kStride);
    }
    enclosed_ = false;
    return kInfinity;
  }

  // The walks from parameter j went `ahead` and `behind` along `axis`, in strides that can pass over the part
  // where it matters.
  void cross_plain(Index j, const Vector& axis, double ahead, double behind) {
    const bool endless = std::isinf(point_.x[j] < 0 ? behind : ahead);
    if (approach_zero(-point_.x[j] * Vector::Unit(axis.size(), j), endless)) return;
    if (gained() || plateau_ || std::isinf(ahead) == std::isinf(behind)) return;
    // A point too near the edge does not show its shape.
    const double near = std::isinf(ahead) ? -behind : ahead, far = std::copysign(0.5, near);
    examine_edge((near / far < 1 && rise(far, axis) > rise(near, axis) ? far : near) * axis, true);
  }

  // Parameters that are far too large may matter only at a small fraction of their size. Returns whether they
  // do.
  bool approach_zero(const Vector& inward, bool endless) {
    const double largest = inward.cwiseAbs().maxCoeff();
    // Short strides down to a tenth, and then long ones to well below one.
    // NOLINTNEXTLINE(bugprone-float-loop-counter): the strides are geometric
    for (double left = 0.75; left > 0.1 || left * largest > 0.25; left *= left > 0.1 ? 0.75 : 0.25) {
      const double change = rise(1 - left, inward);
      if (std::abs(change) <= real_) continue;
      if (change < 0 || plateau_) return true;
      // This point may lie too near the edge to show its shape.
      if (rise(1 - 0.75 * left, inward) > change) left *= 0.75;
      examine_edge((1 - left) * inward, endless);
      return true;
    }
    return false;
  }

  // The objective may be higher at the end of `back`. The other way it is level, for ever if `endless`.
  void examine_edge(const Vector& back, bool endless) {
    const double change = rise(1, back);
    if (change <= real_ || change == kInfinity) return;
    // Nothing else suggests an asymptote here, so the least sign of a floor will do.
    plateau_ = find_edge(task_, point_, back, probe_, 2) == Edge::fading && endless;
    keep_if_best();
  }

  // Tries points up to a few treads away, since a valley's next tread is seldom along an axis.
  void scatter(const Vector& widths) {
    constexpr int kPoints = 300, kSpreads = 8;  // the spreads are from half a tread to 64
    std::minstd_rand random;                    // NOLINT(bugprone-random-generator-seed): results must repeat
    Vector offset(widths.size());
    for (int k = 0; k < kPoints; ++k) {
      for (Index j = 0; j < widths.size(); ++j) {
        const double uniform = 2.0 * random() / std::minstd_rand::max() - 1;
        offset[j] = uniform * std::min(std::ldexp(widths[j], k % kSpreads - 1), size_of(j));
      }
      if (rise(1, offset) != 0) continue;
      // The line through two points of a tread is likely to follow the valley.
      rise(0.5, offset);
      for (const double sign : {2.0, -1.0}) {
        for (int doublings = 0; doublings < 4 && rise(std::ldexp(sign, doublings), offset) == 0;) ++doublings;
      }
    }
  }

  const Task& task_;
  const Point& point_;
  Point& best_;
  double blur_, noise_, real_;
  bool enclosed_ = true, plateau_ = false;
  Point probe_;
};

}  // namespace

double probe_rise(const Task& task, const Point& from, double length, const Vector& direction, Point& to) {
  task.box.move(from.x, length, direction, to.x);
  task.objective.probe(to, Order::value);
  if (!std::isfinite(to.value)) return kInfinity;
  const double change = to.value - from.value;
  return std::abs(change) <= task.scale.noise(from.value) ? 0 : change;
}

// Bisection brackets the edge to kBracket of the way that remains. A rise like t^k from there is up to 1e6^k
// times larger at kBeyond; an exponential tail has hardly changed.
Edge find_edge(const Task& task, const Point& point, const Vector& back, Point& probe, double sheer) {
  constexpr double kBracket = 1e-9, kBeyond = 1e-3;
  constexpr int kMostHalvings = 50;
  const double whole = probe_rise(task, point, 1, back, probe);
  double level = 0, risen = 1, edge = whole;
  for (int halvings = 0; edge > 0 && risen - level > kBracket * (1 - risen); ++halvings) {
    const double middle = (level + risen) / 2;
    const double change = probe_rise(task, point, middle, back, probe);
    if (change < 0) return Edge::falling;
    if (halvings == kMostHalvings) return Edge::fading;
    (change > 0 ? risen : level) = middle;
    if (change > 0) edge = change;
  }
  if (edge < kUnderflow) return Edge::fading;
  if (edge > kSheer * task.scale.noise(point.value) && edge > whole / kSheer) return Edge::sheer;  // a jump
  const double beyond = probe_rise(task, point, risen + kBeyond * (1 - risen), back, probe);
  if (beyond <= edge || beyond == kInfinity) return Edge::fading;
  if (beyond > sheer * edge) return Edge::sheer;
  // Rounding hides the foot of a rise under a constant. Over a second, equal stretch a tail grows by the same
  // factor, and a power by far less.
  const double further = probe_rise(task, point, risen + 2 * kBeyond * (1 - risen), back, probe);
  return further > beyond && beyond / edge > 10 * further / beyond ? Edge::sheer : Edge::fading;
}

Tread survey_treads(const Task& task, const Point& point, const std::vector<Index>& parameters, double blur,
                    Point& lower) {
  if (parameters.empty()) return Tread::none;
  return Surveyor(task, point, blur, lower).survey(parameters);
}

}  // namespace raphson
