#include "optimize/constrained/sqp.hpp"

#include <algorithm>
#include <utility>

namespace raphson::constrained {

void Sqp::restart() {
  penalties_.setZero(constraints_.size());
  multipliers.setZero(constraints_.size() + at_.point.x.size());
  short_steps_ = 0;
  guess_hessian();
}

// Without the constraints, the first step would change some parameter by its own size.
void Sqp::guess_hessian() {
  sizes_ = constraints_.sizes(at_.point.x);
  double stiffness = at_.point.gradient.cwiseProduct(sizes_).lpNorm<Eigen::Infinity>();
  if (!(stiffness > 1e-290)) stiffness = 1;
  hessian = (stiffness / sizes_.array().square()).matrix().asDiagonal();
  updates_ = 0;
}

// The objective's Hessian is the Lagrangian's under linear constraints, and otherwise a first guess.
void Sqp::use_given_hessian() {
  if (!problem_.has_hessian() || (updates_ > 0 && !constraints_.linear())) return;
  if (!problem_.try_to_complete(at_.point, Order::hessian) || !Cholesky().factor(at_.point.hessian, 1e-10))
    return;
  hessian = at_.point.hessian;
  updates_ = 1;
}

void Sqp::linearise() {
  sizes_ = constraints_.sizes(at_.point.x);
  program_.doubt = constraints_.doubt();
  program_.gradient = at_.point.gradient.cwiseProduct(sizes_);
  program_.normals = sizes_.asDiagonal() * at_.normals;
  lengths_.resize(constraints_.size());
  for (Index i = 0; i < lengths_.size(); ++i) {
    const double length = program_.normals.col(i).norm();
    lengths_[i] = length > 0 ? length : 1;
    program_.normals.col(i) /= lengths_[i];
  }
  program_.hessian = sizes_.asDiagonal() * hessian * sizes_.asDiagonal();
  set_limits(at_.values);
}

void Sqp::set_limits(const Vector& values) {
  const Index m = values.size(), n = sizes_.size();
  program_.lower.resize(m + n);
  program_.upper.resize(m + n);
  program_.lower.head(m) = (constraints_.limits.lower - values).cwiseQuotient(lengths_);
  program_.upper.head(m) = (constraints_.limits.upper - values).cwiseQuotient(lengths_);
  for (Index j = 0; j < n; ++j) {
    program_.lower[m + j] = std::max((box_.low(j) - at_.point.x[j]) / sizes_[j], -reach);
    program_.upper[m + j] = std::min((box_.high(j) - at_.point.x[j]) / sizes_[j], reach);
  }
}

bool Sqp::propose() {
  const Index m = constraints_.size(), n = at_.point.x.size();
  use_given_hessian();
  linearise();
  if (!program_.factor()) {
    guess_hessian();
    linearise();
    if (!program_.factor()) return false;
  }
  elastic = !program_.solve();
  if (elastic && !relax()) return false;
  step = program_.step.head(n).cwiseProduct(sizes_);
  multipliers.head(m) = program_.multipliers.head(m).cwiseQuotient(lengths_);
  for (Index j = 0; j < n; ++j) {
    const double pressure = program_.multipliers[m + j];
    const bool bound = std::abs(pressure > 0 ? program_.lower[m + j] : program_.upper[m + j]) < reach;
    multipliers[m + j] = bound ? pressure / sizes_[j] : 0;
    if (bound && pressure != 0) step[j] = (pressure > 0 ? box_.low(j) : box_.high(j)) - at_.point.x[j];
  }
  return true;
}

// Each violated row gets a parameter for the share of its violation that may remain, at a high price.
bool Sqp::relax() {
  const Index m = constraints_.size(), n = sizes_.size();
  const Vector excess = constraints_.excess(at_.values).cwiseQuotient(lengths_);
  const Index shares = (excess.array() != 0).count();
  const double price = 100 * (program_.gradient.lpNorm<1>() + program_.hessian.trace());
  program_.hessian.conservativeResizeLike(Matrix::Zero(n + shares, n + shares));
  program_.normals.conservativeResizeLike(Matrix::Zero(n + shares, m));
  program_.gradient.conservativeResize(n + shares);
  program_.lower.conservativeResizeLike(Vector::Zero(m + n + shares));
  program_.upper.conservativeResize(m + n + shares);
  for (Index i = 0, j = n; i < m; ++i) {
    if (excess[i] == 0) continue;
    // In units that leave the normal about its length.
    const double unit = std::max(std::abs(excess[i]), 1.0), whole = std::abs(excess[i]) / unit;
    program_.normals.col(i) /= unit;
    program_.lower[i] /= unit;
    program_.upper[i] /= unit;
    lengths_[i] *= unit;
    program_.normals(j, i) = -std::copysign(1.0, excess[i]);
    program_.gradient[j] = program_.hessian(j, j) = price;
    program_.upper[m + j++] = whole;
  }
  if (shares == 0 || !program_.factor() || !program_.solve()) return false;
  return program_.step.tail(shares).sum() < 0.99 * program_.upper.tail(shares).sum();
}

double Sqp::penalised(const Iterate& at) const {
  return at.point.value + penalties_.dot(constraints_.excess(at.values).cwiseAbs());
}

bool Sqp::advance() {
  // Powell's (1978) rule, with a margin.
  const Vector needed = 1.1 * multipliers.head(constraints_.size()).cwiseAbs();
  penalties_ = needed.cwiseMax((needed + penalties_) / 2);
  if (short_steps_ >= 8 || !search()) return false;
  if (elastic) {
    penalties_.setZero();
  } else {
    update_hessian();
  }
  std::swap(at_, trial_);
  return true;
}

bool Sqp::search() {
  constexpr int kMostTrials = 25;
  const Vector changes = at_.normals.transpose() * step, spans = constraints_.spans(at_);
  const Vector excess = constraints_.excess(at_.values).cwiseAbs();
  const double here = penalised(at_);
  const double slope = at_.point.gradient.dot(step) +
                       penalties_.dot(constraints_.excess(at_.values + changes).cwiseAbs() - excess);
  const double rounding = problem_.scale().noise(here) + constraints_.precision() * penalties_.dot(spans);
  if (!(slope < rounding)) return false;
  // Far outside the constraints the objective may fall faster than any penalty rises.
  Vector most_excess = spans + (at_.values - constraints_.limits.lower)
                                   .cwiseAbs()
                                   .cwiseMin((at_.values - constraints_.limits.upper).cwiseAbs());
  most_excess = (most_excess.array() > 0).select(2 * most_excess, kInfinity);

  Vector bend = Vector::Zero(step.size());
  bool corrected = elastic || constraints_.linear();
  double length = 1;
  for (int trial = 0; trial < kMostTrials; ++trial) {
    box_.move(at_.point.x, length, step + length * bend, trial_.point.x);
    double change = kInfinity;
    if (constraints_.evaluate(trial_) &&
        (constraints_.excess(trial_.values).array().abs() <= most_excess.array()).all()) {
      problem_.probe(trial_.point, Order::value);
      if (std::isfinite(trial_.point.value)) change = penalised(trial_) - here;
    }
    if (change <= 1e-4 * length * slope + (trial == 0 ? rounding : 0)) {
      if (problem_.try_to_complete(trial_.point, Order::gradient) && constraints_.differentiate(trial_)) {
        short_steps_ = length < 0.02 ? short_steps_ + 1 : 0;
        return true;
      }
      change = kInfinity;
    }
    // Where the constraints' curvature is to blame, the path bends to follow them.
    const bool curved =
        std::isfinite(change) && trial_.point.value - at_.point.value <
                                     multipliers.head(changes.size()).dot(trial_.values - at_.values);
    if (!std::exchange(corrected, true) && curved) {
      set_limits(trial_.values - changes);
      if (program_.solve()) {
        const Vector scaled = step.cwiseQuotient(sizes_);
        if ((program_.step - scaled).norm() < scaled.norm()) {
          bend = program_.step.cwiseProduct(sizes_) - step;
          continue;
        }
      }
    }
    // The minimum of the parabola through the two values and the slope.
    const double vertex = std::isfinite(change) ? -slope * length / (2 * (change - slope * length)) : 0.5;
    length *= std::clamp(vertex, 0.1, 0.5);
    if (length * size() < 1e-10) break;
  }
  return false;
}

// Powell's damping keeps the estimate positive definite.
void Sqp::update_hessian() {
  const Vector move = trial_.point.x - at_.point.x;
  Vector change = trial_.point.gradient - at_.point.gradient;
  change.noalias() -= (trial_.normals - at_.normals) * multipliers.head(constraints_.size());
  Vector expected = hessian * move;
  double curvature = move.dot(change), modelled = move.dot(expected);
  if (!(modelled > 0)) return;
  if (curvature > 0) {
    // The first step tells the scale. Later, BFGS is slower to mend an estimate that is too large.
    const double ratio = curvature / modelled;
    const double factor = updates_ == 0 ? std::clamp(ratio, 1e-3, 1e3) : std::clamp(ratio, 0.1, 1.0);
    hessian *= factor;
    expected *= factor;
    modelled *= factor;
  }
  constexpr double kLeast = 0.2;
  if (curvature < kLeast * modelled) {
    const double share = (1 - kLeast) * modelled / (modelled - curvature);
    change = share * change + (1 - share) * expected;
    curvature = kLeast * modelled;
  }
  for (Index j = 0; j < move.size(); ++j)
    hessian.col(j) += change[j] / curvature * change - expected[j] / modelled * expected;
  ++updates_;
}

}  // namespace raphson::constrained
