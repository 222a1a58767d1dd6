#include "optimize/certify/kink.hpp"

#include <algorithm>

#include "linalg/cholesky.hpp"
#include "linalg/spectrum.hpp"
#include "optimize/certify/constants.hpp"

namespace raphson::certify {
namespace {

// The weights w >= 0 with a sum of one that minimise w'Qw / 2 + e'w, by an active-set method.
Vector minimise_on_simplex(const Matrix& q, const Vector& e) {
  const Index count = e.size();
  Index next = 0;
  (q.diagonal() / 2 + e).minCoeff(&next);
  Vector weights = Vector::Unit(count, next), slopes;
  Cholesky cholesky;
  for (Index round = 0; round < 10 * count; ++round) {
    multiply(q, weights, slopes);
    slopes += e;
    if (!(slopes.minCoeff(&next) < weights.dot(slopes) - kEpsilon * q(next, next)) || weights[next] > 0)
      break;
    weights[next] = std::numeric_limits<double>::min();
    for (double length = 0; length < 1;) {
      // On the simplex a constant in Q changes nothing, and this one makes it definite.
      const Vector used = (weights.array() > 0).cast<double>();
      const double constant = used.dot(q.diagonal());
      Matrix system = q.array() + constant;
      for (Index k = 0; k < count; ++k) {
        system.col(k) = used[k] * system.col(k).cwiseProduct(used);
        system(k, k) += used[k] > 0 ? 16 * kEpsilon * constant : 1;
      }
      Vector ones = used, target = e.cwiseProduct(used);
      cholesky.factor(system, 0);
      cholesky.solve(ones);
      cholesky.solve(target);
      target = (1 + target.sum()) / ones.sum() * ones - target;
      const Vector limits = (target.array() < 0).select(weights.array() / (weights - target).array(), 1);
      Index leaving = 0;
      length = limits.minCoeff(&leaving);
      weights += length * (target - weights);
      if (length < 1) weights[leaving] = 0;
    }
  }
  return weights / weights.sum();
}

// Quadratics that share a Hessian, each of which touches the objective at one point.
class Bundle {
 public:
  Bundle(const Task& task, QuadraticModel& model) : task_(task), model_(model) {}

  // Differences on a kink mix its sides, so the gradient is taken a little way off. Returns whether it is
  // finite.
  bool add(const Vector& x) {
    const Vector jitter = model_.differenced ? irregular_step(task_.box, x, kJitter * model_.span, ++samples_)
                                             : Vector::Zero(x.size());
    Piece& piece = pieces_.emplace_back(x);
    piece.point.x = x + jitter;
    model_.evaluate_sharply(piece.point);
    return std::isfinite(piece.point.value) &&
           (hessian_.size() > 0 || model_.build_beside(piece.point, hessian_));
  }

  // Finds the step from `centre` to the model's minimum, and forgets the oldest piece if it plays no part.
  void solve(const Point& centre) {
    const Index count = std::ssize(pieces_), n = centre.x.size();
    Matrix gradients(n, count), steps(n, count), q(count, count);
    Vector errors(count), bend, column;
    for (Index k = 0; k < count; ++k) {
      const Point& at = pieces_[k].point;
      const Vector way = centre.x - at.x;
      multiply(hessian_, way, bend);
      gradients.col(k) = column = at.gradient + bend;
      // A distant piece says little about this point, even if it passes through it.
      errors[k] = std::max(std::abs(centre.value - at.value - way.dot(at.gradient + bend / 2)),
                           kContraction * curvature(centre.x - pieces_[k].place));
      model_.solve(column);
      steps.col(k) = -column;
      for (Index i = 0; i <= k; ++i) q(i, k) = q(k, i) = gradients.col(i).dot(column);
    }
    const Vector weights = minimise_on_simplex(q, errors);
    multiply(steps, weights, step);
    multiply(gradients, weights, gradient);
    multiply(gradients.cwiseAbs(), weights, column);
    gain = weights.dot(errors) - gradient.dot(step) / 2;
    slope = column.dot(model_.span);
    // The gradients differ by more than the curvature could make them, so close together.
    kinked = weights.dot(q.diagonal()) + gradient.dot(step) >
             curvature(irregular_step(task_.box, centre.x, kShort * model_.span));
    Index unused = 0;
    if (count > 2 * n + 4 && weights.head(count - 1).minCoeff(&unused) == 0)
      pieces_.erase(pieces_.begin() + unused);
  }

  const Vector& latest_gradient() const { return pieces_.back().point.gradient; }

  Vector step, gradient;
  double gain = 0;   // that the step promises
  double slope = 0;  // the pieces' gradients times the parameters' sizes
  bool kinked = false;

 private:
  struct Piece {
    explicit Piece(Vector place) : place(std::move(place)) {}
    Vector place;  // that it was asked for
    Point point;
  };

  double curvature(const Vector& direction) const {
    Vector product;
    multiply(hessian_, direction, product);
    return direction.dot(product);
  }

  const Task& task_;
  QuadraticModel& model_;
  Matrix hessian_;
  std::vector<Piece> pieces_;
  Index samples_ = 0;
};

// Whether the gradient pulls a parameter off the bound on which the step leaves it.
bool pulls_inward(const Box& box, const Vector& x, const Bundle& bundle) {
  for (Index j = 0; j < box.lower.size(); ++j) {
    const double pull = -bundle.gradient[j];
    if (bundle.step[j] == 0 && box.blocks(j, x[j], -pull) && !box.blocks(j, x[j], pull)) return true;
  }
  return false;
}

// The walls of a narrow valley pass for a kink's sides, but close in they rise as a square. Noise
// does not rise at all.
bool rises_linearly(const Task& task, const Vector& span, const Point& centre) {
  const Vector step = irregular_step(task.box, centre.x, kShort * span);
  Point trial;
  const auto bend = [&](double length) {
    return probe_change(task, centre, length, step, trial) + probe_change(task, centre, -length, step, trial);
  };
  const double far = bend(1), near = bend(1 / kWild);
  return near / kStraight < far / kWild && far / kWild < near * kStraight;
}

}  // namespace

KinkSearch search_for_kink(const Task& task, QuadraticModel& model, const Point& point, double magnitude,
                           bool trusted) {
  KinkSearch search;
  Point& centre = search.lowest;
  centre.x = point.x;
  centre.value = point.value;
  Bundle bundle(task, model);
  if (!bundle.add(centre.x)) {
    if (bundle.latest_gradient().size() > 0 && bundle.latest_gradient().isZero(0)) search.found = Kink::flat;
    return search;
  }
  Point trial;
  const double finest = model.differenced && !model.gauss_newton ? 3 * kJitter : 0;
  double radius = kNear;
  int smooth_steps = 0;
  for (Index round = 0; round < 20 + 10 * point.x.size() && smooth_steps < 3; ++round) {
    bundle.solve(centre);
    const double size = model.scale.relative(bundle.step, centre.x), noise = task.scale.noise(centre.value);
    if (!std::isfinite(size)) break;
    const double length = std::min(1.0, radius / size);
    const double change = probe_change(task, centre, length, bundle.step, trial);
    const Vector taken = trial.x - centre.x;
    if (change < 0) std::swap(centre, trial);
    // Differences cannot tell apart the sides of kinks that are as close as their jitter.
    const bool blurred = change >= 0 && size <= finest &&
                         bundle.gain <= finest * std::min(bundle.slope, std::abs(centre.value));
    if (blurred ||
        bundle.gain <=
            kReal * noise + kSlightAtKink * std::clamp(magnitude, kJitter * bundle.slope, bundle.slope)) {
      if (pulls_inward(task.box, centre.x, bundle)) break;
      const bool kinked = bundle.kinked && (trusted || rises_linearly(task, model.span, centre));
      search.found = kinked ? Kink::minimum : Kink::flat;
      break;
    }
    radius = change < 0 ? std::min(kNear, 4 * radius) : std::min(radius, 4 * length * size) / 2;
    if (change == kInfinity) continue;
    radius = std::max(radius, finest);
    if (!bundle.add(change < 0 ? centre.x : trial.x)) break;
    smooth_steps += bundle.kinked ? 0 : 1;

    search.jump = change - 2 * std::max(0.0, bundle.latest_gradient().dot(taken));
    if (!bundle.kinked && search.jump > kReal * noise) {
      search.found = Kink::jump;
      search.step = taken;
      break;
    }
  }
  return search;
}

}  // namespace raphson::certify
