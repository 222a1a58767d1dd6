#include "optimize/least_squares/sparse_squares.hpp"

#include <algorithm>
#include <utility>

#include "optimize/differences.hpp"

namespace raphson {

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
  if (data.custom != nullptr) {
    std::ranges::copy(values_, data.custom->values());
    data.custom->tabulate(data, std::isnan(caution));
  }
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
  completed_at_ = point.x;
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

// Columns that the others explain, as in a map that may be moved as a whole, are held still as well.
bool SparseSquares::factor(const Point& /*point*/, const std::vector<Index>& held, const Vector& shift) {
  const Vector least = shift.size() > 0 ? Vector::Constant(norms_.size(), kPivot) : least_pivots();
  std::vector<Index> still = held;
  std::vector<bool> is_still(norms_.size());
  for (const Index j : held) is_still[j] = true;
  dropped_.clear();
  Vector ridge = shift;
  while (true) {
    const bool whole = cholesky_.factor(*normal_, 0, ridge, still);
    const std::size_t before = dropped_.size();
    for (Index j = 0; j < least.size(); ++j) {
      const bool empty = norms_[j] == 0 && shift.size() == 0;
      if (is_still[j] || (!empty && cholesky_.pivots()[j] > least[j])) continue;
      is_still[j] = true;
      still.push_back(j);
      dropped_.push_back(j);
    }
    if (dropped_.size() == before) return whole && before == 0;
    // Or each pivot of exactly zero would need a round of its own.
    if (ridge.size() == 0) ridge = 4 * kEpsilon * norms_.cwiseAbs2();
  }
}

// A column is blurred by the errors in all those that it shares a row with.
Vector SparseSquares::least_pivots() const {
  Vector least = Vector::Constant(norms_.size(), kPivot);
  if (!differenced()) return least;
  Vector own(least.size());
  for (Index j = 0; j < least.size(); ++j) own[j] = tolerance(j) * tolerance(j);
  for (Index j = 0; j < least.size(); ++j) {
    for (int k = normal_->starts[j]; k < normal_->starts[j + 1]; ++k) {
      const Index i = normal_->columns[k];
      least[i] = std::max(least[i], own[j]);
      least[j] = std::max(least[j], own[i]);
    }
  }
  return least;
}

// Adds the moves of the other parameters that best undo those of the dropped.
void SparseSquares::compensate(Vector& direction) {
  Vector undoing;
  jacobian_.multiply(direction, work_);
  jacobian_.multiply_transposed(work_.data(), undoing);
  solve(undoing);
  direction -= undoing;
  clear_errors(direction);
}

void SparseSquares::null_direction(Index k, Vector& direction) {
  direction = Vector::Unit(norms_.size(), dropped_[k]);
  compensate(direction);
}

// One uneven mix of the directions moves every parameter that any of them does.
void SparseSquares::find_unidentified(std::vector<Index>& unidentified) {
  Vector mix = Vector::Zero(norms_.size());
  for (const Index j : dropped_) {
    mix[j] = (2 + std::sin(static_cast<double>(j + 1))) / (norms_[j] > 0 ? norms_[j] : 1);
  }
  if (!dropped_.empty()) compensate(mix);
  for (const Index j : dropped_) mix[j] = 1;
  unidentified.clear();
  for (Index j = 0; j < mix.size(); ++j) {
    if (mix[j] != 0) unidentified.push_back(j);
  }
}

Vector SparseSquares::inverse_diagonal(const Point& centre) {
  std::vector<Index> fixed;
  list_fixed(box_, fixed);
  factor(centre, fixed, {});
  return cholesky_.inverse_diagonal();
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
