#include "regression/glm/data.hpp"

#include <cmath>
#include <numeric>

#include "special/gamma.hpp"

namespace raphson::glm {
namespace {

auto as_array(Buffer<double>& values) { return Eigen::ArrayXd::Map(values.data(), values.size()); }

template <class Values>
double weighted_sum(const Values& values, Buffer<double>& weights) {
  return weights.empty() ? values.sum() : (values * as_array(weights)).sum();
}

double log_factorial(double count) { return special::log_gamma(count + 1); }

}  // namespace

void Data::assign(const Sample& sample, Team& team) {
  copy(sample);
  x.assign(sample.x, {order.begin(), order.end()}, active, team, Storage::compact);
  const Support support = family.traits.support;
  events = support == Support::real ? active : (as_array(y) > 0).count();
  total_weight = weights.empty() ? static_cast<double>(active) : as_array(weights).sum();
  centre = 0;
  if (active == 0) return;
  if (support == Support::counts) tally();
  find_constant(sample);
  find_moments();
  find_start({offset.begin(), offset.end()}, {weights.begin(), weights.end()});
}

void Data::copy(const Sample& sample) {
  const auto trials = sample.response["trials"];
  const auto weight = [&](Index row) { return sample.weight(row) * (trials.empty() ? 1 : trials[row]); };
  const bool weighted = !sample.weights.empty() || !trials.empty();
  order.reset(active = sample.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_absent = [&](Index row) { return weight(row) == 0; };
  if (weighted && std::ranges::any_of(order, is_absent))
    active = std::stable_partition(order.begin(), order.end(), std::not_fn(is_absent)) - order.begin();

  const auto gather = [&](Buffer<double>& column, bool present, const auto& value) {
    column.reset(present ? active : 0);
    std::transform(order.begin(), order.begin() + column.size(), column.begin(), value);
  };
  gather(y, true, [&](Index row) { return sample.response.y[row]; });
  gather(weights, weighted, weight);
  gather(offset, !sample.offset.empty(), [&](Index row) { return sample.offset[row]; });
  for (Index i = 0; i < active && !trials.empty(); ++i) y[i] /= trials[order[i]];
}

// Gamma functions are dear, and most counts are small.
void Data::tally() {
  tallies.clear();
  by_count_.assign(static_cast<Index>(std::min(as_array(y).maxCoeff(), static_cast<double>(active))) + 1, 0);
  const auto limit = static_cast<double>(by_count_.size());
  for (Index i = 0; i < active; ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    if (y[i] < limit && y[i] == std::floor(y[i])) {
      by_count_[static_cast<Index>(y[i])] += weight;
    } else {
      tallies.push_back({y[i], weight});
    }
  }
  for (Index count = 1; count < std::ssize(by_count_); ++count) {
    if (by_count_[count] > 0) tallies.push_back({static_cast<double>(count), by_count_[count]});
  }
}

void Data::find_constant(const Sample& sample) {
  constant = 0;
  switch (family.traits.support) {
    case Support::proportions: {
      const auto trials = sample.response["trials"];
      for (Index i = 0; i < active && !trials.empty(); ++i) {
        const double n = trials[order[i]], k = sample.response.y[order[i]];
        if (0 < k && k < n)
          constant += sample.weight(order[i]) * (log_factorial(n) - log_factorial(k) - log_factorial(n - k));
      }
      break;
    }
    case Support::counts:
      for (const auto& [count, weight] : tallies) constant -= weight * log_factorial(count);
      break;
    case Support::positive:
      constant = -weighted_sum(as_array(y).log(), weights);
      break;
    case Support::real:
      constant = as_array(weights).log().sum() / 2;
      break;
  }
}

void Data::find_moments() {
  mean = weighted_sum(as_array(y), weights) / total_weight;
  if (family.traits.support != Support::real) return;
  as_array(y) -= centre = mean;
  mean = weighted_sum(as_array(y), weights) / total_weight;
  variance = weighted_sum((as_array(y) - mean).square(), weights) / total_weight;
}

}  // namespace raphson::glm
