#include "optimize/least_squares/sparse_squares.hpp"

#include <algorithm>
#include <utility>

#include "optimize/differences.hpp"

namespace raphson {

GroupedDifferences::GroupedDifferences(SparseRows pattern) : pattern_(std::move(pattern)) {
  index_.build(pattern_);
  std::vector<Index> group_of(pattern_.cols), barred_for;
  for (Index j = 0; j < pattern_.cols; ++j) {
    for (int place = index_.starts[j]; place < index_.starts[j + 1]; ++place) {
      const int i = index_.rows[place];
      for (int k = pattern_.starts[i]; k < pattern_.starts[i + 1]; ++k) {
        if (pattern_.columns[k] < j) barred_for[group_of[pattern_.columns[k]]] = j;
      }
    }
    group_of[j] =
        std::ranges::find_if(barred_for, [&](Index last) { return last != j; }) - barred_for.begin();
    if (group_of[j] == std::ssize(groups_)) {
      groups_.emplace_back();
      barred_for.push_back(-1);
    }
    groups_[group_of[j]].push_back(j);
  }
}

void GroupedDifferences::jacobian(Function& function, const Box& box, const Vector& x, const Vector& f,
                                  const Differencing& how, SparseRows& out) {
  out = pattern_;
  const double usual = how.central ? std::cbrt(how.precision) : std::sqrt(how.precision);
  const double factor = how.relative_step > 0 ? how.relative_step : usual;
  Vector near = x, far = x, at_near(f.size()), at_far = f;
  for (const auto& group : groups_) {
    for (const Index j : group) {
      const double step = std::max(factor * how.lengths[j], 16 * kEpsilon * std::abs(x[j]));
      const double above = box.high(j) - x[j], below = x[j] - box.low(j);
      const bool two_sided = std::min(above, below) >= step;
      const double offset =
          two_sided ? step : std::copysign(std::min(step, std::max(above, below) / 2), above - below);
      near[j] = x[j] + offset;
      far[j] = std::clamp(x[j] + (two_sided ? -offset : 2 * offset), box.low(j), box.high(j));
    }
    function.call(near.data(), nullptr, at_near.data());
    if (how.central) function.call(far.data(), nullptr, at_far.data());
    for (const Index j : group) {
      const double a = near[j] - x[j], b = far[j] - x[j];
      const bool curved = how.central && a != b && b != 0;
      for (int place = index_.starts[j]; place < index_.starts[j + 1]; ++place) {
        const int i = index_.rows[place];
        const double slope = a == 0 ? 0 : (at_near[i] - f[i]) / a;
        out.values[index_.entries[place]] =
            curved ? (b * slope - a * (at_far[i] - f[i]) / b) / (b - a) : slope;
      }
      near[j] = far[j] = x[j];
    }
  }
}

SparseSquares::SparseSquares(Function& function, SparseFunction* jacobian, SparseRows pattern, const Box& box,
                             Index rows)
    : function_(function),
      given_(jacobian),
      differences_(std::move(pattern)),
      box_(box),
      values_(rows),
      residuals_(rows),
      roots_(rows) {}

RowSums SparseSquares::weigh_values(double caution) {
  std::ranges::copy(values_, residuals_.data());
  return weigh(data, {0, rows()}, caution, residuals_.data(), roots_.data());
}

void SparseSquares::probe(Point& point, Order /*order*/) {
  count_evaluation();
  function_.call(point.x.data(), nullptr, values_.data());
  point.value = weigh_values(kNaN).cost;
  point.known = Order::value;
}

void SparseSquares::complete(Point& point, Order order) {
  if (order == Order::value || point.known > Order::value || !std::isfinite(point.value)) return;
  ++jacobians_;
  if (given_ != nullptr) {
    given_->call(point.x.data(), next_);
  } else {
    // A step that rounding hides spoils its column, so those are tried again with longer steps.
    for (int round = 0; round < 4; ++round) {
      differences_.jacobian(function_, box_, point.x, values_, how_, next_);
      if (!lengthen_hidden()) break;
    }
  }
  values_level_ = weigh_values(caution(point.value)).level;
  for (Index i = 0; i < rows(); ++i) {
    for (int k = next_.starts[i]; k < next_.starts[i + 1]; ++k) next_.values[k] *= roots_[i];
  }
  next_.multiply_transposed(residuals_.data(), point.gradient);
  point.known = Order::hessian;
  if (!std::isfinite(point.gradient.sum())) {
    point.value = kNaN;
    return;
  }
  std::swap(jacobian_, next_);
  centre_values_ = values_;
  centre_roots_ = Eigen::Map<const Vector>(roots_.data(), rows());
}

bool SparseSquares::lengthen_hidden() {
  work_.setZero(next_.cols);
  for (Index i = 0; i < rows(); ++i) {
    for (int k = next_.starts[i]; k < next_.starts[i + 1]; ++k) {
      const Index j = next_.columns[k];
      if (std::abs(next_.values[k]) * how_.lengths[j] > 1e-4 * std::abs(values_[i])) work_[j] = 1;
    }
  }
  bool any = false;
  for (Index j = 0; j < next_.cols; ++j) {
    if (work_[j] != 0 || how_.lengths[j] >= 1 || box_.low(j) == box_.high(j)) continue;
    how_.lengths[j] = std::clamp(1e4 * how_.lengths[j], 1e-6, 1.0);
    any = true;
  }
  return any;
}

double SparseSquares::find_precision(const Vector& x) {
  return is_single_precision(function_, box_, x, values_) ? kSingleEpsilon : kEpsilon;
}

void SparseSquares::measure_columns(const Point& /*point*/) {
  normal_ = &gram_.compute(jacobian_);
  for (Index j = 0; j < norms_.size(); ++j)
    norms_[j] = std::sqrt(normal_->values[normal_->starts[j + 1] - 1]);
}

// A singular system, such as a map's that may be moved as a whole, gets the least ridge that mends it.
bool SparseSquares::factor(const Point& /*point*/, const std::vector<Index>& held, const Vector& shift) {
  constexpr double kPivot = 1e-13;
  if (cholesky_.factor(*normal_, kPivot, shift, held)) return true;
  ridge_.resize(norms_.size());
  for (int power = differenced() ? -9 : -12; power <= 0; power += 3) {
    const double size = std::pow(10.0, power);
    for (Index j = 0; j < norms_.size(); ++j) ridge_[j] = norms_[j] > 0 ? size * norms_[j] * norms_[j] : 1;
    if (shift.size() > 0) ridge_ += shift;
    if (cholesky_.factor(*normal_, kPivot, ridge_, held)) break;
  }
  return false;
}

void SparseSquares::step(const Point& point, Vector& step) {
  step = -point.gradient;
  solve(step);
}

double SparseSquares::curvature(const Point& /*point*/, const Vector& step) {
  jacobian_.multiply(step, work_);
  return work_.dot(work_);
}

bool SparseSquares::project_change(const Point& /*point*/, const Vector& x, Vector& projection) {
  function_.call(x.data(), nullptr, values_.data());
  work_ = centre_roots_.cwiseProduct(values_ - centre_values_);
  jacobian_.multiply_transposed(work_.data(), projection);
  return std::isfinite(projection.sum());
}

}  // namespace raphson
