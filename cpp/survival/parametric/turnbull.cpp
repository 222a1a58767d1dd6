// Self-consistent steps, which suit exact times, alternate with those of the iterative convex minorant, which
// suit wide intervals and make jumps exactly zero (Wellner and Zhan 1997).
#include "survival/parametric/turnbull.hpp"

#include <cmath>
#include <numeric>
#include <vector>

namespace raphson::parametric {
namespace {

struct Iterate {
  Vector x, cumulative;
  Vector pull;       // for each jump, the slope of the first sum, which at a maximum is at most c
  Vector curvature;  // the information's diagonal in the cumulative hazards
  double loglik = 0;
};

void evaluate_curve(const Brackets& rows, Iterate& curve) {
  const Index m = curve.x.size();
  curve.cumulative.setZero(m + 1);
  std::partial_sum(curve.x.begin(), curve.x.end(), curve.cumulative.begin() + 1);
  Vector changes = Vector::Zero(m + 1);
  curve.pull.setZero(m);
  curve.curvature.setZero(m + 1);
  curve.loglik = -curve.x.dot(Vector::Map(rows.survivors.data(), m));
  constexpr Index kBlock = 256;
  for (Index begin = 0, size = std::ssize(rows.weights); begin < size; begin += kBlock) {
    const Index count = std::min(kBlock, size - begin);
    const auto weights = Eigen::ArrayXd::Map(&rows.weights[begin], count);
    const std::int32_t *firsts = &rows.first[begin], *ends = &rows.end[begin];
    Eigen::Array<double, Eigen::Dynamic, 1, 0, kBlock> odds(count);
    for (Index i = 0; i < count; ++i) {  // in a single interval, nothing need cancel
      const Index first = firsts[i], end = ends[i];
      odds[i] = end == first + 1 ? curve.x[first] : curve.cumulative[end] - curve.cumulative[first];
    }
    odds = odds.min(700).expm1().inverse();
    curve.loglik -= (weights * odds.log1p()).sum();
    for (Index i = 0; i < count; ++i) {
      const Index first = firsts[i], end = ends[i];
      const bool is_single = end == first + 1;
      const double pull = weights[i] * odds[i];
      curve.curvature[first] += pull * (1 + odds[i]);
      curve.curvature[end] += pull * (1 + odds[i]);
      (is_single ? curve.pull : changes)[first] += pull;
      if (!is_single) changes[end] -= pull;
    }
  }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  curve.pull += changes.head(m).cwiseMax(0);
}

// The jumps of the monotone curve that is nearest to a diagonal Newton step, by pooling adjacent violators.
Vector convex_minorant_step(const Iterate& curve, const Vector& slopes) {
  struct Pool {
    Index first;
    double weight, level;
  };
  const Index m = slopes.size();
  const double slight = 1e-8 * curve.curvature.mean();  // where no row's interval ends
  std::vector<Pool> pools;
  for (Index j = 0; j < m; ++j) {
    const double weight = curve.curvature[j + 1] > 0 ? curve.curvature[j + 1] : slight;
    Pool pool{j, weight, curve.cumulative[j + 1] + (slopes[j] - (j + 1 < m ? slopes[j + 1] : 0)) / weight};
    for (; !pools.empty() && pools.back().level >= pool.level; pools.pop_back()) {
      const Pool& last = pools.back();
      const double total = last.weight + pool.weight;
      pool = {last.first, total, (last.weight * last.level + pool.weight * pool.level) / total};
    }
    pools.push_back(pool);
  }
  Vector x = Vector::Zero(m);
  double level = 0;
  for (const Pool& pool : pools) {
    x[pool.first] = std::max(pool.level - level, 0.0);
    level += x[pool.first];
  }
  return x;
}

// Moves towards `target` as far as that does not lower the likelihood.
void move_towards(const Brackets& rows, const Vector& target, Iterate& curve, Iterate& trial) {
  for (int halvings = 0; halvings < 20; ++halvings) {
    const double share = std::ldexp(1.0, -halvings);
    trial.x = (1 - share) * curve.x + share * target;
    evaluate_curve(rows, trial);
    // Rounding hides the last gains, but by concavity a slope that still rises proves one.
    const auto slopes = trial.pull - Vector::Map(rows.survivors.data(), target.size());
    if (std::isfinite(trial.loglik) &&
        (trial.loglik > curve.loglik + 1e-12 * std::abs(curve.loglik) || slopes.dot(trial.x - curve.x) >= 0))
      return std::swap(curve, trial);
  }
}

}  // namespace

Jumps turnbull(const Brackets& rows, Team& team) {
  constexpr int kMostIterations = 5000;
  constexpr double kTolerance = 1e-8;
  const Index m = std::ssize(rows.survivors);
  if (m == 0) return {};
  const Vector survivors = Vector::Map(rows.survivors.data(), m);
  // A pull is a running sum, and so has the rounding of the largest.
  const Vector tolerances = kTolerance * survivors.array() + 1e-12 * survivors.maxCoeff();
  Iterate curve, trial;
  curve.x.setConstant(m, 1 / static_cast<double>(m));
  evaluate_curve(rows, curve);
  for (int iteration = 0; iteration < kMostIterations; ++iteration, team.poll()) {
    // Exact and right-censored times get Kaplan and Meier's curve in one such step.
    const Vector odds = curve.x.unaryExpr([](double x) { return std::expm1(x); }).cwiseProduct(curve.pull);
    move_towards(rows, odds.cwiseQuotient(survivors).unaryExpr([](double x) { return std::log1p(x); }), curve,
                 trial);
    const auto excess = (curve.pull - survivors).cwiseQuotient(tolerances).array();
    if (excess.maxCoeff() <= 1 && (curve.x.array() > 0).select(excess, 0).minCoeff() >= -1)
      return {curve.x, curve.loglik, iteration + 1, Outcome::converged};
    move_towards(rows, convex_minorant_step(curve, curve.pull - survivors), curve, trial);
  }
  return {curve.x, curve.loglik, kMostIterations, Outcome::max_iterations};
}

}  // namespace raphson::parametric
