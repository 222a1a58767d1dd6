#include "optimize/problem.hpp"

#include <algorithm>
#include <utility>

#include "linalg/column_block.hpp"
#include "linalg/spectrum.hpp"

namespace raphson {
namespace {

// Above this size, a Hessian product from values takes n of them and not 2n, for a little more error.
constexpr Index kFewParameters = 20;

// The sizes below which parameters count as near zero. A large start is often far from the optimum, and so
// says less about them than a small one.
Vector near_zero(const Vector& metric) { return (0.1 * metric).cwiseMin(0.1).cwiseMax(1e-4 * metric); }

}  // namespace

Problem::Problem(const Functions& functions, const Box& box, Index size, const ProblemOptions& options)
    : box_(box),
      fused_(functions.fused),
      central_(options.central),
      careful_(options.central),
      value_(functions.value, fused_ ? size + 1 : 1, options.maximize, options.max_evaluations),
      gradient_(functions.gradient, size, options.maximize),
      hessian_(functions.hessian, size * size, options.maximize),
      product_(functions.product, size, options.maximize),
      outputs_(fused_ ? size + 1 : 1) {
  of_values_.fix_steps(options.absolute_step, options.relative_step, options.step_multiples);
}

void Problem::start(Point& point, Order order) {
  probe(point, Order::value);
  if (!std::isfinite(point.value)) return;
  first_value_ = point.value;
  const Vector first = outputs_;
  if (is_single_precision(value_, box_, point.x, first)) precision_ = kSingleEpsilon;
  scale_.precision = precision_ == kEpsilon ? 1e-14 : 2 * precision_;

  metric_ = point.x.cwiseAbs();
  for (double& size : metric_) size = size < 1e-100 ? 1 : size;
  if (!has_gradient()) of_values_.reset(near_zero(metric_), precision_, std::abs(point.value));
  // A direct search needs the slopes only to tell what a tiny or zero start means.
  const double value = point.value;
  if (order > Order::value || point.x.cwiseAbs().minCoeff() < 1e-3) complete(point, Order::gradient);
  if (order == Order::value) point.value = value;

  // A small start is a small unit only if a small change matters to the value. Otherwise it stands for zero.
  for (Index j = 0; j < metric_.size() && point.known >= Order::gradient; ++j) {
    const double matters = point.value == 0 ? 1 : 10 * std::abs(point.value / point.gradient[j]);
    metric_[j] = std::max(std::abs(point.x[j]), matters > 0 ? std::min(1.0, matters) : 1);
    if (!has_gradient() && point.x[j] == 0 && of_values_.least(j) > 1e4) {
      metric_[j] = of_values_.least(j);
      of_values_.keep_length(j);
    }
  }
  scale_.x = near_zero(metric_);
  if (point.known >= Order::gradient) steepest_ = point.gradient.cwiseAbs().maxCoeff();
}

void Problem::evaluate(Point& point, Order order) {
  probe(point, order);
  complete(point, order);
}

void Problem::probe(Point& point, Order /*order*/) {
  value_.call(point.x.data(), nullptr, outputs_.data());
  point.value = outputs_[0];
  point.known = Order::value;
  bottomless_ |= point.value == -kInfinity;
  if (!fused_) return;
  point.gradient = outputs_.tail(point.x.size());
  point.known = Order::gradient;
  if (!std::isfinite(point.value)) return;
  mend_on_bounds(point.x.data(), point.gradient.data());
  if (!all_finite(point.gradient.data(), point.x.size())) point.value = kNaN;
}

void Problem::complete(Point& point, Order order) {
  const Index n = point.x.size();
  if (order >= Order::gradient && point.known < Order::gradient && std::isfinite(point.value)) {
    find_gradient(point, central_);
    point.known = Order::gradient;
    if (!all_finite(point.gradient.data(), n)) point.value = kNaN;
  }
  if (order == Order::hessian && point.known < Order::hessian && std::isfinite(point.value)) {
    find_hessian(point);
    point.known = Order::hessian;
    if (!all_finite(point.hessian.data(), n * n)) point.value = kNaN;
  }
}

bool Problem::try_to_complete(Point& point, Order order) {
  const double value = point.value;
  complete(point, order);
  return !std::isnan(std::exchange(point.value, value));
}

void Problem::refine(Point& point) {
  if (has_gradient()) {
    if (differencing_gradients_ && of_gradients_.shorten(point.x))
      point.known = std::min(point.known, Order::gradient);
    return;
  }
  central_ = true;
  if (of_values_.shorten(point.x)) centred_at_.resize(0);
  if (!std::ranges::equal(centred_at_, point.x)) point.known = Order::value;
}

bool Problem::remove_bias(Point& point) {
  if (has_gradient() || std::exchange(unbiased_, true)) return false;
  find_gradient(point, true);
  return true;
}

void Problem::rescale(const Vector& metric, Point& point) {
  metric_ = metric.cwiseMax(noise_steps());
  scale_.x = near_zero(metric).cwiseMax(noise_steps());
  differencing_gradients_ = false;
  if (has_hessian()) return;
  point.known = std::min(point.known, has_gradient() ? Order::gradient : Order::value);
  if (!has_gradient()) of_values_.reset(scale_.x, precision_, std::abs(point.value));
  centred_at_.resize(0);
}

void Problem::set_noise(Point& point, double deviation, Order order) {
  scale_.value = 3 * deviation / scale_.precision;
  noise_ = deviation > 0 ? deviation / std::max(magnitude(point), deviation) : 0;
  differencing_gradients_ = false;
  centred_at_.resize(0);
  // The value that a method ends on is a lucky one.
  probe(point, Order::value);
  if (has_gradient()) return;
  central_ = careful_ = true;
  // The best steps for second differences do not depend on how far the value has fallen.
  const double size = std::max({std::abs(point.value), std::min(magnitude(point), 1.0), deviation});
  const Vector gradient =
      of_values_.size_to_noise(value_, box_, point.x, point.value, deviation,
                               order == Order::hessian ? std::pow(deviation / size, 1.5) : noise_);
  if (gradient.size() > 0 && gradient.allFinite()) {
    ++differenced_gradients_;
    point.gradient = gradient;
    if (unbiased_) of_values_.extrapolate(value_, box_, point.x, true, point.gradient);
    point.known = Order::gradient;
    centred_at_ = point.x;
  }
  // A start near zero took its sizes from differences that were noise.
  scale_.x = scale_.x.cwiseMax(noise_steps());
  metric_ = metric_.cwiseMax(scale_.x);
}

void Problem::evaluate_sharply(Point& point, Order order) {
  probe(point, Order::value);
  if (has_gradient() || noisy() || precision_ > kEpsilon) return complete(point, order);
  // Steps that adapt would grow where a slope is zero.
  Differences sharp;
  sharp.reset(scale_.x, precision_, 0);
  sharp.fix_steps(0, order == Order::hessian ? std::cbrt(precision_) : std::sqrt(precision_));
  std::swap(sharp, of_values_);
  const bool central = std::exchange(central_, order == Order::hessian);
  complete(point, order);
  central_ = central;
  of_values_ = std::move(sharp);
  centred_at_.resize(0);
}

void Problem::Gradient::call(const double* x, const double* /*direction*/, double* out) {
  if (problem.fused_) {
    Vector& outputs = problem.outputs_;
    problem.value_.call(x, nullptr, outputs.data());
    std::copy(outputs.begin() + 1, outputs.end(), out);
    if (!std::isfinite(outputs[0])) out[0] = kNaN;
  } else {
    problem.gradient_.call(x, nullptr, out);
  }
  problem.mend_on_bounds(x, out);
}

void Problem::Gradient::count_excursion(int change) {
  problem.value_.count_excursion(change);
  problem.gradient_.count_excursion(change);
}

// On a bound a slope can be infinite though the value is not, as for a square root at zero. If it presses
// against the bound, a short chord into the box stands in for it.
void Problem::mend_on_bounds(const double* x, double* gradient) {
  const Index n = box_.lower.size();
  if (all_finite(gradient, n)) return;
  Vector inside = Eigen::Map<const Vector>(x, n), here(outputs_.size()), there(outputs_.size());
  value_.call(x, nullptr, here.data());
  for (Index j = 0; j < n && std::isfinite(here[0]); ++j) {
    const double low = box_.lower[j], high = box_.upper[j];
    if (std::isfinite(gradient[j]) || (low < x[j] && x[j] < high)) continue;
    if (low == high) {
      gradient[j] = 0;
      continue;
    }
    const double chord = std::sqrt(precision_) * std::max(std::abs(x[j]), std::min(high - low, 1.0));
    inside[j] = std::clamp(x[j] + (x[j] == low ? chord : -chord), low, high);
    value_.call(inside.data(), nullptr, there.data());
    if (there[0] >= here[0]) gradient[j] = (there[0] - here[0]) / (inside[j] - x[j]);
    inside[j] = x[j];
  }
}

void Problem::find_gradient(Point& point, bool central) {
  point.gradient.resize(point.x.size());
  if (has_gradient()) return given_gradient_.call(point.x.data(), nullptr, point.gradient.data());
  ++differenced_gradients_;
  outputs_[0] = point.value;
  of_values_.jacobian(value_, box_, point.x, outputs_, central, row_);
  std::copy_n(row_.data(), row_.size(), point.gradient.data());
  if (central) of_values_.extrapolate(value_, box_, point.x, unbiased_, point.gradient);
  centred_at_ = point.x;
  if (!central) centred_at_[0] = kNaN;
}

void Problem::find_hessian(Point& point) {
  const Index n = point.x.size();
  Matrix& hessian = point.hessian;
  hessian.resize(n, n);
  if (has_hessian()) {
    hessian_.call(point.x.data(), nullptr, hessian.data());
  } else if (product_.given()) {
    for (Index j = 0; j < n; ++j) {
      nearby_.x.setUnit(n, j);
      product_.call(point.x.data(), nearby_.x.data(), &hessian(0, j));
    }
  } else if (has_gradient()) {
    if (!std::exchange(differencing_gradients_, true))
      of_gradients_.reset(scale_.x, gradient_precision(), steepest_);
    of_gradients_.jacobian(given_gradient_, box_, point.x, point.gradient, false, hessian);
  } else {
    if (!std::ranges::equal(centred_at_, point.x)) find_gradient(point, true);
    of_values_.hessian(value_, box_, point.x, point.value, careful_, hessian);
    cancellation_ = of_values_.cancellation(point.x, point.value);
  }
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < j; ++i) hessian(i, j) = hessian(j, i) = (hessian(i, j) + hessian(j, i)) / 2;
  }
  // The curvature of a parameter that is held on a bound does not matter, and need not exist.
  for (Index j = 0; j < box_.lower.size(); ++j) {
    if (all_finite(&hessian(0, j), n) || !box_.blocks(j, point.x[j], -point.gradient[j])) continue;
    hessian.row(j).setZero();
    hessian.col(j).setZero();
  }
}

void Problem::multiply(const Point& point, const Vector& v, Vector& product) {
  if (point.known == Order::hessian) return raphson::multiply(point.hessian, v, product);
  product.resize(v.size());
  if (product_.given()) return product_.call(point.x.data(), v.data(), product.data());
  const double length = (has_gradient() ? std::sqrt(gradient_precision()) : std::cbrt(gradient_precision())) /
                        scale_.relative(v, point.x);
  product = -v;
  const double ahead = box_.room(point.x, v), behind = box_.room(point.x, product);
  const double signed_length = ahead >= std::min(length, behind) ? length : -length;
  box_.move(point.x, signed_length, v, nearby_.x);
  if (!has_gradient()) probe(nearby_, Order::value);
  if (v.size() > kFewParameters && std::ranges::equal(centred_at_, point.x)) {
    of_values_.gradient_change(value_, box_, nearby_.x, nearby_.value, product);
  } else {
    find_gradient(nearby_, central_);
    product = nearby_.gradient - point.gradient;
  }
  product /= signed_length;
}

double Problem::hessian_error() const {
  if (has_hessian() || product_.given()) return 100 * precision_;
  if (has_gradient()) return std::sqrt(gradient_precision());
  return (careful_ ? 0.1 : 1) * std::cbrt(std::clamp(noise_, precision_, 1e-6));
}

}  // namespace raphson
