#include "survival/parametric/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "special/gamma.hpp"
#include "survival/parametric/diagnosis.hpp"

namespace raphson::parametric {
namespace {

// For large Q the generalized gamma tends to a power of t that ends sharply. Its exponent is 1 / (sigma Q),
// and its end is at eta - sigma Q (k log k - log k!), with k = 1 / Q^2. This doubles Q and keeps both.
void double_shape(const ShapeLayout& layout, Vector& x) {
  const auto end = [](double q) {
    const double k = 1 / (q * q);
    return k * std::log(k) - special::log_gamma(1 + k);
  };
  auto log_scales = x.segment(layout.log_scales.begin, layout.log_scales.size());
  double& shape = x[layout.shape];
  x[0] += std::exp(log_scales.mean()) * shape * (end(2 * shape) - end(shape));
  log_scales.array() -= std::numbers::ln2;
  shape *= 2;
}

}  // namespace

void follow_shape(const ShapeLayout& layout, const EstimationOptions& options, Vector& start,
                  Estimate& estimate, const std::function<void(const EstimationOptions&)>& solve) {
  constexpr int kBout = 10;
  const bool is_newton = options.method == EstimationMethod::newton;
  const Index last = layout.shape;
  EstimationOptions bout = options;
  std::optional<Estimate> before_leap;
  int used = 0;
  for (bool leaping = true;;) {
    const int left = options.limits.max_iterations - used;
    bout.limits.max_iterations = leaping && is_newton ? std::min(left, kBout) : left;
    solve(bout);
    used += std::max(estimate.iterations, before_leap ? 1 : 0);
    const double shape = std::abs(estimate.x[last]);
    const bool unfinished = estimate.outcome == Outcome::max_iterations;
    const bool running = leaping && shape > 2 && (!unfinished || shape > std::abs(start[last]));
    if (before_leap && is_better(*before_leap, estimate)) {
      estimate = *before_leap;
      leaping = false;
    } else if (estimate.outcome == Outcome::converged || shape > kRunawayShape || !(unfinished || running)) {
      break;
    }
    if (used >= options.limits.max_iterations) break;
    start = estimate.x;
    before_leap.reset();
    if (leaping && running) {
      before_leap = estimate;
      double_shape(layout, start);
    }
  }
  estimate.iterations = used;
}

}  // namespace raphson::parametric
