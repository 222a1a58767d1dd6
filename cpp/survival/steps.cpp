#include "survival/steps.hpp"

#include <algorithm>
#include <cmath>

#include "survival/risk_sets.hpp"

namespace raphson {

void first_above(const double* values, Range indices, bool times, std::span<const double> targets,
                 std::int64_t* out) {
  const double *begin = values + indices.begin, *end = values + indices.end, *found = begin;
  for (const double target : targets) {
    const auto passed = [&](double value) { return !((times ? earliest_tie(value) : value) > target); };
    // Targets are often in order, and as dense as the function's own times: this index or the next serves.
    if (found < end) found += passed(*found);
    if ((found > begin && !passed(found[-1])) || (found < end && passed(*found)))
      found = std::partition_point(begin, end, passed);
    *out++ = found - values;
  }
}

void running_sums(const double* steps, Index cols, std::span<const std::int32_t> bounds, double* out) {
  for (std::size_t s = 1; s < bounds.size(); ++s) {
    const Index first = bounds[s - 1] * cols;
    for (Index k = first; k < bounds[s] * cols; ++k)
      out[k] = steps[k] + (k < first + cols ? 0 : out[k - cols]);
  }
}

void covering_sums(std::span<const std::int64_t> first, const std::int64_t* end, const double* values,
                   Index cols, Index count, double* out) {
  // A segment tree, whose leaves are `out`.
  std::vector<double> inner(count * cols);
  std::fill_n(out, count * cols, 0.0);
  const auto node = [&](Index k) { return k < count ? inner.data() + k * cols : out + (k - count) * cols; };
  const auto add = [cols](const double* from, double* to) {
    for (Index j = 0; j < cols; ++j) to[j] += from[j];
  };
  for (Index i = 0; i < std::ssize(first); ++i) {
    for (Index low = first[i] + count, high = end[i] + count; low < high; low /= 2, high /= 2) {
      if (low % 2 == 1) add(values + i * cols, node(low++));
      if (high % 2 == 1) add(values + i * cols, node(--high));
    }
  }
  for (Index k = 2; k < 2 * count; ++k) add(node(k / 2), node(k));
}

void step_quantiles(std::span<const double> times, const double* hazards, double end,
                    std::span<const double> probabilities, std::vector<double>& highest, double* out) {
  highest.assign(1, 0.0);  // the running maximum, as far as it has been needed
  const auto first_past = [&](double p, double never) {
    const double threshold = -std::log1p(-std::clamp(p, 0.0, 1.0));
    while (highest.size() <= times.size() && !(highest.back() > threshold))
      highest.push_back(std::max(highest.back(), hazards[highest.size() - 1]));
    const auto found = std::ranges::upper_bound(highest, threshold);
    const double time = found == highest.end() ? kInfinity : times[found - highest.begin() - 1];
    return time < kInfinity ? time : never;
  };
  for (const double p : probabilities) {
    *out++ = p == 0 ? 0 : first_past(p - kFlat, kNaN) / 2 + first_past(p + kFlat, end) / 2;
  }
}

void squared_distances(const double* x, const double* means, Index count, Index cols, double* out) {
  using Row = Eigen::Map<const Vector>;
  for (const double* mean = means; count > 0; --count, mean += 2 * cols) {
    *out++ = (Row(x, cols) - Row(mean, cols)).dot(Row(x + cols, cols) - Row(mean + cols, cols));
  }
}

}  // namespace raphson
