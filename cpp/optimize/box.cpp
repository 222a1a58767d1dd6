#include "optimize/box.hpp"

namespace raphson {

double Box::room(const Vector& x, const Vector& step) const {
  double length = kInfinity;
  for (Index j = 0; j < lower.size(); ++j) {
    if (step[j] != 0) length = std::min(length, ((step[j] < 0 ? lower[j] : upper[j]) - x[j]) / step[j]);
  }
  return length;
}

void Box::move(const Vector& from, double length, const Vector& step, Vector& to) const {
  to = from + length * step;
  for (Index j = 0; j < lower.size(); ++j) {
    const double change = length * step[j];
    const double rounding = 4 * kEpsilon * (std::abs(from[j]) + std::abs(change));
    if (change < 0 && to[j] <= lower[j] + rounding) to[j] = lower[j];
    if (change > 0 && to[j] >= upper[j] - rounding) to[j] = upper[j];
  }
}

void Face::reset(const Box& box, const Point& point) {
  held_.clear();
  for (Index j = 0; j < box.lower.size(); ++j) {
    if (box.blocks(j, point.x[j], -point.gradient[j])) held_.push_back(j);
  }
}

bool Face::widen(const Box& box, const Vector& x, const Vector& step) {
  const std::size_t before = held_.size();
  for (Index j = 0; j < box.lower.size(); ++j) {
    if (step[j] != 0 && box.blocks(j, x[j], step[j])) held_.push_back(j);
  }
  return held_.size() > before;
}

const Point& Face::restrict(const Point& point) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the overload for temporaries is deleted
  if (held_.empty()) return point;
  restricted_ = point;
  hold_still(held_, restricted_, Order::hessian);
  return restricted_;
}

void hold_still(const std::vector<Index>& held, Point& point, Order order) {
  for (const Index j : held) {
    if (order >= Order::gradient) point.gradient[j] = 0;
    if (order < Order::hessian) continue;
    point.hessian.row(j).setZero();
    point.hessian.col(j).setZero();
    point.hessian(j, j) = 1;
  }
}

}  // namespace raphson
