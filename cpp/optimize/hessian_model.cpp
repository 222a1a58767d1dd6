#include "optimize/hessian_model.hpp"

#include <algorithm>
#include <utility>

#include "optimize/certify/profile.hpp"
#include "optimize/lbfgs.hpp"
#include "optimize/line_search.hpp"
#include "optimize/quasi_newton.hpp"

namespace raphson {

using certify::kLarge;

namespace {

// What the rounding of the parameters does to the value at a minimum.
double last_digits(const Vector& diagonal, const Vector& x) {
  return diagonal.dot((certify::kReal * kEpsilon * x).cwiseAbs2());
}

// Whether the value is level in parameter j, of this size, and level again at another height close by.
bool is_on_stair(const Task& task, const Point& point, Index j, double size) {
  Point probe;
  const auto change = [&](double move) {
    return certify::probe_change(task, point, move * size, Vector::Unit(point.x.size(), j), probe);
  };
  const auto level = [&](double move) { return change(move) == 0 && probe.x != point.x; };
  if (!level(certify::kShort) && !level(-certify::kShort)) return false;
  return std::ranges::any_of(std::array{1.0, -1.0, 3.0, -3.0}, [&](double multiple) {
    const double move = multiple * certify::kNear, height = change(move);
    // A slope that led so high would show over the shorter move.
    return std::abs(height) * certify::kShort > certify::kNear * task.scale.noise(point.value) &&
           height < kInfinity && change(move + certify::kShort) == height;
  });
}

}  // namespace

HessianModel::HessianModel(Problem& problem, const Task& task, const Vector& start, bool dense)
    : problem_(problem),
      task_(task),
      start_(start),
      wants_matrix_(dense || start.size() <= kAlwaysDense ||
                    (problem.has_hessian() && !problem.has_product())) {
  differenced = !problem.has_gradient();
  scale = task.scale;
}

void HessianModel::prefer_matrix() { wants_matrix_ |= problem_.has_hessian() || start_.size() <= kLarge; }

// With a matrix that was given, n / 4 products cost about as much as its factorisations. A large problem
// spends a share of what the method did.
Index HessianModel::most_products(Index usual, Index least) const {
  if (problem_.has_hessian()) return start_.size() / 4;
  return start_.size() <= kLarge ? usual : least + problem_.gradients() / 30;
}

bool HessianModel::build(Point& point) {
  dense_ = wants_matrix_ || point.known == Order::hessian;
  proof = dense_ ? Proof::contraction : Proof::truncated;
  set_aside_ = beside_kink_ = false;
  problem_.refine(point);
  if (!problem_.try_to_complete(point, dense_ ? Order::hessian : Order::gradient)) {
    point.known = Order::value;
    return dense_ = false;
  }
  scale = task_.scale;
  face_.reset(task_.box, point);
  if (dense_) {
    centre_ = point;
    do {
      factor();
      // A narrow valley magnifies the bias in differences, which then vanish some way from its lowest point.
      if (!definite_) problem_.remove_bias(point);
      solve(step = -point.gradient);
    } while (face_.widen(task_.box, point.x, step));
    diagonal = point.hessian.diagonal().cwiseAbs();
  } else {
    // The share of the gradient that the step may leave. Products with a given matrix cost no evaluations.
    const double forcing = problem_.has_hessian() ? 1e-4 : point.x.size() > kLarge ? 0.2 : 0.05;
    // Among many parameters, some are near zero by chance.
    const double typical = point.x.size() > kLarge ? problem_.metric().cwiseMin(1).mean() : 0;
    scale.x = scale.x.cwiseMax(0.1 * typical);
    metric_ = point.x.cwiseAbs() + problem_.metric().cwiseMax(typical);
    diagonal = metric_.cwiseAbs2().cwiseInverse();
    face_.zero(metric_);
    truncated_.solve(problem_, point, point.gradient, metric_, forcing,
                     most_products(std::min<Index>(point.x.size(), 100), 2), step);
    if (truncated_.first_product().size() > 0 && !point.gradient.isZero(0)) {
      // The curvature along the gradient stands for every parameter's.
      const Vector slopes = metric_.cwiseProduct(point.gradient);
      const double bend =
          std::abs(metric_.cwiseProduct(truncated_.first_product()).dot(slopes) / slopes.squaredNorm());
      if (std::isfinite(bend)) diagonal *= bend;
    }
  }
  span = point.x.cwiseAbs() + scale.x;
  distance_ = scale.relative(step, point.x);
  return std::isfinite(distance_);
}

// By Cholesky's method if the Hessian is clearly definite, and otherwise by eigenvalues.
void HessianModel::factor() {
  definite_ = cholesky_.factor(face_.restrict(centre_).hessian, doubt());
  decomposed_ = false;
  if (!definite_) decompose();
}

void HessianModel::decompose() {
  const Point& free = face_.restrict(centre_);
  curvature_sizes(free, task_.scale, metric_);
  spectrum_.compute(free.hessian, metric_.cwiseSqrt().cwiseInverse());
  eigenvalues_ = spectrum_.values;
  decomposed_ = true;
  // The error is a bound, and an eigenvalue far below it is often still right.
  spectrum_.values = eigenvalues_.cwiseAbs().cwiseMax(1e-3 * problem_.hessian_error());
}

void HessianModel::solve(Vector& b) {
  face_.zero(b);
  definite_ ? cholesky_.solve(b) : spectrum_.solve(b);
  face_.zero(b);
}

bool HessianModel::amend(Point& point) {
  if (definite_) {
    const bool real = -step.dot(point.gradient) > certify::kReal * task_.scale.noise(point.value);
    if (!real || scale.relative(step, point.x) > certify::kLoose || !problem_.remove_bias(point))
      return false;
    solve(step = -point.gradient);
    return true;
  }
  if (std::exchange(set_aside_, true)) return false;
  const auto flat = eigenvalues_.array().abs() <= doubt();
  // Not if they have a real slope, as beside a kink.
  Spectrum alone = spectrum_;
  alone.values = flat.select(spectrum_.values, kInfinity);
  Vector along = point.gradient;
  face_.zero(along);
  alone.solve(along);
  const double real = noisy ? certify::kReal * task_.scale.noise(point.value)
                            : certify::kLoose * problem_.magnitude(point) * scale.relative(along, point.x);
  if (along.dot(point.gradient) > real) return false;
  spectrum_.values = flat.select(kInfinity, spectrum_.values);
  solve(step = -point.gradient);
  return flat.any();
}

// A slope g across a valley of radius r gives its wall a curvature g / r that its floor lacks. So the Hessian
// must stay definite, well beyond doubt, without max_i |g_i size_i| / (r size_j^2) on its diagonal.
bool HessianModel::is_firm() {
  // A parabola's radius is half its parameters' size, or of their move if they lie far from their origin.
  const double radius = std::clamp(scale.relative(centre_.x - start_, centre_.x), certify::kLoose, 1.0) / 10;
  const Point& free = face_.restrict(centre_);
  const auto sizes = free.x.array().abs() + task_.scale.x.array();
  Vector shift = -(free.gradient.array().abs() * sizes).maxCoeff() / radius / sizes.square();
  face_.zero(shift);
  if (problem_.noisy()) shift.setZero();  // the slopes are mostly noise
  return definite_ && Cholesky().factor(free.hessian, 10 * std::max(doubt(), problem_.cancellation()), shift);
}

certify::Doubts HessianModel::find_doubts(Point& point) {
  certify::Doubts doubts;
  dense_ ? doubt_matrix(point, doubts) : doubt_products(point, doubts);
  // A valley that is narrower than the parameters' rounding cannot be followed.
  const double floor = std::abs(point.value) + step.dot(point.gradient);
  doubts.hidden = last_digits(diagonal, point.x) > std::max(1.0, certify::kLoose * floor);
  return doubts;
}

void HessianModel::doubt_matrix(const Point& point, certify::Doubts& doubts) {
  const Index n = point.x.size();
  const Vector sizes = point.x.cwiseAbs() + task_.scale.x;
  // A bound holds nothing by a slope that is only rounding.
  Point loose = centre_;
  const auto faint =
      point.gradient.array().abs() * sizes.array() <= certify::kSlightAtKink * std::abs(point.value);
  loose.gradient = faint.select(0, point.gradient);
  const std::vector<Index> held = face_.held();
  face_.reset(task_.box, loose);
  if (face_.held() != held && !beside_kink_) factor();
  const Vector reach = sizes.cwiseMax(3 * problem_.noise_steps());
  const double nothing = task_.scale.noise(point.value) +
                         certify::negligible_change(*this, point.x.cwiseAbs()) +
                         std::numeric_limits<double>::min();
  Vector idle = (diagonal.array() * reach.array().square() <= certify::kClear * nothing).cast<double>();
  // On a staircase, differences grow until they reach an edge, and take it for curvature.
  Vector steps(n);
  for (Index j = 0; j < n; ++j) steps[j] = std::cbrt(kEpsilon) * problem_.least_length(j);
  // Whole numbers pass for single precision, whose differences are long from the start.
  const bool suspect = !definite_ || idle.any() || task_.scale.precision > kSingleEpsilon ||
                       (steps.array() > certify::kClear * certify::kJitter * sizes.array()).any();
  for (Index j = 0; j < n && suspect && differenced && !problem_.noisy(); ++j) {
    if (idle[j] == 0 && is_on_stair(task_, point, j, sizes[j])) idle[j] = 1;
  }
  face_.zero(idle);
  for (Index j = 0; j < n; ++j) {
    if (idle[j] != 0) doubts.idle.push_back(j);
  }
  // A slope that is all but zero can hold a parameter on its bound, though the objective curves downward.
  for (const Index j : face_.held()) {
    if (std::abs(point.gradient[j]) < -certify::kLoose * sizes[j] * centre_.hessian(j, j))
      doubts.negative.emplace_back(Vector::Unit(n, j));
  }
  doubts.placed = definite_;
  doubt_noise(point, doubts);
  if (beside_kink_ || is_firm()) return;
  // Newton's steps have reached any valley's floor, where another Hessian costs less than a profile.
  doubts.rebuild = definite_ && scale.relative(point.x - centre_.x, point.x) > certify::kJitter;
  if (doubts.rebuild) return;
  if (definite_) decompose();
  // Terms that grow to cancel lie in a curved valley, whose walls keep it from being the flattest direction.
  const auto grown = point.x.array().abs() > certify::kWild * start_.array().abs().max(1);
  if (grown.count() > 1) doubts.grown = grown.select(point.x, 0);
  // Differences see nothing on a staircase, whatever they make of its edges.
  for (Index j = 0; j < n && differenced && doubts.negative.size() < certify::kMostProfiles; ++j) {
    if (point.gradient[j] == 0 && idle[j] == 0) doubts.negative.emplace_back(Vector::Unit(n, j));
  }
  for (Index k = 0; k < n && (k == 0 || eigenvalues_[k] <= doubt()); ++k) {
    Vector direction = spectrum_.directions.col(k);
    face_.zero(direction);
    const bool negative = eigenvalues_[k] < -doubt();
    if (negative && static_cast<std::size_t>(k) < certify::kMostProfiles)
      doubts.negative.push_back(direction);
    if (idle.dot(direction.cwiseAbs2().cwiseProduct(metric_)) < 0.5) doubts.flat.push_back(direction);
  }
}

// Differences that are long enough to show above noise take a wall on one side for curvature, and cut across
// a valley's bends. So the value must rise as the model says on both sides of each parameter. The same goes
// for one that has grown enormously, or whose last digits matter, since cancellation may have made noise
// there.
void HessianModel::doubt_noise(const Point& point, certify::Doubts& doubts) {
  const double value = std::abs(point.value), noise = certify::kReal * task_.scale.noise(point.value);
  const double real = problem_.noisy() ? noise : std::max(noise, certify::kJitter * value);
  const double expected = certify::kWild * real;
  const bool vanished = value <= certify::kSlight * problem_.magnitude(point);
  const bool coarse = differenced && last_digits(diagonal, point.x) > std::max(1.0, noise);
  Point probe;
  Vector tangent;
  for (Index j = 0; j < point.x.size() && doubts.flat.size() < certify::kMostProfiles; ++j) {
    const bool grown = certify::kShort * std::abs(point.x[j]) > std::max(std::abs(start_[j]), 1.0);
    if (!problem_.noisy() && (!grown || vanished) && !coarse) continue;
    // They may even reach over a whole well.
    if (problem_.noise_steps()[j] > certify::kFar * std::abs(point.x[j]))
      doubts.negative.emplace_back(Vector::Unit(point.x.size(), j));
    solve(tangent = Vector::Unit(point.x.size(), j));
    if (!(tangent[j] > 0) || std::ranges::count(doubts.idle, j) > 0) continue;
    const double length = std::sqrt(2 * expected / tangent[j]);
    const auto rises = [&](double side) {
      if (task_.box.room(point.x, side * tangent) < length) return true;
      const double rise = certify::probe_change(task_, point, side * length, tangent, probe);
      return rise > real && (rise < certify::kReal * expected || rise == kInfinity);
    };
    if (!rises(1) || !rises(-1)) doubts.flat.push_back(tangent);
  }
}

// Solves H z = b by conjugate gradients, for an arbitrary b with entries near 1. While the curvature that
// they meet is positive, they cannot shrink b's part along a direction that does not curve upward; so a small
// residual shows that there is none.
void HessianModel::doubt_products(const Point& point, certify::Doubts& doubts) {
  constexpr double kResidual = 0.05;  // a given direction holds less of b than this for one b in forty
  const Index n = point.x.size();
  Vector b = certify::irregular_step(task_.box, scale, point.x, certify::kJitter);
  b.array() /= certify::kJitter * (point.x.array().abs() + scale.x.array());
  face_.zero(b);
  if (b.isZero(0)) return;
  const auto free = b.array() != 0;
  const Vector pull = free.select(-b.cwiseQuotient(metric_), 0);
  Vector z;
  const bool upward = truncated_.solve(problem_, point, pull, metric_, kResidual / b.norm(),
                                       most_products(2 * n, 8), z, problem_.hessian_error());
  const Vector bends = truncated_.first_product().cwiseProduct(metric_);
  const double stiffest = bends.squaredNorm() / std::abs(bends.dot(b));
  // z leans to the flattest direction, so its curvature is near the least. A valley's wall adds up to kShort.
  const Vector scaled = free.select(z.cwiseQuotient(metric_), 0);
  const bool firm = upward && b.dot(scaled) / scaled.squaredNorm() > (certify::kShort + doubt()) * stiffest;
  if (!firm || !truncated_.solved()) prefer_matrix();
  doubts.rebuild = wants_matrix_;

  diagonal = free.select(bends.cwiseAbs().cwiseQuotient(metric_.cwiseAbs2()), 0);
  const double weak = certify::kLoose * bends.cwiseAbs().mean();
  for (Index j = 0; j < n; ++j) {
    // On an asymptote, the slope pulls a weak parameter outward by a good share of its size. One whose
    // units are small still has its slope, since the steps have never reached it.
    const double bend = std::abs(bends[j]), pull = -point.gradient[j] * point.x[j];
    const bool idle = bend <= 1e4 * task_.scale.noise(point.value) ||
                      (bend < weak && (pull > certify::kLoose * bend ||
                                       100 * std::abs(point.gradient[j]) * metric_[j] > bend));
    if (b[j] != 0 && idle) doubts.idle.push_back(j);
  }
  if (!upward && truncated_.direction().allFinite()) doubts.negative.push_back(truncated_.direction());
  if (!firm && doubts.idle.empty()) doubts.flat.push_back(upward ? z : truncated_.direction());
}

bool HessianModel::refit(Point& point, const Box& box, double base, double enough) {
  problem_.complete(point, Order::gradient);
  if (!std::isfinite(point.value)) return false;
  const Index n = point.x.size();
  const Vector sizes = point.x.cwiseAbs() + task_.scale.x;
  QuasiNewton bfgs;
  Lbfgs lbfgs(10, sizes);
  Direction& direction = dense_ ? static_cast<Direction&>(bfgs) : lbfgs;
  if (dense_) {
    // The curvature is taken to keep its proportion to the parameters.
    const Vector growth = sizes.cwiseQuotient(centre_.x.cwiseAbs() + task_.scale.x);
    Matrix inverse;
    // Where it had vanished at the centre, it is at least what would make this height.
    if (!decomposed_) decompose();
    Spectrum bent = spectrum_;
    const double distance = std::min(scale.relative(point.x - centre_.x, centre_.x), 1.0);
    for (Index k = 0; k < n; ++k) {
      const double share = scale.relative(spectrum_.directions.col(k), centre_.x) / distance;
      bent.values[k] = std::max({std::abs(eigenvalues_[k]), problem_.hessian_error(),
                                 std::max(point.value - base, 0.0) * share * share});
    }
    bent.invert(inverse);
    for (Index j = 0; j < n; ++j) inverse.col(j) = growth[j] * inverse.col(j).cwiseProduct(growth);
    bfgs.restart(inverse);
  }
  const Task held{problem_, box, task_.scale, task_.rule};
  Wolfe search(1e-4, 0.9, 12);
  Proposal proposal;
  Point next;
  double gain = kInfinity;
  for (Index iteration = 0; iteration < (dense_ ? 30 + 5 * n : 20); ++iteration) {
    direction.propose(held, point, proposal);
    const double promised = std::abs(proposal.step.dot(point.gradient)),
                 height = std::abs(point.value - base);
    // The estimate of the inverse can be far too small, and its promise with it.
    if (promised <= std::max(1e-6 * height, enough) && gain <= std::max(1e-3 * height, enough)) return true;
    if (!search.search(held, Order::gradient, point, proposal.step, next))
      return promised <= std::max(1e-3 * height, enough);
    direction.learn(point, next);
    gain = point.value - next.value;
    std::swap(point, next);
    if (std::abs(point.value - base) <= enough) return true;
  }
  return !dense_;
}

void HessianModel::explore(bool begin) {
  exploration_.reset();
  if (begin) exploration_.emplace(problem_);
}

bool HessianModel::build_beside(const Point& beside, Matrix& hessian) {
  if (!dense_) return false;
  const Index n = beside.x.size();
  const Vector sizes = beside.x.cwiseAbs() + scale.x;
  Point away;
  away.x = beside.x + certify::irregular_step(task_.box, scale, beside.x, certify::kLoose);
  problem_.evaluate_sharply(away, Order::hessian);
  if (!std::isfinite(away.value)) return false;
  centre_ = std::move(away);
  decompose();
  // The pieces may be straight, so each parameter gets a curvature at which its slope moves it by ten sizes.
  const double slope = beside.gradient.cwiseAbs().dot(sizes);
  Vector least =
      (slope / 10 / static_cast<double>(n) / sizes.array().square()).max(1e-3 * doubt() * metric_.array());
  hessian = least.asDiagonal();
  for (Index k = 0; k < n; ++k) {
    const Vector dual = spectrum_.directions.col(k).cwiseProduct(metric_);
    for (Index j = 0; j < n; ++j) hessian.col(j) += std::max(eigenvalues_[k], 0.0) * dual[j] * dual;
  }
  diagonal = centre_.hessian.diagonal().cwiseAbs();
  beside_kink_ = true;
  const Point piece{beside.x, beside.value, beside.gradient, hessian};
  definite_ = cholesky_.factor(face_.restrict(piece).hessian, kEpsilon);
  // A date matters on a far finer scale than its size. Differences must stay shorter than the jitter.
  Vector column;
  for (Index j = 0; j < n && definite_; ++j) {
    solve(column = Vector::Unit(n, j));
    const double reach = certify::kWild * std::sqrt(std::abs(beside.value) * column[j]);
    if (reach > 0) span[j] = std::clamp(reach, (differenced ? 0.1 : 1e-4) * sizes[j], sizes[j]);
  }
  return definite_;
}

void HessianModel::invert(Matrix& inverse) const {
  if (!dense_) return inverse.resize(0, 0);
  if (definite_) return cholesky_.invert(inverse);
  Spectrum positive = spectrum_;
  positive.values = eigenvalues_.cwiseAbs().cwiseMax(problem_.hessian_error());
  positive.invert(inverse);
}

}  // namespace raphson
