#include "optimize/certify/rays.hpp"

#include <algorithm>
#include <span>

#include "optimize/certify/constants.hpp"

namespace raphson::certify {
namespace {

// Of the parameters with the largest effects along `direction`, the one that it changes most; or -1. Holding
// it leaves the others well determined.
Index pivot_of(const QuadraticModel& model, const Vector& x, const Vector& direction,
               const std::vector<Ray>& taken) {
  Vector effects = direction.cwiseAbs().cwiseProduct(model.diagonal.cwiseSqrt());
  const double largest = effects.maxCoeff();
  Vector changes = direction.array().abs() / (x.array().abs() + model.scale.x.array());
  // An asymptote's step has no effect, and is the point. So is a change that dwarfs all the others.
  const auto effective = effects.array() >= kContraction * largest;
  const double dwarfing = kClear * effective.select(changes, 0).maxCoeff();
  if (&direction != &model.step) changes = (effective || changes.array() > dwarfing).select(changes, 0);
  for (const Ray& ray : taken) changes[ray.pivot] = 0;
  Index pivot = 0;
  return changes.maxCoeff(&pivot) > 0 ? pivot : -1;
}

}  // namespace

Ray straight_ray(const Vector& x, Index pivot) {
  return {pivot, (x.array() != 0).cast<double>(), x, false, false, true};
}

std::vector<Ray> choose_rays(const QuadraticModel& model, const Vector& x, const Doubts& doubts,
                             const RayPlan& plan) {
  const Index n = x.size();
  std::vector<Ray> rays;
  const auto add = [&](Index pivot, const Vector& tangent) -> Ray& {
    const bool idle = std::ranges::count(doubts.idle, pivot) > 0;
    return rays.emplace_back(Ray{pivot, Vector::Unit(n, pivot), idle ? Vector() : tangent, idle,
                                 plan.refit && (!idle || n <= kLarge),
                                 plan.placed || (doubts.placed && !idle && !plan.step)});
  };
  if (const Index pivot = pivot_of(model, x, model.step, {}); plan.step && pivot >= 0)
    add(pivot, model.step).placed |= plan.step_failed;
  const auto taken = [&](Index j) { return std::ranges::count(rays, j, &Ray::pivot) > 0; };
  for (std::size_t k = 0; k < std::min(doubts.idle.size(), n > kLarge ? 1 : kMostProfiles); ++k) {
    if (!taken(doubts.idle[k])) add(doubts.idle[k], {});
  }
  Vector involved = Vector::Zero(n);
  for (const Index j : doubts.idle) involved[j] = 1;
  bool wide = false;
  const std::size_t first_flat = rays.size();
  for (std::size_t k = 0; k < std::min(doubts.flat.size(), kMostProfiles) && !wide; ++k) {
    // Each direction leaves the earlier ones' pivots alone, or two could be all but the same.
    Vector direction = doubts.flat[k];
    direction(doubts.idle).setZero();
    for (const Ray& earlier : std::span(rays).subspan(first_flat)) {
      if (!earlier.idle)
        direction -= direction[earlier.pivot] / earlier.tangent[earlier.pivot] * earlier.tangent;
    }
    const Index pivot = pivot_of(model, x, direction, rays);
    // A map with no anchor moves as a whole, and each rung would be a new solve.
    wide = (direction.array() != 0).count() > kLarge / 2;
    if (pivot < 0) continue;
    Ray& ray = add(pivot, direction);
    ray.rungs = wide ? 1 : 0;
    ray.strict = doubts.cancelling;
    involved += direction.cwiseAbs();
  }

  // The Hessian may be too poor there to give any other ray of this pivot its tangent.
  if (Index most = 0; doubts.grown.size() > 0 && doubts.grown.cwiseAbs().maxCoeff(&most) > 0)
    add(most, doubts.grown);
  // It refits nothing, and so leaves its pivot to the others.
  if (plan.straight >= 0) rays.insert(rays.begin(), straight_ray(x, plan.straight));

  // Parameters may have an effect only together: all the idle ones, or any two that are in doubt.
  if (doubts.idle.size() > 1) {
    Ray& all = add(doubts.idle[0], {});
    for (const Index j : doubts.idle) all.powers[j] = 1;
  }
  if (doubts.flat.size() + doubts.idle.size() < 2 || wide || !model.gauss_newton) return rays;
  // Units that are far out make a valley of a few parameters, and a redundancy may have many.
  if (static_cast<std::size_t>((involved.array() != 0).count()) > 2 * kMostProfiles) return rays;
  std::vector<Index> few;
  for (Index j = 0; j < n && few.size() < kMostProfiles; ++j) {
    if (involved[j] != 0) few.push_back(j);
  }
  for (auto one = few.begin(); one != few.end(); ++one) {
    for (auto other = few.begin(); other != one; ++other) {
      Ray& pair = add(*one, {});
      pair.powers[*other] = -1;
      pair.idle = false;
      pair.placed = true;
    }
  }
  return rays;
}

void name_parameters(const QuadraticModel& model, const Vector& x, const Vector& direction,
                     std::vector<Index>& names) {
  const Vector changes = direction.array().abs() / (x.array().abs() + model.scale.x.array());
  const Vector effects = direction.cwiseAbs().cwiseProduct(model.diagonal.cwiseSqrt());
  const double change = changes.maxCoeff(), effect = kNear * effects.maxCoeff();
  for (Index j = 0; j < direction.size(); ++j) {
    const bool moves = changes[j] > (effects[j] > effect ? kShort : kContraction) * change;
    const auto place = std::ranges::lower_bound(names, j);
    if (moves && (place == names.end() || *place != j)) names.insert(place, j);
  }
}

}  // namespace raphson::certify
