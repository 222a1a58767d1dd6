#include "optimize/certify/certifier.hpp"

#include <algorithm>

#include "optimize/certify/constants.hpp"
#include "optimize/certify/kink.hpp"
#include "optimize/certify/noise.hpp"

namespace raphson::certify {
namespace {

// Whether the value has gone to nothing as the parameters grew, which rounding can make look like a minimum.
bool has_vanished(const Point& point, double magnitude, const Vector& growth) {
  return std::abs(point.value) <= kSlight * magnitude && growth.maxCoeff() > kSheer;
}

}  // namespace

Certificate Certifier::certify(const Task& task, Point& point) {
  task_ = &task;
  point_ = &point;
  // The noise, and the steps that show above it, may be others after a long fall.
  if (noise_ > 0 && noisy_value_ - point.value > noise_ / kNear) {
    adopt_noise(point, 0);
    detect_noise(task, point);
  }
  if (!model_.build(point)) return {Outcome::stalled};

  State state = model_.proof == QuadraticModel::Proof::truncated ? take_truncated_step() : iterate();
  // A wild step, or one that fails to gain next to nothing, is more often a valley's than a kink's.
  if (state == State::failed && ((model_.gauss_newton && size() > kWild) || slight())) {
    const Certificate certificate = examine(state);
    if (certificate.outcome != Outcome::stalled || !model_.build(point)) return certificate;
    state = search_by_slopes();
    if (state == State::failed) return certificate;
  } else if (state == State::failed) {
    state = search_by_slopes();
  }
  if (state == State::resume) return {};
  return state == State::exhausted ? Certificate{Outcome::max_iterations} : examine(state);
}

double Certifier::last_digits() const {
  return (model_.diagonal.array() * (kReal * kEpsilon * point_->x.array()).square()).sum();
}

bool Certifier::slight() const {
  return promise() <= kReal * rounding() + kSlight * magnitude() + std::min(last_digits(), kEpsilon);
}

// Leaves the step's longest part to a profile, which is to allow nothing for its promise.
Certifier::State Certifier::settle(State state) {
  if (promise() > rounding()) model_.step *= std::max(rounding() / promise(), kZero);
  return state;
}

// Takes Newton's steps, with the Hessian held, for as long as they contract.
Certifier::State Certifier::iterate() {
  Point& point = *point_;
  if (model_.proof == QuadraticModel::Proof::given) {
    if (size() <= kLoose && promise() <= kReal * rounding() + kJitter * point.value) return State::stationary;
    // Noise can make differences so steep that the step is short, but then its gain does not come.
    const double change = probe_change(*task_, point, std::min(1.0, kFar / size()), model_.step, trial_);
    return size() <= kLoose && std::abs(2 * change + promise()) <= kNear * promise()
               ? State::stationary
               : weigh_step(change, false);
  }

  constexpr int kMostSteps = 6;  // after which a new Hessian does better
  Vector next;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const double length = size();
    // A short step is no proof by itself: Newton's steps are also short beside a barrier or a jump.
    if (length <= (steps == 0 ? kReal * kEpsilon : tolerance_) && slight()) return State::stationary;
    const double change = probe_change(*task_, point, std::min(1.0, kFar / length), model_.step, trial_);
    double ratio = kInfinity;
    if (change <= rounding() && length <= kFar) {
      task_->objective.complete(trial_, Order::gradient);
      if (std::isfinite(trial_.value)) {
        model_.solve(next = -trial_.gradient);
        ratio = model_.scale.relative(next, trial_.x) / length;
      }
    }
    if (!(ratio <= kContraction)) {
      if (change >= -rounding() && model_.set_flat_aside(point)) return iterate();
      const bool hidden = model_.differenced && promise() <= kReal * rounding();
      if (steps > 0 && length > 100 * tolerance_ && !hidden) break;
      return weigh_step(change, ratio < 1 && !model_.differenced);
    }
    if (task_->rule.exhausted()) return length <= kShort ? State::stationary : State::exhausted;
    // Beyond kNear neither the Hessian nor the active bounds are the same.
    const bool stale = length > kNear || task_->box.room(trial_.x, next) < 1;
    Face before, after;
    before.reset(task_->box, point);
    after.reset(task_->box, trial_);
    move(trial_);
    if (stale || !std::ranges::includes(after.held(), before.held())) break;
    model_.step.swap(next);
  }
  return State::resume;
}

Certifier::State Certifier::take_truncated_step() {
  const double length = size(), promised = promise();
  const double stiffness = (model_.diagonal.array() * sizes().square()).sum();
  const bool large = point_->x.size() > kLarge;
  // Among so many parameters, the last digits would cost as much as all the others.
  const bool close = (length <= kSheer * tolerance_ && slight()) ||
                     (large && length <= kNear / 10 &&
                      promised <= tolerance_ * (std::abs(point_->value) + 1e4 * tolerance_ * stiffness));
  if (length <= kReal * kEpsilon && close) return State::stationary;
  const double change = probe_change(*task_, *point_, std::min(1.0, kFar / length), model_.step, trial_);
  if (!close || change > rounding()) return weigh_step(change, change <= rounding() && length <= kLoose);
  if (!task_->rule.exhausted()) move(trial_);
  model_.step.setZero();
  return State::stationary;
}

// Newton's steps do not contract: the point is far from a minimum, near a singular one, on an asymptote, or
// as close as noise allows. trial_ is along the step, and `change` higher.
Certifier::State Certifier::weigh_step(double change, bool shrinking) {
  const double length = size();
  // A smooth objective gains from 0.5 to 0.7 times the promise.
  const bool smooth = std::abs(change + 0.6 * promise()) <= 0.15 * promise() + kReal * rounding();
  if (!smooth && detect_noise(*task_, *point_)) return State::resume;
  if (change < -rounding() - (length <= kShort ? kNear * promise() : 0) || shrinking) {
    const bool faint = promise() <= kReal * rounding() + kSlight * std::abs(point_->value);
    if ((faint && length <= 100 * tolerance_) ||
        (slight() && promise() <= 100 * negligible_change(model_, point_->x.cwiseAbs())))
      return State::settled;
    // The minimum of x^k lies k - 1 steps away.
    Point further;
    double multiple = 3;
    while (multiple < kSheer && (length > kFar || multiple * length <= kFar)) {
      const double onward =
          probe_change(*task_, *point_, multiple * std::min(1.0, kFar / length), model_.step, further);
      if (!(onward < change - rounding()) || (multiple > 10 && slight())) break;
      change = onward;
      multiple *= 3;
      std::swap(further, trial_);
    }
    // A short step that goes on gaining, far past its end, has taken a kink for curvature.
    if (multiple > kWild && length <= kLoose && !slight() && !model_.gauss_newton) return State::failed;
    const bool fading = growth().maxCoeff() > kWild && promise() > kLoose * std::abs(point_->value);
    return slight() && (length > kLoose || fading) ? State::creeping : move(trial_);
  }
  if (promise() > kReal * rounding()) {
    if ((length <= kNegligible && slight()) || (length <= kShort && confirm_curvature()))
      return State::stationary;
    // With large residuals, J'J's step overshoots a minimum that is closer still.
    const bool overshot = model_.gauss_newton && change > 0 && promise() <= 10 * kSlight * point_->value;
    if (overshot && length <= kNear) return State::stationary;
    const bool nothing = promise() <= 100 * negligible_change(model_, point_->x.cwiseAbs()) && slight();
    // Differences may also reach over the edge of a level floor.
    const bool level = model_.differenced && !model_.gauss_newton && change <= rounding() && length <= kFar;
    if (nothing || level) return settle(State::settled);
    return length > kFar && slopes_vanish() ? settle(State::vanishing) : State::failed;
  }
  if (length <= 100 * tolerance_) return State::stationary;
  // In a narrow valley the residuals still place the minimum, where the cost is level but for rounding.
  if (model_.gauss_newton && noise_ == 0 && length <= kShort && change < 0) return move(trial_);
  // Differences that average over noise place the minimum better than the values can.
  const bool better =
      noise_ > 0 && change <= rounding() && length <= kFar && model_.proof != QuadraticModel::Proof::given;
  // Steps that are sized to the noise have already shown the curvature.
  const bool confirmed =
      (noise_ > kLoose * kLoose * magnitude() && model_.differenced && !model_.gauss_newton) ||
      confirm_curvature();
  if (confirmed && better && !task_->rule.exhausted()) move(trial_);
  return confirmed ? State::stationary : State::settled;
}

// Whether the value rises as the model says it should, well past the end of the step. Noise and kinks give
// differences a false curvature, and an asymptote's fades.
bool Certifier::confirm_curvature() {
  const double promised = promise();
  const bool hidden = promised <= kReal * rounding();
  double multiple = hidden ? std::max(10.0, std::sqrt(100 * rounding() / promised)) : 100;
  Point further;
  for (int k = 0; k < (hidden ? 1 : 2); ++k, multiple *= 4) {
    if (!(multiple * size() <= kFar)) return false;
    const double rise = probe_change(*task_, *point_, multiple, model_.step, further);
    const double expected = promised * multiple * (multiple / 2 - 1);
    const bool as_expected = expected / 2 < rise && rise < 2 * expected;
    if (!as_expected) return false;
  }
  return true;
}

// Where the residuals' own curvature rules, J'J is nearly singular and its step is wild, even at a minimum.
bool Certifier::slopes_vanish() const {
  const auto slopes = point_->gradient.array().abs();
  Vector gains = (slopes * sizes()).min((slopes.square() / model_.diagonal.array()).min(kInfinity));
  gains = (slopes == 0).select(0, gains);
  Face face;
  face.reset(task_->box, *point_);
  face.zero(gains);
  return model_.gauss_newton && gains.maxCoeff() <= kSheer * rounding() + kSlight * point_->value;
}

Certifier::State Certifier::search_by_slopes() {
  KinkSearch search = search_for_kink(*task_, model_, *point_, magnitude());
  const bool lower = search.lowest.value < point_->value - kReal * rounding();
  if (search.found == Kink::minimum) {
    model_.step.setZero();
    return search.lowest.x == point_->x || move(search.lowest) == State::resume ? State::kink
                                                                                : State::exhausted;
  }
  if (search.found == Kink::jump) {
    const double jumps = measure_jumps(*task_, search.lowest, search.step);
    if (jumps > std::max(rounding(), search.jump / 10)) {
      adopt_noise(*point_, jumps);
      return State::resume;
    }
  }
  if (lower) return move(search.lowest);

  if (!model_.build(*point_)) return State::failed;
  if (search.found == Kink::flat) return settle(model_.gauss_newton ? State::vanishing : State::settled);
  // The step may only have been too long.
  const double room = task_->box.room(point_->x, model_.step);
  double length = std::min({0.25, kNear / size(), room});
  while (length * promise() > kReal * rounding()) {
    if (length * size() < kEpsilon && length != room) break;
    if (probe_change(*task_, *point_, length, model_.step, trial_) <
        -kLoose * length * promise() - rounding())
      return move(trial_);
    length /= 10;
  }
  return State::failed;
}

bool Certifier::detect_noise(const Task& task, Point& point) {
  const double deviation = measure_noise(task, model_.scale, point);
  if (!(deviation > task.scale.noise(point.value))) return false;
  adopt_noise(point, deviation);
  return true;
}

void Certifier::adopt_noise(Point& point, double deviation) {
  noise_ = deviation;
  noisy_value_ = point.value;
  model_.set_noise(point, deviation);
}

// Takes a step as an iteration.
Certifier::State Certifier::move(Point& to) {
  if (task_->rule.exhausted()) return State::exhausted;
  if (to.known < Order::gradient) task_->objective.evaluate(to, Order::gradient);
  if (!std::isfinite(to.value)) return State::failed;
  task_->rule.advance(*point_, to);
  std::swap(*point_, to);
  return State::resume;
}

// Looks along the directions that Newton's step has not vouched for.
Certificate Certifier::examine(State state) {
  Certificate certificate{
      state == State::failed ? Outcome::stalled : Outcome::converged, {}, state == State::kink};
  // A parameter that has grown until cancellation blurs the value, and that can be halved to next to no
  // effect, has run away.
  if (Index most = 0; !model_.gauss_newton && state != State::creeping &&
                      kShort * growth().maxCoeff(&most) > 1 &&
                      std::abs(point_->value) > kSlight * magnitude()) {
    const double noise = noise_ > 0 ? noise_ : measure_noise(*task_, model_.scale, *point_);
    const bool noisy = noise > kSlight * std::abs(point_->value);
    Point nearer;
    const Vector back = (growth().array() > kSheer).select(-point_->x, 0);
    if (noisy && std::abs(probe_change(*task_, *point_, kFar, back, nearer)) <
                     kSheer * noise + kJitter * std::abs(point_->value))
      return {Outcome::infinite_estimate, {most}};
  }
  const Doubts doubts = model_.find_doubts(*point_);
  if (doubts.rebuild && state != State::kink) return {};
  if (doubts.lowest) return {Outcome::converged};
  const bool regular = doubts.negative.empty() && doubts.flat.empty() && doubts.idle.empty();
  if (regular && state <= State::kink &&
      (model_.gauss_newton || !has_vanished(*point_, magnitude(), growth())))
    return certificate;

  Point lower;
  {
    double slack = state == State::failed && !slight() ? 0 : std::max(promise(), 0.0);
    // A value that has all but vanished, as the parameters grew, may go on to zero.
    if (state == State::creeping && growth().maxCoeff() > kWild && point_->value < kSlight * magnitude())
      slack = std::max(slack, point_->value);
    Profiler profiler(*task_, model_, *point_, start_, slack);
    const auto falls = [&](const Vector& direction) { return profiler.falls_along(direction); };
    const bool saddle = state != State::creeping && std::ranges::any_of(doubts.negative, falls);
    if (saddle && !escape_) return {Outcome::saddle};
    if (saddle || !profile_all(profiler, doubts, state, certificate)) lower = profiler.lowest();
  }
  if (lower.x.size() == 0 && (state != State::creeping || certificate.outcome == Outcome::infinite_estimate))
    return certificate;
  const State moved = move(lower.x.size() > 0 ? lower : trial_);
  if (moved == State::resume) return {};
  return {moved == State::exhausted ? Outcome::max_iterations : Outcome::stalled};
}

// Amends the certificate by each profile. Returns false if one has met a lower point.
bool Certifier::profile_all(Profiler& profiler, const Doubts& doubts, State state, Certificate& certificate) {
  bool rises = std::ssize(doubts.idle) < point_->x.size();
  for (const Ray& ray : choose_rays(doubts, state)) {
    const Shape shape = profiler.profile(ray);
    // Values that curve where J'J does not, in noise, may be the noise.
    if (shape == Shape::minimum && model_.gauss_newton && noise_ > 0 && state == State::stationary &&
        ray.tangent.size() > 0 && ray.rungs == 0)
      certificate.outcome = Outcome::singular;
    // A fit that is far from a start on a plateau is as likely to be a poor one.
    const bool stranded = shape == Shape::lower && model_.gauss_newton && ray.idle && profiler.leapt() &&
                          point_->x[ray.pivot] == start_[ray.pivot];
    if (stranded) certificate.outcome = Outcome::singular;
    if (shape == Shape::lower) {
      // The approach to a singular minimum of zero is no descent, nor is a gain that rounding could make.
      const double value = std::abs(point_->value), gain = point_->value - profiler.lowest().value;
      const bool clear = model_.gauss_newton ? gain > 100 * kSlight * value
                                             : gain > kShort * value && value > kSlight * magnitude();
      descents_ += !ray.idle && clear ? 1 : 0;
      return stranded;
    }
    // A pair serves only to find a way down that neither of its parameters has.
    // So does a straight ray, unless it has no end.
    if ((ray.powers.array() < 0).any() || (ray.powers.sum() > 1 && !ray.idle && shape != Shape::asymptote))
      continue;
    rises |= shape != Shape::level;
    if (shape == Shape::asymptote) certificate = {Outcome::infinite_estimate};
    // A last step also moves the parameters that are well determined, and the flat directions name the rest.
    const bool directed = ray.tangent.size() > 0 &&
                          (shape != Shape::level || doubts.flat.empty() || ray.tangent != model_.step);
    if (shape != Shape::minimum)
      name_parameters(directed ? ray.tangent : ray.powers, certificate.unidentified);
    if (shape == Shape::asymptote) return true;
    // A hinge that no datum reaches leaves a simpler curve than was asked for.
    const bool simpler = shape == Shape::floor && model_.gauss_newton && point_->value > rounding();
    const bool unproven = shape == Shape::level && state == State::vanishing && ray.tangent.size() > 0 &&
                          ray.tangent == model_.step;
    if (shape == Shape::plateau || simpler || unproven) certificate.outcome = Outcome::singular;
    if (shape == Shape::unknown && certificate.outcome == Outcome::converged)
      certificate.outcome = Outcome::stalled;
  }
  // What has fallen again and again is a valley, however level it now seems.
  const int allowed = !model_.gauss_newton ? 2 : model_.differenced || noise_ > 0 ? 0 : 1;
  if (descents_ > allowed && certificate.outcome == Outcome::converged &&
      (!doubts.flat.empty() || state == State::vanishing))
    rises = false;
  // A valley that is narrower than the parameters' rounding cannot be followed.
  const bool narrow = !model_.gauss_newton && !certificate.unidentified.empty() &&
                      last_digits() > std::max(1.0, kLoose * std::abs(point_->value));
  if ((doubts.unprovable || narrow) && certificate.outcome == Outcome::converged) rises = false;
  if (!rises) certificate.outcome = Outcome::singular;
  // So far out, whatever seems level may be rounding.
  const bool vague = noise_ > 0 || !certificate.unidentified.empty();
  if (Index most = 0; certificate.outcome == Outcome::converged && !model_.gauss_newton && vague &&
                      state != State::creeping && kJitter * growth().maxCoeff(&most) > 1) {
    certificate = {Outcome::infinite_estimate, {most}};
    return true;
  }
  for (std::size_t k = kMostProfiles; k < doubts.flat.size(); ++k)
    name_parameters(doubts.flat[k], certificate.unidentified);
  return true;
}

std::vector<Ray> Certifier::choose_rays(const Doubts& doubts, State state) const {
  const Index n = point_->x.size();
  std::vector<Ray> rays;
  const auto add = [&](Index pivot, const Vector& tangent) -> Ray& {
    const bool idle = std::ranges::count(doubts.idle, pivot) > 0;
    // A refit across a kink would stall.
    const bool refit = state != State::kink && (!idle || n <= kLarge);
    return rays.emplace_back(Ray{pivot, Vector::Unit(n, pivot), idle ? Vector() : tangent, idle, refit,
                                 state == State::kink || (doubts.placed && !idle)});
  };
  // Where the data are separated, all the parameters grow together.
  if (Index most = 0; (state > State::kink || has_vanished(*point_, magnitude(), growth())) &&
                      !model_.gauss_newton && n > 1 && growth().maxCoeff(&most) > kWild)
    rays.push_back({most, (point_->x.array() != 0).cast<double>(), point_->x, false, false, true});
  if (state > State::kink && size() > 0)
    add(pivot_of(model_.step, {}), model_.step).placed = state != State::settled && state != State::vanishing;
  const auto taken = [&](Index j) { return std::ranges::count(rays, j, &Ray::pivot) > 0; };
  for (std::size_t k = 0; k < std::min(doubts.idle.size(), n > kLarge ? 1 : kMostProfiles); ++k) {
    if (!taken(doubts.idle[k])) add(doubts.idle[k], {});
  }
  Vector involved = Vector::Zero(n);
  for (const Index j : doubts.idle) involved[j] = 1;
  bool wide = false;
  for (std::size_t k = 0; k < std::min(doubts.flat.size(), kMostProfiles) && !wide; ++k) {
    const Vector& direction = doubts.flat[k];
    const Index pivot = pivot_of(direction, rays);
    // A map with no anchor moves as a whole, and each rung would be a new solve.
    wide = (direction.array() != 0).count() > kLarge / 2;
    if (pivot < 0) continue;
    Ray& ray = add(pivot, direction);
    ray.rungs = wide ? 1 : 0;
    ray.strict = doubts.cancelling;
    involved += direction.cwiseAbs();
  }

  // Parameters may have an effect only together: all the idle ones, or any two that are in doubt.
  if (doubts.idle.size() > 1) {
    Ray& all = add(doubts.idle[0], {});
    for (const Index j : doubts.idle) all.powers[j] = 1;
  }
  if (doubts.flat.size() + doubts.idle.size() < 2 || wide || !model_.gauss_newton) return rays;
  // Units that are far out make a valley of a few parameters, and a redundancy may have many.
  if (static_cast<std::size_t>((involved.array() != 0).count()) > 2 * kMostProfiles) return rays;
  std::vector<Index> few;
  for (Index j = 0; j < n && few.size() < kMostProfiles; ++j) {
    if (involved[j] != 0) few.push_back(j);
  }
  for (auto one = few.begin(); one != few.end(); ++one) {
    for (auto other = few.begin(); other != one; ++other) {
      Ray& pair = add(*one, {});
      pair.powers[*other] = -1;
      pair.idle = false;
      pair.placed = true;
    }
  }
  return rays;
}

// Of the parameters with the largest effects along `direction`, the one that it changes most; or -1. Holding
// it leaves the others well determined.
Index Certifier::pivot_of(const Vector& direction, const std::vector<Ray>& taken) const {
  Vector effects = direction.cwiseAbs().cwiseProduct(model_.diagonal.cwiseSqrt());
  const double largest = effects.maxCoeff();
  Vector changes = direction.array().abs() / sizes();
  // An asymptote's step has no effect, and is the point.
  if (&direction != &model_.step) changes = (effects.array() >= kContraction * largest).select(changes, 0);
  for (const Ray& ray : taken) changes[ray.pivot] = 0;
  Index pivot = 0;
  return changes.maxCoeff(&pivot) > 0 ? pivot : -1;
}

void Certifier::name_parameters(const Vector& direction, std::vector<Index>& names) const {
  const Vector changes = direction.array().abs() / sizes();
  const Vector effects = direction.cwiseAbs().cwiseProduct(model_.diagonal.cwiseSqrt());
  const double change = changes.maxCoeff(), effect = kNear * effects.maxCoeff();
  for (Index j = 0; j < direction.size(); ++j) {
    const bool moves = changes[j] > (effects[j] > effect ? kShort : kContraction) * change;
    const auto place = std::ranges::lower_bound(names, j);
    if (moves && (place == names.end() || *place != j)) names.insert(place, j);
  }
}

}  // namespace raphson::certify
