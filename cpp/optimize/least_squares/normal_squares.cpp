#include "optimize/least_squares/normal_squares.hpp"

#include <algorithm>

#include "optimize/differences.hpp"

namespace raphson {

NormalSquares::NormalSquares(Function& function, const Box& box, Index rows)
    : function_(function), values_(rows), box_(box), residuals_(rows), roots_(rows) {}

RowSums NormalSquares::weigh_values(double caution) {
  if (data.custom != nullptr) {
    std::ranges::copy(values_, data.custom->values());
    data.custom->tabulate(data, std::isnan(caution));
  }
  std::ranges::copy(values_, residuals_.data());
  return weigh(data, {0, rows()}, caution, residuals_.data(), roots_.data());
}

void NormalSquares::probe(Point& point, Order /*order*/) {
  count_evaluation();
  function_.call(point.x.data(), nullptr, values_.data());
  point.value = weigh_values(kNaN).cost;
  point.known = Order::value;
}

void NormalSquares::complete(Point& point, Order order) {
  if (order == Order::value || point.known > Order::value || !std::isfinite(point.value)) return;
  ++jacobians_;
  values_level_ = weigh_values(caution(point.value)).level;
  point.known = Order::hessian;
  if (!linearise(point.x, roots_.data(), residuals_.data(), point.gradient)) {
    point.value = kNaN;
    return;
  }
  completed_at_ = point.x;
  centre_values_ = values_;
  centre_roots_ = Eigen::Map<const Vector>(roots_.data(), rows());
}

bool NormalSquares::lengthen_hidden() {
  bool any = false;
  for (Index j = 0; j < norms_.size(); ++j) {
    if (visible_[j] != 0 || how_.lengths[j] >= 1 || box_.low(j) == box_.high(j)) continue;
    how_.lengths[j] = std::clamp(1e4 * how_.lengths[j], 1e-6, 1.0);
    any = true;
  }
  return any;
}

double NormalSquares::find_precision(const Vector& x) {
  return is_single_precision(function_, box_, x, values_) ? kSingleEpsilon : kEpsilon;
}

// Adds the moves of the other parameters that best undo those of the dropped.
void NormalSquares::compensate(Vector& direction) {
  Vector undoing;
  multiply(direction, work_);
  multiply_transposed(work_.data(), undoing);
  solve(undoing);
  direction -= undoing;
  clear_errors(direction);
}

void NormalSquares::null_direction(Index k, Vector& direction) {
  direction = Vector::Unit(norms_.size(), dropped_[k]);
  compensate(direction);
}

// One uneven mix of the directions moves every parameter that any of them does.
void NormalSquares::find_unidentified(std::vector<Index>& unidentified) {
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

void NormalSquares::step(const Point& point, Vector& step) {
  step = -point.gradient;
  solve(step);
}

double NormalSquares::curvature(const Point& /*point*/, const Vector& step) {
  multiply(step, work_);
  return work_.dot(work_);
}

bool NormalSquares::project_change(const Point& /*point*/, const Vector& x, Vector& projection) {
  function_.call(x.data(), nullptr, values_.data());
  work_ = centre_roots_.cwiseProduct(values_ - centre_values_);
  multiply_transposed(work_.data(), projection);
  return std::isfinite(projection.sum());
}

}  // namespace raphson
