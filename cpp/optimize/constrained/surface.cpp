#include "optimize/constrained/surface.hpp"

#include <algorithm>
#include <numeric>

#include "linalg/decompose.hpp"
#include "optimize/certify/constants.hpp"
#include "optimize/certify/model.hpp"

namespace raphson::constrained {

Surface::Surface(Problem& problem, const Functions& objective, Constraints& constraints, const Box& box,
                 const Iterate& centre, const Vector& pressure, Redundancy redundancy)
    : problem_(problem),
      objective_(objective),
      constraints_(constraints),
      box_(box),
      sizes_(constraints.sizes(centre.point.x)),
      spans_(constraints.spans(centre)),
      pressure_(pressure),
      redundancy_(redundancy),
      fused_(problem.has_gradient() && !constraints.differenced()) {
  choose(centre);
  const Index m = constraints.size(), count = std::ssize(free_);
  start_.resize(count);
  limits_ = {Vector(count), Vector(count)};
  for (Index c = 0; c < count; ++c) {
    const Index k = free_[c], j = k < m ? k : k - m;
    const double origin = k < m ? targets_[k] : 0, unit = k < m ? spans_[k] : 1;
    limits_.lower[c] = (limits_of(k).low(j) - origin) / unit;
    limits_.upper[c] = (limits_of(k).high(j) - origin) / unit;
    const double value = ((k < m ? centre.values[j] : centre.point.x[j]) - origin) / unit;
    start_[c] = std::clamp(value, limits_.lower[c], limits_.upper[c]);
  }
  if (!(limits_.lower.array().isFinite() || limits_.upper.array().isFinite()).any()) limits_ = {};
  regular_ = draw(centre, centre_);
  if (!regular_) return;
  latest_ = centre_;
  row_multipliers_ = all_multipliers(centre_, centre.point.gradient)(rows_).cwiseProduct(spans_(rows_));
  offset_ = centre.point.x.cwiseAbs().dot(centre.point.gradient.cwiseAbs() +
                                          centre_.normals.cwiseAbs() * row_multipliers_.cwiseAbs());
  offset_ = std::copysign(offset_, centre.point.value);
}

// The distance to the nearer limit, relative to the span or size.
double Surface::gap(const Iterate& at, Index k) const {
  const Index m = constraints_.size(), j = k < m ? k : k - m;
  const double value = k < m ? at.values[j] : at.point.x[j];
  const double distance = std::min(value - limits_of(k).low(j), limits_of(k).high(j) - value);
  return distance <= 0 ? 0 : distance / (k < m ? spans_[j] : sizes_[j]);
}

// Takes n independent normals: of the held constraints, the near ones, and the freest parameters.
void Surface::choose(const Iterate& centre) {
  const Index m = constraints_.size(), n = sizes_.size();
  const bool relaxed = redundancy_ == Redundancy::relaxed;
  targets_.resize(m + n);
  Vector rank(m + n);
  for (Index k = 0; k < m + n; ++k) {
    const Index j = k < m ? k : k - m;
    const double low = limits_of(k).low(j), high = limits_of(k).high(j);
    const double value = k < m ? centre.values[j] : centre.point.x[j];
    const bool lower = pressure_[k] != 0 ? pressure_[k] > 0 : value - low <= high - value;
    targets_[k] = lower ? low : high;
    rank[k] = low == high ? (k < m ? -3 : -4) : pressure_[k] != 0 ? -1 : gap(centre, k);
    if (relaxed && k >= m && low < high && rank[k] <= certify::kJitter) rank[k] = -2;
  }
  std::vector<Index> order(m + n);
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, {}, [&](Index k) { return rank[k]; });

  Matrix projector = Matrix::Identity(n, n);
  std::vector<char> basic(n, 1);
  Vector rest(n);
  Index left = n;
  const auto take = [&](Index k, bool held, double least) {
    poll_interrupt(2 * n * n);
    if (k >= m) {
      rest = projector.col(k - m);
    } else {
      rest.noalias() = projector * centre.normals.col(k).cwiseProduct(sizes_).normalized();
    }
    if (left == 0 || rest.norm() <= std::max({least, constraints_.doubt(), 1e-8})) {
      pressure_[k] = 0;
      return;
    }
    rest = (projector * rest).normalized();
    for (Index j = 0; j < n; ++j) projector.col(j) -= rest[j] * rest;
    --left;
    if (k < m) rows_.push_back(k);
    if (k >= m) basic[k - m] = 0;
    if (!held) free_.push_back(k);
    if (rank[k] > -3 && pressure_[k] == 0) weak_.push_back(k);
  };
  for (const Index k : order) {
    const bool equality = rank[k] <= -3;
    const bool held =
        equality || pressure_[k] != 0 || (redundancy_ == Redundancy::all_held && rank[k] <= certify::kJitter);
    if (rank[k] <= certify::kLoose) take(k, held, relaxed && !equality ? certify::kNear : 0);
  }
  for (Index tries = left, j = 0; tries > 0; --tries) {
    projector.diagonal().maxCoeff(&j);
    take(m + j, false, 0);
  }
  for (Index j = 0; j < n; ++j) {
    if (basic[j] != 0) basic_.push_back(j);
  }
}

bool Surface::draw(const Iterate& at, Chart& chart) const {
  if (rows_.size() != basic_.size()) return false;
  chart.x = at.point.x;
  chart.values = at.values(rows_).cwiseQuotient(spans_(rows_));
  chart.normals = at.normals(Eigen::placeholders::all, rows_) * spans_(rows_).cwiseInverse().asDiagonal();
  if (rows_.empty()) return true;
  const Matrix square = chart.normals(basic_, Eigen::placeholders::all).transpose();
  decompose(chart.basis, square);
  return (chart.basis.matrixLU().diagonal().array().abs() > 0).all();
}

// Newton's step in the basic parameters.
void Surface::correct(const Chart& chart, const Vector& residuals, Vector& x) const {
  if (rows_.empty()) return;
  const Vector step = chart.basis.solve(residuals);
  for (Index b = 0; b < step.size(); ++b) {
    const Index j = basic_[b];
    x[j] = std::clamp(x[j] - step[b], box_.low(j), box_.high(j));
  }
}

bool Surface::place(const Vector& coordinates, Iterate& at) {
  constexpr int kMostSteps = 20;
  if (!regular_) return false;
  const Index m = constraints_.size();
  Vector wanted = targets_;
  for (Index c = 0; c < coordinates.size(); ++c) {
    const Index k = free_[c];
    wanted[k] = k < m ? targets_[k] + coordinates[c] * spans_[k] : coordinates[c];
  }
  const Vector levels = wanted(rows_).cwiseQuotient(spans_(rows_));
  Vector& x = at.point.x;
  const auto distance = [&](const Chart& chart) {
    x = wanted.tail(sizes_.size());
    x(basic_) = chart.x(basic_);
    return (x - chart.x).cwiseQuotient(sizes_).squaredNorm() + (chart.values - levels).squaredNorm();
  };
  const Chart* chart = distance(latest_) < distance(centre_) ? &latest_ : &centre_;
  x(basic_) = chart->x(basic_);
  residuals_ = chart->values - levels + chart->normals.transpose() * (x - chart->x);

  double error = kInfinity;
  bool fresh = false;
  Vector spans = spans_;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    correct(*chart, residuals_, x);
    if (!x.allFinite() || !constraints_.evaluate(at)) return false;
    if (rows_.empty()) break;
    residuals_ = at.values(rows_).cwiseQuotient(spans_(rows_)) - levels;
    const double before = std::exchange(error, 0);
    for (Index r = 0; r < residuals_.size(); ++r) {
      const Index i = rows_[r];
      spans[i] = constraints_.span(i, spans_[i] * chart->normals.col(r), x);
      error = std::max(error, std::abs(residuals_[r]) * spans_[i] / spans[i]);
    }
    if (error <= 4 * constraints_.precision()) break;
    // Close in, a new Jacobian that does not halve the error is wrong.
    const bool stuck = std::exchange(fresh, false) && !(error < (error < certify::kLoose ? 0.5 : 1) * before);
    if (error < 0.05 * before) continue;
    if (stuck || error < 1e3 * constraints_.precision()) break;
    if (!constraints_.differentiate(at) || !draw(at, latest_)) {
      latest_ = centre_;
      return false;
    }
    chart = &latest_;
    fresh = true;
  }
  const bool solved = rows_.empty() || error <= std::max(1e-9, 4 * constraints_.precision());
  const bool feasible =
      solved && constraints_.satisfied(at.values, (redundancy_ == Redundancy::relaxed ? 1e8 : 1) * spans);
  blocked_ |= !feasible;
  return feasible;
}

void Surface::call(const double* coordinates, const double* /*direction*/, double* out) {
  const Index count = start_.size();
  std::fill_n(out, fused() ? count + 1 : 1, kNaN);
  if (!place(Eigen::Map<const Vector>(coordinates, count), trial_)) return;
  problem_.evaluate(trial_.point, fused() ? Order::gradient : Order::value);
  // The Lagrangian does not feel what is left of the residuals.
  out[0] = trial_.point.value + offset_ - row_multipliers_.dot(residuals_);
  if (!fused() || !std::isfinite(out[0])) return;
  if (!constraints_.differentiate(trial_) || (!constraints_.linear() && !draw(trial_, latest_))) {
    latest_ = centre_;
    return;
  }
  const Vector slopes = all_multipliers(latest_, trial_.point.gradient);
  for (Index c = 0; c < count; ++c) {
    const Index k = free_[c];
    out[c + 1] = k < constraints_.size() ? slopes[k] * spans_[k] : slopes[k];
  }
}

bool Surface::is_level(const Point& point) {
  const Scale scale{Vector::Ones(point.x.size())};
  Vector outputs(point.x.size() + 1);
  for (Index seed = 0; seed < 3; ++seed) {
    const Vector there =
        point.x + certify::irregular_step(limits_, scale, point.x, certify::kLoose / 10, seed);
    call(there.data(), nullptr, outputs.data());
    if (!(std::abs(outputs[0] - point.value) <= 10 * kEpsilon * std::abs(point.value))) return false;
  }
  return true;
}

void Surface::count_excursion(int change) {
  constraints_.count_excursion(change);
  objective_.value->count_excursion(change);
  if (objective_.gradient != nullptr) objective_.gradient->count_excursion(change);
}

// The objective's derivatives by each chosen row and each parameter that is not basic.
Vector Surface::all_multipliers(const Chart& chart, const Vector& gradient) const {
  const Index n = gradient.size();
  Vector found = Vector::Zero(constraints_.size() + n);
  found.tail(n) = gradient;
  if (rows_.empty()) return found;
  const Vector basic = gradient(basic_);
  const Vector scaled = chart.basis.transpose().solve(basic);
  found(rows_) = scaled.cwiseQuotient(spans_(rows_));
  found.tail(n).noalias() -= chart.normals * scaled;
  found.tail(n)(basic_).setZero();
  return found;
}

Vector Surface::multipliers(const Iterate& at) const {
  Chart chart;
  if (!draw(at, chart)) return Vector::Constant(targets_.size(), kNaN);
  Vector found = all_multipliers(chart, at.point.gradient);
  for (const Index k : weak_) {
    const Index j = k < constraints_.size() ? k : k - constraints_.size();
    const bool presses = (found[k] > 0) == (targets_[k] == limits_of(k).low(j));
    if (!presses || gap(at, k) > constraints_.doubt()) found[k] = 0;
  }
  return found;
}

Matrix Surface::tangents() const {
  const Index m = constraints_.size();
  Matrix found = Matrix::Zero(sizes_.size(), start_.size());
  Vector change(rows_.size());
  for (Index c = 0; c < found.cols(); ++c) {
    const Index k = free_[c];
    if (k < m) {
      change.setUnit(std::ranges::find(rows_, k) - rows_.begin());
    } else {
      change = -centre_.normals.row(k - m).transpose();
      found(k - m, c) = 1;
    }
    if (!rows_.empty()) found.col(c)(basic_) = Vector(centre_.basis.solve(change));
  }
  return found;
}

std::vector<Index> Surface::parameters_of(const std::vector<Index>& coordinates) const {
  std::vector<Index> found;
  if (coordinates.empty()) return found;
  const Matrix changes = sizes_.cwiseInverse().asDiagonal() * tangents().cwiseAbs();
  for (Index j = 0; j < changes.rows(); ++j) {
    const auto moves = [&](Index c) { return changes(j, c) > certify::kLoose * changes.col(c).maxCoeff(); };
    if (std::ranges::any_of(coordinates, moves)) found.push_back(j);
  }
  return found;
}

}  // namespace raphson::constrained
