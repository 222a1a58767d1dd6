#include "optimize/least_squares/projection.hpp"

#include <algorithm>

namespace raphson {

Projection::Projection(Residuals& model, const Series& series, const Box& box, Index size, Index most_calls)
    : model_(model),
      series_(series),
      box_(box),
      most_calls_(most_calls),
      origin_(size),
      step_(size),
      block_(ColumnBlock::kStride) {
  const double largest = series.y.cwiseAbs().maxCoeff();
  for (Index j = 0; j < size; ++j) {
    origin_[j] = std::clamp(0.0, box.low(j), box.high(j));
    const double wanted = std::max(largest > 0 ? largest : 1, std::abs(origin_[j]));
    const double up = box.high(j) - origin_[j], down = origin_[j] - box.low(j);
    step_[j] = up >= down ? std::min(wanted, up / 2) : -std::min(wanted, down / 2);
  }
}

// The weighted values. Returns whether they are finite.
bool Projection::evaluate(const Vector& x, Vector& values) {
  if (calls_ >= most_calls_) return false;
  ++calls_;
  model_.move_to(x);
  const Index rows = model_.rows();
  values.resize(rows);
  for (Index first = 0; first < rows; first += ColumnBlock::kRows) {
    const Index count = std::min<Index>(ColumnBlock::kRows, rows - first);
    model_.values({first, first + count}, block_.data());
    const double* weights = series_.weights.data() + first;
    const auto block = block_.head(count).array();
    single_ = single_ && (block.cast<float>().cast<double>() == block || block.isNaN()).all();
    for (Index i = 0; i < count; ++i) values[first + i] = weights[i] == 0 ? 0 : weights[i] * block_[i];
  }
  return std::isfinite(values.sum());
}

void Projection::find_linear(std::span<const Vector> probes) {
  linear_.clear();
  for (Index j = 0; j < origin_.size(); ++j) {
    if (step_[j] == 0) continue;
    linear_.push_back(j);
    bool defined = false;
    const bool curved = std::ranges::any_of(probes, [&](const Vector& probe) {
      const double bend = relative_bend(probe);
      defined |= !std::isnan(bend);
      return bend > (single_ ? 1e-5 : 1e-10);
    });
    if (curved || !defined) linear_.pop_back();
  }
}

// The second difference along the line on which the linear parameters go from their origin to `probe`.
double Projection::relative_bend(const Vector& probe) {
  Vector x = probe;
  double size = std::numeric_limits<double>::min();
  target_.setZero(model_.rows());
  for (const int third : {1, 2, 3}) {
    for (const Index j : linear_) x[j] = std::lerp(origin_[j], probe[j], third / 3.0);
    if (!evaluate(x, values_)) return kNaN;
    target_ += (third == 2 ? -2 : 1) * values_;
    size = std::max(size, values_.cwiseAbs().maxCoeff());
  }
  return target_.cwiseAbs().maxCoeff() / size;
}

double Projection::solve(Vector& x) {
  const Index count = std::ssize(linear_);
  for (const Index j : linear_) x[j] = origin_[j];
  if (!evaluate(x, offset_)) return kInfinity;
  columns_.resize(offset_.size(), count);
  for (Vector* each : {&sizes_, &lowest_, &highest_}) each->resize(count);
  for (Index k = 0; k < count; ++k) {
    const Index j = linear_[k];
    x[j] += step_[j];
    if (!evaluate(x, values_)) return kInfinity;
    x[j] = origin_[j];
    // Columns whose largest entry is one, so that no product overflows.
    values_ -= offset_;
    const double largest = values_.cwiseAbs().maxCoeff();
    const double size = largest > 0 ? std::copysign(largest, step_[j]) : step_[j];
    columns_.col(k) = values_ / size;
    sizes_[k] = size / step_[j];
    lowest_[k] = (box_.low(j) - origin_[j]) * sizes_[k];
    highest_[k] = (box_.high(j) - origin_[j]) * sizes_[k];
  }
  target_ = series_.y.cwiseProduct(series_.weights) - offset_;
  solve_in_box();
  for (Index k = 0; k < count; ++k) {
    const Index j = linear_[k];
    x[j] = std::clamp(origin_[j] + multiples_[k] / sizes_[k], box_.low(j), box_.high(j));
  }
  const auto curve = series_.y.cwiseProduct(series_.weights) - target_;
  if (series_.positive && (curve.array() <= 0 && series_.weights.array() > 0).any()) return kInfinity;
  const double squares = target_.squaredNorm();
  return std::isfinite(squares) && x.allFinite() ? squares : kInfinity;
}

// Leaves the residuals in target_. A multiple that leaves its limits is held there, and the rest solved
// again.
void Projection::solve_in_box() {
  constexpr double kCollinear = 1e-10;
  const Index count = columns_.cols();
  multiples_.setZero(count);
  gram_.resize(count, count);
  values_.resize(count);
  for (bool again = count > 0; again;) {
    for (Index k = 0; k < count; ++k) {
      for (Index i = k; i < count; ++i) gram_(i, k) = columns_.col(i).dot(columns_.col(k));
      values_[k] = columns_.col(k).dot(target_);
    }
    cholesky_.factor(gram_, kCollinear);
    cholesky_.solve(values_);
    const auto is_outside = [&](Index k) { return values_[k] < lowest_[k] || values_[k] > highest_[k]; };
    again = false;
    for (Index k = 0; k < count; ++k) again |= is_outside(k);
    for (Index k = 0; k < count; ++k) {
      if (again && !is_outside(k)) continue;
      const double multiple = std::clamp(values_[k], lowest_[k], highest_[k]);
      multiples_[k] += multiple;
      target_ -= multiple * columns_.col(k);
      columns_.col(k).setZero();
    }
  }
}

}  // namespace raphson
