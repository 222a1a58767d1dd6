#include "optimize/certify/certifier.hpp"

#include <algorithm>
#include <utility>

#include "optimize/certify/constants.hpp"
#include "optimize/certify/kink.hpp"
#include "optimize/certify/noise.hpp"

namespace raphson::certify {

namespace {

Certificate all_run_away(const Vector& x) {
  Certificate certificate{Outcome::infinite_estimate};
  for (Index j = 0; j < x.size(); ++j) {
    if (x[j] != 0) certificate.unidentified.push_back(j);
  }
  return certificate;
}

}  // namespace

Certificate Certifier::certify(const Task& task, Point& point) {
  task_ = &task;
  point_ = &point;
  // The noise, and the steps that show above it, may be others after a fall.
  if (noise_ > 0 && noisy_value_ - point.value > (model_.gauss_newton ? 1 / kNear : kReal) * noise_) {
    adopt_noise(point, 0);
    detect_noise(task, point);
  }
  const bool built = model_.build(point);
  if ((!built || task.rule.reviewing()) && falls_until_overflow()) return all_run_away(point.x);
  if (!built) return {Outcome::stalled};
  if (const auto certificate = follow_runaway()) return *certificate;

  State state = model_.proof == QuadraticModel::Proof::truncated ? take_truncated_step() : iterate();
  if (state > State::kink && state <= State::failed && falls_until_overflow()) return all_run_away(point.x);
  // A wild step, or one that fails to gain next to nothing, is more often a valley's than a kink's.
  const bool kink_first = state == State::failed && !faint() && (!model_.gauss_newton || size() <= kWild);
  if (kink_first) {
    state = search_by_slopes();
  } else if (state <= State::failed) {
    const Certificate certificate = examine(state);
    if (certificate.outcome != Outcome::stalled || !model_.build(point)) return certificate;
    const bool failed = state == State::failed;
    state = search_by_slopes();
    if (state == State::failed || (!failed && state > State::kink && state < State::failed))
      return certificate;
  }
  if (state == State::resume) return {};
  return state == State::exhausted ? Certificate{Outcome::max_iterations} : examine(state);
}

// Steps down an asymptote never end, and in a curved valley they crawl. So a parameter that has grown, and
// still grows, is followed outward. Returns nothing if that gains nothing.
std::optional<Certificate> Certifier::follow_runaway() {
  const Vector& x = point_->x;
  const Vector outward =
      (x.array().abs() > start_.array().abs()).select(model_.step.array() * x.array().sign() / sizes(), 0);
  const Vector grown = growth();
  Index pivot = 0;
  const bool crawling = task_->rule.reviewing() && grown.maxCoeff(&pivot) > kWild;
  const bool running =
      crawling || (slight() ? outward.maxCoeff(&pivot) > kLoose
                            : (grown.array() > kWild).select(outward, 0).maxCoeff(&pivot) > kNear);
  if (!running || promise() <= kReal * rounding()) return std::nullopt;

  Vector tangent = model_.step;
  if (model_.proof != QuadraticModel::Proof::truncated) model_.solve(tangent = Vector::Unit(x.size(), pivot));
  if (tangent[pivot] == 0) return std::nullopt;
  std::vector<Ray> rays{{pivot, Vector::Unit(x.size(), pivot), tangent}};
  if (const Index most = all_grow(); most >= 0 && slight()) rays.insert(rays.begin(), straight_ray(x, most));
  bool crossed = false;
  {
    Profiler profiler(*task_, model_, *point_, start_, 0);
    for (const Ray& ray : rays) {
      Certificate certificate{Outcome::infinite_estimate};
      name_parameters(model_, point_->x, ray.tangent, certificate.unidentified);
      if (!profiler.levels_off(ray, kReal * kSlight * magnitude() + kJitter * std::abs(point_->value)))
        continue;
      crossed = profiler.falls_beyond_pole();
      if (!crossed) return certificate;
      break;
    }
    trial_ = profiler.lowest();
  }
  if (crossed || trial_.value < point_->value - promise() / 2) return resume_from(trial_);
  return model_.build(*point_) ? std::nullopt : std::optional(Certificate{Outcome::stalled});
}

Certificate Certifier::resume_from(Point& lower) {
  const State state = move(lower);
  if (state == State::resume) return {};
  return {state == State::exhausted ? Outcome::max_iterations : Outcome::stalled};
}

// Where the data are separated, all the parameters grow together. Returns the one that has grown most, or -1.
Index Certifier::all_grow() const {
  Index most = 0;
  return !model_.gauss_newton && point_->x.size() > 1 && growth().maxCoeff(&most) > kWild ? most : -1;
}

// Whether the value has gone to nothing as the parameters grew, which rounding can make look like a minimum.
bool Certifier::has_vanished() const {
  return std::abs(point_->value) <= kSlight * magnitude() && growth().maxCoeff() > kSheer;
}

// Whether the value decays towards zero as all the parameters grow, until a formula such as log(1 + exp(x))
// overflows.
bool Certifier::falls_until_overflow() const {
  const double value = point_->value;
  if (model_.gauss_newton || growth().maxCoeff() <= 1 || value > kFar * start_value_ ||
      value < -kSlight * magnitude())
    return false;
  Point probe;
  const auto change = [&](double factor) {
    return probe_change(*task_, *point_, factor - 1, point_->x, probe);
  };
  model_.explore(true);
  // Given derivatives may overflow before the value does.
  if (change(1 + kNear) < kInfinity && !model_.differenced) task_->objective.complete(probe, Order::gradient);
  bool decays = !std::isfinite(probe.value);
  if (decays) {
    const double half = change(0.5), quarter = change(0.25);
    decays = half > value / kStraight && quarter > 2 * half && quarter < kInfinity;
  }
  model_.explore(false);
  return decays;
}

// Probes `to`, at a multiple of Newton's step or of as much of it as is kFar. Returns the change in the
// value.
double Certifier::try_step(double multiple, Point& to) const {
  return probe_change(*task_, *point_, multiple * std::min(1.0, kFar / size()), model_.step, to);
}

// A parameter that has an effect, and that Newton's step hardly changes, is no zero.
void Certifier::keep_digits() {
  if (model_.gauss_newton || is_zero()) return;
  const auto x = point_->x.array().abs();
  const auto kept =
      model_.diagonal.array() * x.square() > rounding() && model_.step.array().abs() < x / kWild;
  model_.scale.x = kept.select(model_.scale.x.array().min(kSheer * x), model_.scale.x);
}

// Leaves the step's longest part to a profile, which is to allow nothing for its promise.
Certifier::State Certifier::settle(State state) {
  // Rounding is next to nothing, and noise is not.
  const double nothing = model_.noisy ? rounding() / kClear : rounding();
  if (promise() > nothing) model_.step *= std::max(nothing / promise(), kZero);
  return state;
}

// Takes Newton's steps, with the Hessian held, for as long as they contract.
Certifier::State Certifier::iterate() {
  Point& point = *point_;
  if (model_.proof == QuadraticModel::Proof::given) {
    if (size() <= kLoose && promise() <= kReal * rounding() + kJitter * point.value) return State::stationary;
    // Noise can make differences so steep that the step is short, but then its gain does not come.
    const double change = try_step(1, trial_);
    return size() <= kLoose && std::abs(2 * change + promise()) <= kNear * promise()
               ? State::stationary
               : weigh_step(change, false);
  }

  constexpr int kMostSteps = 6;  // after which a new Hessian does better
  Vector next;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    keep_digits();
    const double length = size();
    // A short step is no proof by itself: Newton's steps are also short beside a barrier or a jump.
    if (length <= (steps == 0 ? kReal * kEpsilon : tolerance_) && slight()) return State::stationary;
    const double change = try_step(1, trial_);
    double ratio = kInfinity;
    if (change <= rounding() && length <= kFar) {
      task_->objective.complete(trial_, Order::gradient);
      if (std::isfinite(trial_.value)) {
        model_.solve(next = -trial_.gradient);
        ratio = model_.scale.relative(next, trial_.x) / length;
      }
    }
    if (!(ratio <= kContraction)) {
      if (change >= -rounding() && model_.amend(point)) return iterate();
      const bool hidden = model_.differenced && promise() <= kReal * rounding();
      if (steps > 0 && length > kClear * tolerance_ && !hidden) break;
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
  // Among so many parameters, each digit costs a good share of the whole solve.
  const bool close =
      (length <= kSheer * tolerance_ && slight()) ||
      (large && length <= kWild * kShort &&
       promised <= tolerance_ * (std::abs(point_->value) + kClear * kClear * tolerance_ * stiffness));
  if (length <= kReal * kEpsilon && close) return State::stationary;
  const double change = try_step(1, trial_);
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
  // Noise makes differences so steep that their steps are short, or gain next to nothing.
  const bool headway = length > kLoose && !faint() && change < -promise() / kWild;
  if (!smooth && !headway && !model_.gauss_newton && length > kLoose && !faint() && backtrack(change))
    return move(trial_);
  if (!smooth && !headway && detect_noise(*task_, *point_)) return State::resume;
  // J'J has every residual's slope, so a change that is far beyond its promise is a jump in their rounding.
  const bool jump =
      length <= kJitter && change > kSheer * (promise() + rounding()) && change <= kLoose * point_->value;
  if (jump && model_.gauss_newton) {
    adopt_noise(*point_, change / 2);
    return State::resume;
  }
  if (change < -rounding() - (length <= kShort ? kNear * promise() : 0) || shrinking) {
    if ((faint() && length <= kClear * tolerance_) || promise() <= kClear * negligible())
      return State::settled;
    // The minimum of x^k lies k - 1 steps away.
    Point further;
    double multiple = 3;
    while (multiple < kSheer && (length > kFar || multiple * length <= kFar)) {
      const double onward = try_step(multiple, further);
      if (!(onward < change - rounding()) || (multiple > kWild && slight())) break;
      change = onward;
      multiple *= 3;
      std::swap(further, trial_);
    }
    // A short step that goes on gaining, far past its end, has taken noise or a kink for curvature.
    if (multiple > kWild && length <= kLoose && !slight() && !model_.gauss_newton)
      return smooth && detect_noise(*task_, *point_) ? State::resume : State::failed;
    return move(trial_);
  }
  if (promise() > kReal * rounding()) {
    if ((length <= kNegligible && slight()) || (length <= kShort && confirm_curvature()))
      return State::stationary;
    // With large residuals, J'J's step overshoots a minimum that is closer still.
    const bool overshot = model_.gauss_newton && change > 0 && promise() <= kWild * kSlight * point_->value;
    if (overshot && length <= kNear) {
      const double vertex = promise() / (2 * (change + promise()));
      if (length > kJitter && try_step(vertex, trial_) < 0 && !task_->rule.exhausted()) move(trial_);
      return State::stationary;
    }
    const bool nothing = promise() <= kClear * negligible();
    // Differences may also reach over the edge of a level floor.
    const bool level = model_.differenced && !model_.gauss_newton && change <= rounding() &&
                       (change >= -rounding() || slight()) && length <= kFar;
    if (nothing || level) return settle(State::settled);
    return length > kFar && slopes_vanish() ? settle(State::vanishing) : State::failed;
  }
  if (length <= kClear * tolerance_) return State::stationary;
  // In a narrow valley the residuals still place the minimum, where the cost is level but for rounding.
  if (model_.gauss_newton && noise_ == 0 && length <= kShort && change < 0) return move(trial_);
  // Differences that average over noise place the minimum better than the values can.
  const bool better =
      noise_ > 0 && change <= rounding() && length <= kFar && model_.proof != QuadraticModel::Proof::given;
  // Steps that are sized to the noise have already shown the curvature, and the model checks it.
  const bool confirmed = (noise_ > 0 && model_.differenced && !model_.gauss_newton) || confirm_curvature();
  if (confirmed && better && !task_->rule.exhausted()) move(trial_);
  return confirmed ? State::stationary : State::settled;
}

// A long step that has failed may only have overshot. Returns whether a shorter one, in trial_, gains as it
// would on a smooth objective.
bool Certifier::backtrack(double change) {
  if (change < -rounding()) return false;
  Point shorter;
  const double longest = std::min(1.0, kFar / size());
  for (const double length : {longest / 3, longest / 10, longest / 30}) {
    if (probe_change(*task_, *point_, length, model_.step, shorter) <
        -length * promise() / 3 - kReal * rounding()) {
      std::swap(trial_, shorter);
      return true;
    }
  }
  return false;
}

// Whether the value rises as the model says it should, well past the end of the step. Noise and kinks give
// differences a false curvature, and an asymptote's fades.
bool Certifier::confirm_curvature() {
  const double promised = promise();
  const bool hidden = promised <= kReal * rounding();
  double multiple = hidden ? std::max(kWild, std::sqrt(kClear * rounding() / promised)) : kClear;
  Point further;
  for (int k = 0; k < (hidden ? 1 : 2); ++k, multiple *= kReal) {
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
  // J'J has no curvature from a valley's walls, unless it is all but singular and its step has run up one.
  const bool trusted = model_.gauss_newton && size() <= kWild && trial_.value <= 2 * point_->value;
  KinkSearch search = search_for_kink(*task_, model_, *point_, magnitude(), trusted);
  const bool lower = search.lowest.value < point_->value - kReal * rounding();
  if (search.found == Kink::minimum) {
    model_.step.setZero();
    return search.lowest.x == point_->x || move(search.lowest) == State::resume ? State::kink
                                                                                : State::exhausted;
  }
  if (search.found == Kink::jump) {
    const double jumps = measure_jumps(*task_, search.lowest, search.step);
    if (jumps > std::max(rounding(), search.jump / kWild)) {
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
    length /= kWild;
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
  model_.noisy = deviation > kJitter * std::abs(point.value);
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

// A parameter has run away if it is so large that cancellation blurs the value, as it does not nearer in, and
// halving it has next to no effect. Returns the largest such, or -1.
Index Certifier::find_lost() const {
  Index most = 0;
  const Vector large = growth().maxCoeff() > kSheer ? growth() : Vector(point_->x.cwiseAbs());
  large.maxCoeff(&most);
  const double value = std::abs(point_->value);
  if (model_.gauss_newton || kShort * std::abs(point_->x[most]) <= 1 || value <= kSlight * magnitude())
    return -1;
  Point nearer;
  const Vector back = (large.array() > kSheer).select(-point_->x, 0);
  // Such rounding repeats itself, so that evenly spaced samples may all agree.
  constexpr Index kSamples = 5;
  double noise = noise_;
  for (Index k = 0; k < kSamples && noise_ == 0; ++k) {
    const double move = kShort * std::abs(irregular(k));
    noise = std::max(noise, std::abs(probe_change(*task_, *point_, move, back, nearer)) / 2);
  }
  if (noise <= kSlight * value || noise == kInfinity) return -1;
  if (!(std::abs(probe_change(*task_, *point_, kFar, back, nearer)) < kSheer * noise + kJitter * value))
    return -1;
  probe_change(*task_, *point_, 1 - kLoose, back, nearer);
  const Scale exact{{}, 0, task_->scale.precision};
  const Task afresh{task_->objective, task_->box, exact, task_->rule};
  return measure_noise(afresh, model_.scale, nearer) < noise / kWild ? most : -1;
}

// Looks along the directions that Newton's step has not vouched for.
Certificate Certifier::examine(State state) {
  Certificate certificate{
      state == State::failed ? Outcome::stalled : Outcome::converged, {}, state == State::kink};
  if (const Index lost = find_lost(); lost >= 0) return {Outcome::infinite_estimate, {lost}};
  const Doubts doubts = model_.find_doubts(*point_);
  if (doubts.rebuild && state != State::kink) return {};
  if (doubts.lowest) return {Outcome::converged};
  // Along a flat direction Newton's steps leave alone a parameter that is on its way to zero.
  if (!doubts.flat.empty() && !model_.gauss_newton) {
    const Vector kept = model_.scale.x;
    model_.scale.x = kept.cwiseMax(task_->scale.x);
    if (!is_zero()) model_.scale.x = kept;
  }
  // Values that are rounded coarsely show differences nothing.
  const bool blind = model_.differenced && std::ssize(doubts.idle) == point_->x.size() && noise_ == 0;
  if (blind && detect_noise(*task_, *point_)) return {};
  const bool regular = doubts.negative.empty() && doubts.flat.empty() && doubts.idle.empty();
  if (regular && state <= State::kink && (model_.gauss_newton || !has_vanished())) return certificate;

  Point lower;
  {
    const double slack = state == State::failed && !faint() ? 0 : std::max(promise(), 0.0);
    Profiler profiler(*task_, model_, *point_, start_, slack);
    const auto falls = [&](const Vector& direction) { return profiler.falls_along(direction); };
    const bool saddle = std::ranges::any_of(doubts.negative, falls);
    if (saddle && !escape_) return {Outcome::saddle};
    if (saddle || !profile_all(profiler, doubts, state, certificate)) lower = profiler.lowest();
  }
  return lower.x.size() > 0 ? resume_from(lower) : certificate;
}

// Amends the certificate by each profile. Returns false if one has met a lower point.
bool Certifier::profile_all(Profiler& profiler, const Doubts& doubts, State state, Certificate& certificate) {
  // Noise gives differences a curvature in any direction that no profile has found level.
  const std::size_t doubtful = doubts.idle.size() + (model_.noisy ? doubts.flat.size() : 0);
  bool rises = std::cmp_less(doubtful, point_->x.size());
  for (const Ray& ray : choose_rays(model_, point_->x, doubts, plan_rays(doubts, state))) {
    const Shape shape = profiler.profile(ray);
    // A fit that is far from a start on a plateau is as likely to be a poor one.
    const bool stranded = shape == Shape::lower && model_.gauss_newton && ray.idle && profiler.leapt() &&
                          point_->x[ray.pivot] == start_[ray.pivot];
    if (stranded) certificate.outcome = Outcome::singular;
    if (shape == Shape::lower) return stranded;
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
      name_parameters(model_, point_->x, directed ? ray.tangent : ray.powers, certificate.unidentified);
    if (shape == Shape::asymptote) return true;
    // A hinge that no datum reaches leaves a simpler curve than was asked for.
    const bool simpler = shape == Shape::floor && model_.gauss_newton && point_->value > rounding();
    const bool unproven = shape == Shape::level && state == State::vanishing && ray.tangent.size() > 0 &&
                          ray.tangent == model_.step;
    if (shape == Shape::plateau || simpler || unproven) certificate.outcome = Outcome::singular;
    // Without the matrix, refits are too rough to overrule curvature that is not positive.
    const bool overruled = shape == Shape::minimum && model_.proof == QuadraticModel::Proof::truncated &&
                           !ray.idle && !doubts.negative.empty() && !is_zero();
    if ((shape == Shape::unknown || overruled) && certificate.outcome == Outcome::converged)
      certificate.outcome = Outcome::stalled;
  }
  // A valley that rounding could hide passes for level.
  const bool level = !certificate.unidentified.empty();
  if (doubts.hidden && (level || state != State::stationary) && certificate.outcome == Outcome::converged)
    rises = false;
  if (!rises) certificate.outcome = Outcome::singular;
  // So far out, whatever seems level may be rounding.
  const bool vague = certificate.outcome == Outcome::converged ? level : noise_ > 0;
  if (Index most = 0; vague && !model_.gauss_newton && kJitter * growth().maxCoeff(&most) > 1) {
    certificate = {Outcome::infinite_estimate, {most}};
    return true;
  }
  for (std::size_t k = kMostProfiles; k < doubts.flat.size(); ++k)
    name_parameters(model_, point_->x, doubts.flat[k], certificate.unidentified);
  return true;
}

RayPlan Certifier::plan_rays(const Doubts& doubts, State state) const {
  const bool unfinished = state > State::kink;
  return {.straight = unfinished || has_vanished() ? all_grow() : -1,
          .step = unfinished && (!is_zero() || doubts.flat.empty()),
          .step_failed = state == State::failed,
          .refit = state != State::kink,  // across which a refit would stall
          .placed = state == State::kink || is_zero()};
}

}  // namespace raphson::certify
