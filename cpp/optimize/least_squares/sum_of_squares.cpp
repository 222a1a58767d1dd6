#include "optimize/least_squares/sum_of_squares.hpp"

#include <algorithm>

#include "optimize/function.hpp"

namespace raphson {

void list_fixed(const Box& box, std::vector<Index>& fixed) {
  fixed.clear();
  for (Index j = 0; j < box.lower.size(); ++j) {
    if (box.lower[j] == box.upper[j]) fixed.push_back(j);
  }
}

void SumOfSquares::start(Point& point, const LeastSquaresOptions& options) {
  const Index n = point.x.size();
  how_.central = options.central;
  how_.precision = type_precision_ = kEpsilon;
  row_noise_ = 0;
  how_.magnitude = 0;
  how_.relative_step = options.relative_step;
  how_.lengths.resize(n);
  for (Index j = 0; j < n; ++j) how_.lengths[j] = std::abs(point.x[j]) < 1e-50 ? 1 : std::abs(point.x[j]);
  typical_ = 0.1 * how_.lengths;
  errors_.resize(n);
  norms_.resize(n);
  centre_cost_ = kInfinity;
  evaluations_ = jacobians_ = 0;
  limit_ = options.max_evaluations;
  probe(point, Order::hessian);
  if (!std::isfinite(point.value)) return;
  how_.precision = type_precision_ = find_precision(point.x);
  how_.central |= how_.precision > kEpsilon;
  complete(point, Order::hessian);
}

void SumOfSquares::count_evaluation() {
  if (evaluations_ == limit_) throw OutOfEvaluations{};
  ++evaluations_;
}

bool SumOfSquares::kept_promise(double cost) const {
  return std::abs(centre_cost_ - cost - promised_gain_) < kExactly * std::min(cost, promised_gain_);
}

double SumOfSquares::caution(double cost) const {
  if (!data.robust() || cost == 0) return 1;
  const double gain = (centre_cost_ - cost) / cost;
  return gain > 1e-2 ? std::min(gain, 1.0) : 1e-10;
}

Scale SumOfSquares::rounding(double cost) const {
  const double precision = 4 * type_precision_, root = std::sqrt(static_cast<double>(rows()));
  const double residual = std::sqrt(2 * cost), measured = 3 * row_noise_ * (residual + row_noise_);
  return {{}, level_ * (residual + precision * level_) + root * cost + measured / precision, precision};
}

void SumOfSquares::set_noise(double cost, double deviation) {
  row_noise_ = cost > 0 ? deviation / std::sqrt(2 * cost) : 0;
  const double relative = row_noise_ * std::sqrt(static_cast<double>(rows())) / level_;
  how_.precision = std::max(type_precision_, std::fmin(relative, 1e-2));
  how_.central = true;
  completed_at_.resize(0);
}

double SumOfSquares::tolerance(Index j) const {
  const double most = std::max(1e-4, std::cbrt(precision()));
  return std::clamp(10 * errors_[j], 1e-13, most);
}

void SumOfSquares::clear_errors(Vector& direction) const {
  // Beside a column whose length has underflowed, the others' effects are nothing.
  const auto empty = norms_.array() == 0;
  if ((empty && direction.array() != 0).any()) direction = empty.select(direction, 0).eval();
  double largest = 0, error = 0;
  for (Index j = 0; j < direction.size(); ++j) {
    const double effect = std::abs(direction[j]) * norms_[j];
    largest = std::max(largest, effect);
    error = std::max(error, effect * tolerance(j));
  }
  for (Index j = 0; j < direction.size(); ++j) {
    if (norms_[j] > 0 && std::abs(direction[j]) * norms_[j] <= std::sqrt(error * largest)) direction[j] = 0;
  }
}

void SumOfSquares::find_unidentified(std::vector<Index>& unidentified) {
  unidentified.clear();
  if (null_count() == 0) return;
  Vector direction, moved = Vector::Zero(norms_.size());
  for (Index k = 0; k < null_count(); ++k) {
    null_direction(k, direction);
    moved += direction.cwiseAbs();
  }
  for (Index j = 0; j < moved.size(); ++j) {
    if (moved[j] != 0) unidentified.push_back(j);
  }
}

void SumOfSquares::adopt(const Point& point) {
  const Index n = point.x.size();
  centre_cost_ = point.value;
  measure_columns(point);
  // Parameter j contributes about |x_j| norm_j to the residuals. One large term alone may be a location, such
  // as a peak's on a calendar, and cause no cancellation; two are taken to.
  double largest = 0, second = 0;
  for (Index j = 0; j < n; ++j) {
    const double term = std::abs(point.x[j]) * norms_[j];
    second = std::max(second, std::min(term, largest));
    largest = std::max(largest, term);
  }
  level_ = std::max(outputs(), largest);
  if (!differenced()) {
    errors_.setConstant(how_.precision);
    return;
  }

  const bool bare = data.observed == nullptr;  // then the values are what is left after cancellation
  const double size =
      bare ? std::max({outputs(), second, 1e-2 * largest}) : std::max(outputs(), 0.1 * second);
  if (bare) how_.magnitude = std::max(outputs(), second) / std::sqrt(static_cast<double>(rows()));
  const double factor = how_.central ? std::cbrt(how_.precision) : std::sqrt(how_.precision);
  const double truncation = how_.central ? factor * factor : factor;
  for (Index j = 0; j < n; ++j) {
    errors_[j] = truncation;
    if (norms_[j] == 0 || size == 0) continue;
    const double reach = size / norms_[j];  // the change in x_j that would change the values wholly
    errors_[j] *= std::max(1.0, reach / how_.lengths[j]);
    // The next lengths balance rounding against truncation, for a weak parameter or a sharp one.
    const double length = std::max(std::abs(point.x[j]), std::min(typical_[j], 0.1 * reach));
    const double ratio = std::min(reach / length, 1e10);
    const double stretch = ratio > 10    ? std::cbrt(ratio / 10)
                           : ratio < 0.1 ? std::cbrt(100 * ratio * ratio)
                                         : 1;
    how_.lengths[j] = length * stretch;
  }
}

}  // namespace raphson
