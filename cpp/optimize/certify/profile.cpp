#include "optimize/certify/profile.hpp"

#include <algorithm>
#include <utility>

#include "optimize/certify/constants.hpp"

namespace raphson::certify {
namespace {

// An exponential is denormal over a twentieth of the way to its underflow.
constexpr double kBrink = 1.1;

// The value at `u` of the line through (u0, v0) and (u1, v1), on axes that may each be logarithmic. Most
// redundancies are straight on one such pair: a + b, a b, a exp(b).
double extend(int axes, double u0, double v0, double u1, double v1, double u) {
  const double along = (axes & 1) != 0 ? std::log(u / u1) / std::log(u1 / u0) : (u - u1) / (u1 - u0);
  return (axes & 2) != 0 ? v1 * std::pow(v1 / v0, along) : v1 + (v1 - v0) * along;
}

// The same for the line that leaves (u0, v0) with this slope.
double follow(int axes, double u0, double v0, double slope, double u) {
  const double change = slope * ((axes & 1) != 0 ? u0 * std::log(u / u0) : u - u0);
  return (axes & 2) != 0 ? v0 * std::exp(change / v0) : v0 + change;
}

// Extends parameter i as a function of the pivot p, on the axes that best explain the first of three points.
double extrapolate(const std::vector<Vector>& path, Index p, Index i, double u) {
  const Vector &first = path.front(), &before = path[path.size() - 2], &last = path.back();
  double best = last[i], least = path.size() == 2 ? kInfinity : std::abs(last[i] - first[i]);
  for (int axes = 0; axes < (path.size() == 2 ? 1 : 4); ++axes) {
    const double miss = std::abs(extend(axes, before[p], before[i], last[p], last[i], first[p]) - first[i]);
    const double value = extend(axes, before[p], before[i], last[p], last[i], u);
    const bool better = miss < least / 2 && std::isfinite(value);
    if (!better) continue;
    best = value;
    least = miss;
  }
  return best;
}

}  // namespace

Profiler::Profiler(const Task& task, QuadraticModel& model, const Point& origin, const Vector& start,
                   double slack)
    : task_(task),
      model_(model),
      origin_(origin),
      start_(start),
      noise_((model.noisy ? kReal / 2 : kReal) * task.scale.noise(origin.value) +
             kSlight / kClear * std::abs(origin.value) + std::numeric_limits<double>::min()),
      slack_(kReal * slack) {
  lowest_.value = origin.value;
  model.explore(true);
}

bool Profiler::falls_along(const Vector& direction) {
  const double size =
      std::copysign(model_.scale.relative(direction, origin_.x), -direction.dot(origin_.gradient));
  if (size == 0) return false;
  for (const double reach : {kFar, -kFar, kFar / 3, -kFar / 3, kNear, -kNear, kLoose, -kLoose}) {
    // A fall that was only noise costs another round, and one that is missed a false success.
    const double change = probe_change(task_, origin_, reach / size, direction, lowest_);
    if (change < -tolerance(lowest_) / (model_.noisy ? 1.5 : 1) - slack_) return true;
  }
  lowest_.value = origin_.value;
  return false;
}

bool Profiler::levels_off(const Ray& ray, double slight) {
  Side side = set_out(ray);
  double last_gain = 0, last_factor = 1;
  int level_rungs = 0;
  for (std::size_t k = 0; k + 1 < kLadder.size() && level_rungs < 2; ++k) {
    const double before = side.least;
    const Height height = sample(side, kLadder[k]);
    // After a level stretch a rise is a refit's error, and so is a faint one far out.
    const bool faint = last_factor >= kSheer && side.rise < kJitter * std::abs(origin_.value + before);
    if (height == Height::higher && !faint && level_rungs == 0) return false;
    if (height >= Height::blurred) break;
    if (side.least < before - tolerance(trial_)) {
      last_gain = before - side.least;
      last_factor = kLadder[k];
      level_rungs = 0;
    } else {
      ++level_rungs;
    }
  }
  const bool dwindled = last_gain <= kNear * -side.least;
  // A clear fall that is over within the first rung has reached a floor.
  const bool abrupt = last_factor == kLadder[0] && side.least < -kWild * tolerance(origin_);
  const bool fell = side.least < -tolerance(origin_) && last_factor > 1 && !abrupt;
  return fell && is_endless() &&
         (-side.least <= slight ? dwindled || level_rungs > 0 : dwindled && last_factor > kWild);
}

// In a exp(b x) + c, b can change its sign only as a and c pass through infinity. A parameter that merely
// grows is left its sign, since a formula may stay finite where it has no meaning.
bool Profiler::falls_beyond_pole() {
  const Index p = ray_->pivot;
  const Vector &near = origin_.x, &far = lowest_.x;
  if (far.size() == 0) return false;
  const Eigen::ArrayXd powers = (far.array() / near.array()).abs().log() / std::log(far[p] / near[p]);
  const auto vanishing = (powers + 1).abs() < kFar;
  if (!vanishing.any()) return false;
  from_origin();
  hold(-1);
  // The pivot goes to minus itself, and what grows with it keeps in line.
  trial_.x = (powers > kFar).select(near - 2 * near[p] / (far[p] - near[p]) * (far - near), far);
  trial_.x = vanishing.select(-near, trial_.x);
  if (task_.box.room(near, trial_.x - near) < 1) return false;
  held_.lower[p] = held_.upper[p] = trial_.x[p];
  task_.objective.probe(trial_, Order::value);
  if (std::isfinite(trial_.value) && trial_.value >= lowest_.value)
    model_.refit(trial_, held_, lowest_.value - (origin_.value - lowest_.value), noise_ / kReal);
  if (!(trial_.value < lowest_.value - tolerance(trial_))) return false;
  lowest_.x = trial_.x;
  lowest_.value = trial_.value;
  return true;
}

// What differences have learnt far along another side would spoil this one.
Profiler::Side Profiler::from_origin() {
  model_.explore(false);
  model_.explore(true);
  Side side;
  side.path = {origin_.x};
  return side;
}

// Chooses the axes on which the ray's tangent stays most nearly level.
Profiler::Side Profiler::set_out(const Ray& ray) {
  ray_ = &ray;
  Side side = from_origin();
  int best = 0;
  double least = kInfinity;
  const bool free = ray.tangent.size() > 0 && ray.refit && (ray.tangent.array() != 0).count() > 1;
  for (const int axes : {3, 0, 1, 2}) {
    if (!free || least <= noise_) break;
    axes_ = axes;
    predict(side, 1 / kLadder[0]);
    if (!trial_.x.allFinite()) continue;
    task_.objective.probe(trial_, Order::value);
    // Straight axes are the safer, unless others do much better.
    const double miss = trial_.value - origin_.value;
    if (miss < (axes == 0 ? 2 : 0.5) * least) {
      least = miss;
      best = axes;
    }
  }
  axes_ = best;
  return side;
}

Shape Profiler::profile(const Ray& ray) {
  set_out(ray);
  Side in = climb(false);
  if (in.end == Height::lower) return Shape::lower;
  Side out = climb(true);
  if (out.end == Height::lower) return Shape::lower;

  // A faint rise may be a jump in the residuals' rounding, with a fall beyond it.
  const double least_rise = std::min(in.rise, out.rise), faint_rise = kJitter * std::abs(origin_.value);
  if (model_.gauss_newton && model_.differenced && least_rise < std::max(faint_rise, kWild * noise_) &&
      !ray.idle && ray.rungs == 0) {
    const double noise = std::exchange(noise_, std::max(kWild * least_rise, faint_rise));
    const bool falls = climb(false).end == Height::lower || climb(true).end == Height::lower;
    noise_ = noise;
    if (falls) return Shape::lower;
  }

  const Shape shape = judge(in, out);
  if (lowest_.value < origin_.value) return Shape::lower;
  const bool accepted = shape == Shape::minimum || shape == Shape::level;
  if (accepted && ray.strict && in.clear > kJitter) return Shape::unknown;
  // Equal minima reach back to where the parameter began, and an asymptote does not.
  const double first = std::max(std::abs(start_[ray.pivot]), 1.0), size = std::abs(origin_.x[ray.pivot]);
  // A minimum is not level for several times a size that it has grown to. That far out, refits lose the
  // valley.
  if (shape == Shape::minimum && out.inside > kStraight && size > kWild * first && is_endless())
    return Shape::asymptote;
  // Refits are rough between parameters that have grown to cancel. A true wall goes on rising nearer in.
  if (shape == Shape::minimum && !model_.gauss_newton && kLoose * size > first && ray.refit &&
      ray.rungs == 0 && in.rise < kInfinity && is_endless()) {
    for (const double factor : {kFar, 1 / kWild, kNear}) {
      Side nearer = from_origin();
      const Height height = sample(nearer, in.outside * factor);
      if (height == Height::lower) return Shape::lower;
      if (height <= Height::level || nearer.rise < kStraight * in.rise) return Shape::asymptote;
    }
  }
  const bool hidden = in.clear * size > first || slack_ > kLoose * std::abs(origin_.value) + kEpsilon;
  const bool vanished = shape == Shape::floor && kLoose * size > first && ray.powers.sum() > 1;
  const bool level =
      shape == Shape::level || vanished || (shape == Shape::minimum && in.inside < kContraction);
  return level && hidden && kNear * size > first && ray.rungs == 0 && is_endless() ? Shape::asymptote : shape;
}

// Terms lose their digits just before they underflow, as in a softmax far along its level direction. What the
// value does there says nothing.
bool Profiler::is_about_to_underflow(const Side& side, double factor) {
  const double size = std::abs(factor);
  if (model_.gauss_newton || std::max(size, 1 / size) < kWild) return false;
  const Point here = trial_;
  predict(side, size > 1 ? factor * kBrink : factor / kBrink);
  const bool placed = trial_.x.allFinite();
  if (placed) task_.objective.probe(trial_, Order::value);
  const bool undefined = placed && !std::isfinite(trial_.value);
  predict(side, factor);
  trial_ = here;
  return undefined;
}

bool Profiler::rests_on_bound() const {
  const Box& box = task_.box;
  if (!box.bounded()) return false;
  const auto x = origin_.x.array();
  return ((x == box.lower.array()) != (x == box.upper.array()) && ray_->powers.array() == 0).any();
}

// Whether no bound keeps the pivot from growing.
bool Profiler::is_endless() const {
  const Index p = ray_->pivot;
  return std::isinf(origin_.x[p] > 0 ? task_.box.high(p) : task_.box.low(p));
}

Shape Profiler::judge(Side& in, Side& out) {
  // An effect may begin and overflow between two rungs.
  if (Side further = out; ray_->idle && out.end == Height::unknown && locate_edge(further, Height::blurred))
    return Shape::lower;
  // After a level stretch, a rise may only be where a refit lost the valley.
  const bool rose = in.end == Height::higher && in.rise < kInfinity && !ray_->idle;
  if (in.inside < 1 && (rose || in.end == Height::unknown)) {
    if (classify_edge(in) == Shape::lower) return Shape::lower;
    in.end = in.lost ? Height::unknown : Height::higher;
  }
  if ((out.inside > 1 || in.inside < 1) && out.end == Height::higher && out.rise < kInfinity && !ray_->idle) {
    const Shape shape = classify_edge(out);
    if (shape == Shape::lower) return shape;
    out.end = shape == Shape::unknown ? Height::unknown : Height::higher;
  }

  const bool enclosed = in.end == Height::higher && out.end == Height::higher;
  if (enclosed && in.inside == 1 && out.inside == 1 && in.rise + out.rise < kInfinity) {
    const Shape shape = refine_minimum(in, out);
    const bool stair = shape == Shape::minimum && ray_->idle &&
                       classify_edge(in.rise < out.rise ? in : out) == Shape::plateau;
    return stair ? Shape::plateau : shape;
  }
  if (enclosed && in.inside > 0 && in.rise + out.rise < kInfinity) {
    // Two points are also level if they lie on either side of a lower one.
    Side middle = from_origin();
    if (sample(middle, std::sqrt(in.inside * out.inside)) == Height::lower) return Shape::lower;
  }
  const bool against_bound = in.inside == 1 && out.inside == 1 && std::min(in.rise, out.rise) < kInfinity;
  if (enclosed && !ray_->idle)
    return against_bound || in.rise + out.rise < kInfinity ? Shape::minimum : Shape::level;
  Shape edge = Shape::level;
  for (Side* side : {&in, &out}) {
    if (side->end != Height::higher || side->rise == kInfinity) continue;
    const Shape shape = classify_edge(*side);
    if (shape == Shape::lower) return shape;
    if (edge != Shape::plateau && shape != Shape::unknown) edge = shape;
  }
  if (enclosed) return edge == Shape::asymptote ? Shape::minimum : edge;
  if (edge == Shape::asymptote) return judge_open_side(in.end == Height::higher ? out : in);
  // A side that a bound ends at once has nothing to show.
  const auto seen = [](const Side& side) {
    return std::abs(side.clear - 1) > kNear / 2 || (side.end == Height::higher && side.rise == kInfinity);
  };
  return edge == Shape::level && !seen(in) && !seen(out) && origin_.value != 0 ? Shape::unknown : edge;
}

Shape Profiler::judge_open_side(const Side& open) const {
  const bool grows = (open.path.back().array().abs() > origin_.x.array().abs() / kNear + 1).any();
  const bool arrived = origin_.x[ray_->pivot] != start_[ray_->pivot];
  return arrived && (grows || open.outside > 1) ? Shape::asymptote : Shape::plateau;
}

Profiler::Side Profiler::climb(bool outward) {
  const std::size_t rungs = ray_->rungs > 0 ? ray_->rungs : kLadder.size() - (ray_->idle ? 0 : 1);
  std::vector<double> factors(kLadder.begin(), kLadder.begin() + rungs);
  for (double& factor : factors) factor = outward ? factor : 1 / factor;
  Side side = from_origin();
  if (!climb(side, factors)) return side;

  // A valley that reaches zero with the other parameters at rest goes on beyond it.
  const Index p = ray_->pivot;
  const Vector last = side.path.back();
  const bool at_rest = side.path.size() > 1 &&
                       model_.scale.relative(last - side.path[side.path.size() - 2], last) < kContraction;
  if (!outward && rungs > 1 && std::abs(last[p]) < std::abs(origin_.x[p]) && at_rest) {
    for (double& factor : factors) factor = -1 / factor;
    side.path = {origin_.x, last};
    if (!climb(side, factors)) return side;
  }
  side.end = Height::level;
  return side;
}

// Returns whether the profile stays level. One that a bound ends has its minimum, as if it rose.
bool Profiler::climb(Side& side, const std::vector<double>& factors) {
  Height before = Height::level;
  bool hasty = !ray_->idle && !model_.noisy;
  for (std::size_t k = 0, skip = 0; k < factors.size(); ++k) {
    const Side earlier = side;
    side.end = sample(side, factors[k]);
    // A refit that is lost after a leap may manage the rungs between.
    if (skip > 0 && (side.end == Height::blurred || side.end == Height::unknown)) {
      side = earlier;
      k -= std::exchange(skip, 0) + 1;
      hasty = false;
      continue;
    }
    if (side.end == Height::lower) descend(side, factors, k + 1);
    if (side.end == Height::lower || side.end >= Height::higher) return false;
    if (side.end == Height::blurred && std::abs(factors[k]) > 1) break;
    // A straight valley that has turned, as when a breakpoint has passed over all the data, hides something.
    if (side.end == Height::level && before == Height::predicted && k > 3 && side.surprised) {
      Side between = earlier;
      between.outside = factors[k];
      if (locate_edge(between, Height::predicted)) side = between;
      if (side.end == Height::lower) return false;
    }
    before = side.end;
    // What goes as predicted can go faster.
    skip = side.end == Height::predicted ? 3 : k > 0 && !side.surprised ? 1 : 0;
    skip = hasty && k + 2 < factors.size() ? std::min(skip, factors.size() - 2 - k) : 0;
    k += skip;
  }
  return true;
}

// Goes on for as long as the profile falls.
void Profiler::descend(Side& side, const std::vector<double>& factors, std::size_t next) {
  for (double before = kInfinity; next < factors.size() && lowest_.value < before - noise_; ++next) {
    before = lowest_.value;
    sample(side, factors[next]);
  }
}

double Profiler::place(Index j, double factor) const {
  const double x = origin_.x[j], multiple = ray_->powers[j] > 0 ? factor : 1 / factor;
  // A parameter at zero has no size to multiply.
  const bool lone = ray_->powers.cwiseAbs().sum() == 1 && !ray_->idle;
  const bool small = lone && std::abs(x) < kLoose * model_.scale.x[j];
  const bool zero = small || (std::abs(x) <= kZero && model_.diagonal[j] * x * x <= noise_);
  const double unit = small ? std::copysign(model_.scale.x[j], x) : 1;
  const double moved = !zero ? x * multiple : x + unit * (multiple >= 1 ? multiple - 1 : 1 - 1 / multiple);
  return std::clamp(moved, task_.box.low(j), task_.box.high(j));
}

// Sets the box that holds the parameters of the ray at this factor.
void Profiler::hold(double factor) {
  const Index n = origin_.x.size();
  held_.lower.resize(n);
  held_.upper.resize(n);
  for (Index j = 0; j < n; ++j) {
    const bool held = ray_->powers[j] != 0;
    held_.lower[j] = held ? place(j, factor) : task_.box.low(j);
    held_.upper[j] = held ? place(j, factor) : task_.box.high(j);
  }
}

// Sets trial_.x, and holds the ray's parameters there. Returns whether a bound stops another parameter.
bool Profiler::predict(const Side& side, double factor) {
  const Index n = origin_.x.size(), p = ray_->pivot;
  const double u = place(p, factor);
  trial_.x = side.path.back();
  bool stopped = false;
  hold(factor);
  for (Index j = 0; j < n; ++j) {
    if (side.refitted && side.path.size() > 1) {
      trial_.x[j] = extrapolate(side.path, p, j, u);
    } else if (ray_->tangent.size() > 0 && ray_->tangent[j] != 0) {
      trial_.x[j] = follow(axes_, origin_.x[p], origin_.x[j], ray_->tangent[j] / ray_->tangent[p], u);
    }
    if (ray_->powers[j] != 0) trial_.x[j] = held_.lower[j];
    const double wanted = std::exchange(trial_.x[j], std::clamp(trial_.x[j], held_.lower[j], held_.upper[j]));
    stopped |= wanted < held_.lower[j] || wanted > held_.upper[j];
  }
  return stopped;
}

// The least change that counts, between the origin and a point whose parameters may be far smaller.
double Profiler::tolerance(const Point& at) const {
  return noise_ + negligible_change(model_, at.x.cwiseAbs().cwiseMin(origin_.x.cwiseAbs()));
}

// What a change of this size in the last digits of trial_ does to its value.
double Profiler::blur(double size) {
  Point nearby;
  double most = 0;
  for (const Index seed : {0, 1}) {
    const Vector step = irregular_step(task_.box, {Vector::Zero(trial_.x.size())}, trial_.x, size, seed);
    most = std::max(most, std::abs(probe_change(task_, trial_, 1, step, nearby)));
  }
  return kReal * most;
}

// Records a rise in `side`, and otherwise extends its path.
Profiler::Height Profiler::sample(Side& side, double factor) {
  side.outside = factor;
  // A valley that has kept to its tangent ends where that meets a bound.
  if (predict(side, factor) && !side.refitted && side.inside != 1) return Height::higher;
  const double u = trial_.x[ray_->pivot];
  const bool bounded = u == task_.box.low(ray_->pivot) || u == task_.box.high(ray_->pivot);
  if (!trial_.x.allFinite()) return Height::unknown;
  if (bounded && std::abs(u - side.path.back()[ray_->pivot]) <= kZero * std::abs(origin_.x[ray_->pivot]) * 2)
    return Height::higher;
  // Parameters that grow together cancel, and their rounding grows with them.
  Vector growths = trial_.x.array().abs() / (origin_.x.array().abs() + model_.scale.x.array());
  std::ranges::sort(growths, std::greater());
  const double cancellation = growths.size() > 1 ? std::max(growths[1], 1.0) : 1;
  if (cancellation * kSlight > 1 && !ray_->idle && ray_->refit) return Height::blurred;
  task_.objective.probe(trial_, Order::value);
  // On a floor, refits end anywhere, and a curve through them may lead far off it.
  if (ray_->idle && side.refitted && trial_.value - origin_.value > tolerance(trial_)) {
    Point still;
    still.x = side.path.back().cwiseMax(held_.lower).cwiseMin(held_.upper);
    if (still.x != trial_.x) {
      task_.objective.probe(still, Order::value);
      if (still.value < trial_.value) {
        std::swap(still, trial_);
      } else {
        task_.objective.probe(trial_, Order::value);  // a refit completes the last point probed
      }
    }
  }
  const double level = tolerance(trial_), miss = std::abs(trial_.value - origin_.value - side.least);
  Height height = Height::predicted;
  // Terms that cancel can hide all of a sum of squares in their rounding, until they shrink.
  const bool uncovered = ray_->strict && origin_.value <= noise_ && factor > 0 && factor < kJitter;
  // A parameter may be idle only because a bound holds another, whose slope turns as it moves.
  const bool released = ray_->idle && factor > 1 / kWild && factor < kWild && rests_on_bound();
  if (miss > level && miss < kInfinity && side.least >= -level - slack_ &&
      is_about_to_underflow(side, factor))
    return Height::unknown;
  if (!(miss <= level) || uncovered || released) {
    const bool fitted =
        std::isfinite(miss) && (!ray_->refit || model_.refit(trial_, held_, origin_.value + side.least,
                                                             uncovered ? 0 : level / kReal));
    side.refitted = true;
    const double change = trial_.value - origin_.value, rise = change - side.least;
    if (!std::isfinite(rise)) return Height::unknown;
    height = Height::level;
    if (rise > level || change < -level - slack_) {
      // A rise may be an imperfect refit, and a fall only rounding.
      const double blurring = blur(rise > level ? kRefitError : kNegligible);
      if (blurring > kSheer * level && blurring > kLoose * std::abs(origin_.value)) height = Height::blurred;
      const double unsure =
          std::min(std::min(cancellation, kSheer) * level, level + kJitter * std::abs(origin_.value));
      if (change < -slack_ - (model_.noisy ? level : unsure + blurring)) height = Height::lower;
      const double margin = !fitted ? kSheer : model_.noisy ? 1 : kReal;
      if (rise > margin * level + blurring) {
        if (fitted) side.rise = rise;
        return fitted ? Height::higher : Height::unknown;
      }
    }
    if (height != Height::blurred) side.least = std::min(side.least, change);
    side.surprised = miss > kLoose * std::abs(origin_.value) + kSheer * level;
  }
  if (uncovered && trial_.value < kLoose * origin_.value) height = Height::lower;
  if (std::abs(trial_.value - origin_.value) <= kSheer * level + slack_) side.clear = factor;
  if (height == Height::lower && trial_.value < lowest_.value) {
    if (lowest_.value == origin_.value)
      leapt_ = std::abs(std::log(std::abs(factor))) > -std::log(kNear) && origin_.x[ray_->pivot] != 0;
    lowest_.x = trial_.x;
    lowest_.value = trial_.value;
  }
  if (side.path.size() == 3) side.path.erase(side.path.begin());
  side.path.push_back(trial_.x);
  side.inside = factor;
  return height;
}

// Bisects between the side's two factors, down to kEdge. Returns whether it has met a lower point.
bool Profiler::locate_edge(Side& side, Height still_inside) {
  constexpr int kMostHalvings = 24;
  for (int k = 0; k < kMostHalvings && std::abs(side.inside / side.outside - 1) > kEdge; ++k) {
    const double mean = std::sqrt(std::abs(side.inside)) * std::sqrt(std::abs(side.outside));
    const bool alike = (side.inside > 0) == (side.outside > 0);
    const double middle = alike ? std::copysign(mean, side.outside) : side.outside / kWild;
    Side next = side;
    side.end = sample(next, middle);
    if (side.end == Height::lower) return true;
    if (side.end <= still_inside) {
      next.outside = side.outside;
      side = std::move(next);
    } else {
      side.outside = middle;
      side.rise = next.rise;
    }
  }
  side.end = Height::higher;
  return false;
}

// The shape that the profile has if its other side is level for ever.
Shape Profiler::classify_edge(Side& side) {
  if (locate_edge(side, Height::blurred)) return Shape::lower;
  const double first = side.rise;
  const double onward = std::abs(side.outside) > std::abs(side.inside) ? 1 + kEdge : 1 - kEdge;
  // Just past zero, the parameter has no size of its own to go by.
  const bool past_zero = -1 < side.outside && side.outside < 0;
  const Height beyond = sample(side, past_zero ? side.outside - kEdge : side.outside * onward);
  if (beyond == Height::lower) return Shape::lower;
  const bool gradual =
      (beyond == Height::higher ? side.rise : first) < kSheer * (tolerance(trial_) + blur(kNegligible));
  side.lost = !gradual && (beyond != Height::higher || std::abs(side.rise - first) <= kNear * first);
  if (gradual || beyond != Height::higher)
    return gradual && keeps_rising(side) ? Shape::asymptote : Shape::unknown;
  if (!side.lost) return ray_->idle ? Shape::floor : Shape::level;
  // The step of a staircase says nothing of the next.
  return ray_->idle ? Shape::plateau : Shape::unknown;
}

// Rounding and imperfect refits also make a profile rise a little, but no further than they blur it.
bool Profiler::keeps_rising(Side side) {
  const double edge = side.outside;
  const bool outward = std::abs(edge) > std::abs(side.inside);
  // Further out, the differences of a parameter that has already grown are too coarse to go by.
  if (outward && ray_->refit && !model_.noisy &&
      kNear * std::abs(origin_.x[ray_->pivot]) > std::max(std::abs(start_[ray_->pivot]), 1.0))
    return false;
  return std::ranges::any_of(std::array{1.1, 2.0, kWild, kSheer}, [&](double further) {
    if (sample(side, outward ? edge * further : edge / further) != Height::higher) return false;
    // Parameters that grow together cancel.
    const auto grown = trial_.x.array().abs() > kWild * origin_.x.array().abs();
    const bool cancelling = outward && grown.count() > 1 && ray_->powers.sum() == 1;
    return !cancelling && side.rise > (model_.noisy ? 2 * kReal * tolerance(trial_)
                                                    : (tolerance(trial_) + blur(kRefitError)) / kNear);
  });
}

// The profile rises at once on both sides. Looks closer in, for as long as the slope at the origin, or the
// parabola through the two rises, promises a gain.
Shape Profiler::refine_minimum(const Side& in, const Side& out) {
  const Index p = ray_->pivot;
  const Vector& tangent = ray_->tangent;
  const double slope =
      std::abs((place(p, out.outside) - origin_.x[p]) / kNear *
               (tangent.size() > 0 ? origin_.gradient.dot(tangent) / tangent[p] : origin_.gradient[p]));
  const double least = tolerance(origin_) + slack_;
  double below = in.rise, above = out.rise;
  const double first = std::log(out.outside);
  for (double reach = first; reach > kNegligible;) {
    const double vertex = std::abs(above - below) / (2 * (above + below));
    const bool lopsided = std::abs(above - below) * vertex / 4 > least;
    const bool promising = !ray_->placed && (lopsided || slope * reach * kNear > least);
    if (!promising && reach < first) break;
    reach *= promising && lopsided ? std::max(vertex, kNear) : kNear;
    for (const bool outward : {above < below, above >= below}) {
      Side side = from_origin();
      const Height height = sample(side, std::exp(outward ? reach : -reach));
      if (height == Height::lower) return Shape::lower;
      if (height != Height::higher) {
        const bool sloped = slope * reach > least && std::abs(origin_.value) > kSheer * least;
        return height == Height::unknown && sloped && reach > kShort ? Shape::unknown : Shape::minimum;
      }
      // A rise that is the same closer in is a jump, or a refit that has lost the valley.
      double& rise = outward ? above : below;
      if (side.rise > std::pow(reach / first, 0.25) * std::exchange(rise, side.rise) &&
          reach >= kNear * first)
        return Shape::unknown;
      if (!promising) break;
    }
  }
  return Shape::minimum;
}

}  // namespace raphson::certify
