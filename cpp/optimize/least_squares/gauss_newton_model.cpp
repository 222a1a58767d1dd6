#include "optimize/least_squares/gauss_newton_model.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "optimize/certify/constants.hpp"
#include "optimize/differences.hpp"

namespace raphson {

void GaussNewtonModel::reset(SumOfSquares& squares, GaussNewton& undamped, const Vector& start) {
  squares_ = &squares;
  undamped_ = &undamped;
  start_ = &start;
  gauss_newton = true;
  noisy = false;
  differenced = squares.differenced();
}

void GaussNewtonModel::begin(const Task& task) {
  task_ = &task;
  jacobians_ = squares_->jacobians();
  centre_.resize(0);
}

bool GaussNewtonModel::recentre(Point& point) {
  if (undisturbed()) return true;
  const double cost = point.value;
  if (!squares_->is_linearised_at(point)) squares_->evaluate(point, Order::hessian);
  squares_->adopt(point);
  // After a leap, the differences had the lengths that suited the old centre.
  if (differenced && centre_.size() > 0 && std::isfinite(point.value) &&
      scale.relative(point.x - centre_, centre_) > certify::kWild) {
    squares_->evaluate(point, Order::hessian);
    squares_->adopt(point);
  }
  return std::isfinite(std::exchange(point.value, cost));
}

bool GaussNewtonModel::build(Point& point) {
  if (!undisturbed()) {
    if (!recentre(point)) return false;
    Proposal unused;
    undamped_->restart({});
    undamped_->propose(*task_, point, unused);
    jacobians_ = squares_->jacobians();
  } else if (!undamped_->settled()) {
    squares_->factor(point, undamped_->face().held(), {});  // the last factors may be damped ones
  }
  proof = undamped_->settled() ? Proof::given : Proof::contraction;
  step = undamped_->step();
  // A correction that was learnt from poor differences can make any step short.
  if (differenced && undamped_->settled() && undamped_->corrected()) {
    squares_->step(point, refit_step_);
    if (-point.gradient.dot(refit_step_) > certify::kLoose * point.value) {
      proof = Proof::contraction;
      step = refit_step_;
    }
  }
  diagonal = squares_->norms().cwiseAbs2();
  // The solve's scale grows as a parameter's effect fades, and would make an asymptote's steps look short.
  scale = task_->scale;
  for (Index j = 0; j < step.size(); ++j) {
    const double first = std::abs((*start_)[j]), typical = 0.1 * (first < 1e-50 ? 1 : first);
    scale.x[j] = diagonal[j] > 0 ? std::min(scale.x[j], typical) : typical;
  }
  // A date matters on a far finer scale than its size: that over which the others cannot make up for it.
  span = point.x.cwiseAbs() + scale.x;
  for (Index j = 0; j < span.size() && !undamped_->settled() && squares_->null_count() == 0; ++j) {
    const double reach = certify::kWild * std::sqrt(2 * point.value) + squares_->outputs();
    if (!differenced || point.hessian.size() == 0 || reach >= span[j] * squares_->norms()[j]) continue;
    solve(refit_step_ = Vector::Unit(span.size(), j));
    if (refit_step_[j] > 0) span[j] *= std::clamp(reach * std::sqrt(refit_step_[j]) / span[j], 1e-4, 1.0);
  }
  centre_ = point.x;
  return step.allFinite();
}

// Nothing is lower than a cost of zero, unless the model has underflowed or its terms cancel.
bool GaussNewtonModel::is_exact(const Point& point) {
  // Near a singular root at the origin, the terms cancel however small the parameters become.
  if (point.value > 0 && point.x.norm() < certify::kJitter * start_->norm() &&
      point.value < kEpsilon * diagonal.dot(start_->cwiseAbs2())) {
    task_->box.move(point.x, -1, point.x, trial_.x);
    squares_->probe(trial_, Order::value);
    if (trial_.value == 0) return true;
  }
  const Index rank = point.x.size() - squares_->null_count() - std::ssize(undamped_->face().held());
  // Rounding is only bounded, and noise is measured.
  const double noise = squares_->noise() * std::sqrt(static_cast<double>(squares_->rows()));
  const double rounding = noise > 0 ? 2 * noise : 100 * squares_->precision() * squares_->outputs();
  const double left = point.value - (undamped_->settled() ? undamped_->gain() : 0);
  const bool vanished = left <= rounding * rounding || (rank >= squares_->rows() && undamped_->settled());
  return vanished && diagonal.maxCoeff() > 1e-280;
}

certify::Doubts GaussNewtonModel::find_doubts(Point& point) {
  certify::Doubts doubts;
  const Index n = point.x.size(), nulls = squares_->null_count();
  doubts.lowest = is_exact(point);
  if (doubts.lowest) return doubts;
  const std::vector<Index>& held = undamped_->face().held();
  for (Index j = 0; j < n; ++j) {
    const bool unmoved = point.x[j] == (*start_)[j] && point.gradient[j] == 0;
    if ((diagonal[j] > 0 && !unmoved) || std::ranges::count(held, j) > 0) continue;
    // The steps reach a saddle only from its ridge, where symmetry leaves a parameter no gradient at all.
    if (diagonal[j] == 0) {
      doubts.idle.push_back(j);
    } else if (doubts.negative.size() < certify::kMostProfiles) {
      doubts.negative.emplace_back(Vector::Unit(n, j));
    }
  }
  Vector direction;
  const auto wanted = std::min<Index>(certify::kMostProfiles, nulls - std::ssize(doubts.idle));
  for (Index k = 0; k < nulls && std::ssize(doubts.flat) < wanted; ++k) {
    squares_->null_direction(k, direction);
    if (direction.cwiseAbs().dot(diagonal) > 0) doubts.flat.push_back(direction);
  }
  if (doubts.flat.empty()) {
    doubts.hidden = doubts.idle.empty() && terms_cancel(point, point.x, certify::kLoose);
    if (nulls > 0 || !feigns_rank(point, direction)) return doubts;
    // Longer differences may show the true rank.
    doubts.rebuild = squares_->precision() < kSingleEpsilon;
    if (doubts.rebuild) {
      squares_->differencing().precision = kSingleEpsilon;
      squares_->evaluate(point, Order::hessian);
    }
    doubts.flat.push_back(direction);
  }
  Vector terms = Vector::Zero(n);
  for (const Vector& flat : doubts.flat) terms = (flat.array() != 0).select(point.x, terms);
  const bool pervasive = doubts.flat.size() > 1 || (n > 2 && (doubts.flat[0].array() != 0).all());
  doubts.cancelling = terms_cancel(point, terms, pervasive ? certify::kLoose : certify::kJitter);
  doubts.hidden |= pervasive && doubts.cancelling;
  return doubts;
}

// The errors of differences can pass for curvature, where a model is far less exact than its type. That is
// worth two values if steps have failed, or if some direction is very weak; it sets `weakest` to it.
bool GaussNewtonModel::feigns_rank(const Point& point, Vector& weakest) {
  constexpr Index kFewFailures = 4;
  if (!differenced || point.hessian.size() == 0) return false;
  // One round of inverse iteration finds it, if it is much the weakest.
  weakest = squares_->norms();
  for (Index j = 0; j < weakest.size(); ++j)
    weakest[j] *= (j % 2 == 0 ? 1 : -1) * std::abs(certify::irregular(j));
  const Vector pull = weakest;
  solve(weakest);
  const bool weak = weakest.cwiseProduct(squares_->norms()).norm() > 1 / std::sqrt(kEpsilon);
  if (!weak && squares_->evaluations() <= squares_->jacobians() + kFewFailures) return false;
  const double expected = certify::kLoose * point.value + certify::kClear * task_->scale.noise(point.value);
  const double length = std::sqrt(2 * expected / pull.dot(weakest));
  const bool fits = task_->box.room(point.x, weakest) > length && task_->box.room(point.x, -weakest) > length;
  if (!fits) return false;
  // Differences that show above noise are long enough to cut across a valley's bends.
  const double most = noisy ? certify::kReal * expected : kInfinity;
  return std::ranges::any_of(std::array{length, -length}, [&](double move) {
    const double rise = certify::probe_change(*task_, point, move, weakest, trial_);
    return rise < expected / 2 || rise > most;
  });
}

bool GaussNewtonModel::terms_cancel(const Point& point, const Vector& terms, double fraction) {
  const double largest = terms.cwiseAbs2().cwiseProduct(diagonal).maxCoeff();
  const bool remnant =
      squares_->data.observed != nullptr && squares_->outputs() < fraction * squares_->level();
  return remnant || (terms.size() <= certify::kLarge / 2 &&
                     squares_->curvature(point, terms) < certify::kJitter * largest);
}

void GaussNewtonModel::explore(bool begin) {
  if (begin) {
    differencing_ = squares_->differencing();
  } else {
    squares_->differencing() = differencing_;
  }
}

// Along a straight valley the centre's Jacobian still holds, and takes the residuals back to theirs for a
// fraction of the calls that another would cost. Returns whether that ends at `base` or lower.
bool GaussNewtonModel::restore_residuals(Point& point, const Box& box, double base, double enough) {
  constexpr int kMostSteps = 8;
  Point centre, reached = point;
  centre.x = centre_;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    if (!squares_->project_change(centre, reached.x, refit_step_)) return false;
    solve(refit_step_);
    task_->box.move(reached.x, -1, refit_step_, trial_.x);
    // The step may move the pivot too, which a little does no harm.
    const auto moved =
        (trial_.x - point.x).array().abs() > certify::kNear * (point.x - centre_).array().abs();
    if ((moved && box.lower.array() == box.upper.array()).any()) return false;
    squares_->probe(trial_, Order::value);
    if (trial_.value <= base + certify::kReal * enough) {
      std::swap(point, trial_);
      return true;
    }
    if (!(trial_.value - base < certify::kNear * (reached.value - base))) return false;
    std::swap(reached, trial_);
  }
  return false;
}

// Gauss-Newton steps take a linear parameter across any number of powers of ten at once.
bool GaussNewtonModel::refit(Point& point, const Box& box, double base, double enough) {
  constexpr int kMostSteps = 15;
  if (differenced && undisturbed() && squares_->null_count() > 0 && enough > 0) {
    if (restore_residuals(point, box, base, enough)) return true;
    squares_->probe(point, Order::value);
  }
  const auto growth = (point.x.array().abs() + scale.x.array()) / (centre_.array().abs() + scale.x.array());
  squares_->differencing().lengths = differencing_.lengths.array() * growth;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    squares_->complete(point, Order::hessian);
    if (!std::isfinite(point.value)) return false;
    squares_->adopt(point);
    face_.reset(box, point);
    do {
      squares_->factor(point, face_.held(), {});
      squares_->step(point, refit_step_);
    } while (face_.widen(box, point.x, refit_step_));
    const double little = std::max(enough, certify::kLoose * std::abs(point.value - base));
    const double before = point.value;
    if (-point.gradient.dot(refit_step_) <= little) return true;
    // J'J's promise is empty where the residuals' curvature rules. Then no parameter gains much by itself.
    const auto norms = squares_->norms().array();
    Vector gains = (norms > 0).select((point.gradient.array() / norms).square(), 0);
    const auto moves = point.gradient.array().abs() * (point.x.array().abs() + scale.x.array());
    gains = gains.array().min(moves);
    face_.zero(gains);
    if (!descend(point, box) || before - point.value <= certify::kNear * little)
      return gains.maxCoeff() <= 10 * little;
    if (std::abs(point.value - base) <= enough) return true;
  }
  return false;
}

// Damps the step until the cost falls.
bool GaussNewtonModel::descend(Point& point, const Box& box) {
  for (const double damping : {0.0, 1e-6, 1e-3, 1e-1, 1e1, 1e4}) {
    if (damping > 0) {
      const auto norms = squares_->norms().array();
      squares_->factor(point, face_.held(), (norms > 0).select(damping * norms.square(), 1));
      squares_->step(point, refit_step_);
    }
    box.move(point.x, 1, refit_step_, trial_.x);
    squares_->probe(trial_, Order::value);
    if (trial_.value < point.value) {
      std::swap(point, trial_);
      return true;
    }
  }
  return false;
}

void GaussNewtonModel::set_noise(Point& point, double deviation) {
  squares_->set_noise(point.value, deviation);
  // Differences that were noise have spoiled the lengths and the precision. Both grow until each column
  // shows.
  const double visible = 10 * squares_->noise() * std::sqrt(static_cast<double>(squares_->rows()));
  const Vector most = point.x.cwiseAbs().cwiseMax(start_->cwiseAbs()).cwiseMax(1);
  for (int round = 0; differenced && deviation > 0 && round < 12; ++round) {
    const double cost = point.value;
    squares_->evaluate(point, Order::hessian);
    if (!std::isfinite(point.value)) {
      point.value = cost;
      break;
    }
    const Vector lengths = squares_->differencing().lengths;
    const double factor = std::cbrt(squares_->precision());
    squares_->adopt(point);
    squares_->set_noise(point.value, deviation);
    const auto hidden =
        factor * lengths.array() * squares_->norms().array() < visible && lengths.array() < most.array();
    if (!hidden.any()) break;
    squares_->differencing().lengths =
        hidden.select((30 * lengths).cwiseMax(point.x.cwiseAbs()).cwiseMin(most), lengths);
  }
  undamped_->update_rounding(point);
  jacobians_ = -1;
}

void GaussNewtonModel::evaluate_sharply(Point& point) {
  if (Differencing& how = squares_->differencing(); how.precision == kEpsilon) {
    how.central = false;
    how.lengths = (span.array() < centre_.array().abs()).select(how.lengths.cwiseMin(span), how.lengths);
  }
  squares_->evaluate(point, Order::hessian);
}

bool GaussNewtonModel::build_beside(const Point& beside, Matrix& hessian) {
  hessian = beside.hessian;
  if (hessian.size() == 0) return false;
  squares_->adopt(beside);
  squares_->factor(beside, undamped_->face().held(), {});
  return true;
}

}  // namespace raphson
