#include "regression/centring.hpp"

#include <algorithm>

#include "linalg/cholesky.hpp"

namespace raphson {
namespace {

// The caller's intercept is this combination of the model's parameters, plus the response's centre.
Vector intercept_contrast(const Model& model) {
  const Vector& centres = model.sorted().x.centre();
  Vector contrast = Vector::Unit(model.size(), 0);
  contrast.segment(1, centres.size()) = -centres;
  return contrast;
}

}  // namespace

void centre(const Model& model, Vector& x) {
  if (model.traits.intercepts == 0) return;
  const Vector& centres = model.sorted().x.centre();
  x[0] += centres.dot(x.segment(1, centres.size()));
  x[0] -= model.response_centre();
  auto rest = x.tail(x.size() - model.coefficients());
  for (const auto& [level, slope, centre] : model.shifts()) rest[level] += centre * rest[slope];
}

void centre(const Model& model, EstimationOptions& options) {
  if (options.init.size() > 0) centre(model, options.init);
  Held& held = options.held;
  if (model.traits.intercepts == 0 || held.indices.empty() || held.indices[0] != 0) return;
  // The model's own intercept moves with the coefficients.
  held.values[0] -= model.response_centre();
  held.slopes = -intercept_contrast(model);
  held.slopes[0] = 0;
}

void uncentre(const Model& model, Vector& x) {
  if (model.traits.intercepts == 0) return;
  const Index count = model.coefficients();  // the other parameters may be NaN
  x[0] = intercept_contrast(model).head(count).dot(x.head(count)) + model.response_centre();
  auto rest = x.tail(x.size() - count);
  for (const auto& [level, slope, centre] : model.shifts()) rest[level] -= centre * rest[slope];
}

void uncentre(const Model& model, Matrix& cov) {
  if (model.traits.intercepts == 0) return;
  const Vector contrast = intercept_contrast(model);
  Vector column = cov.lazyProduct(contrast);
  column[0] = contrast.dot(column);
  cov.col(0) = column;
  cov.row(0) = column.transpose();
  const Index first = model.coefficients();
  for (const auto& [level, slope, centre] : model.shifts()) {
    cov.row(first + level) -= centre * cov.row(first + slope);
    cov.col(first + level) -= centre * cov.col(first + slope);
  }
}

void settle_separation(const Model& model, Model::Fitter& fitter, const Vector& ridge, Estimate& estimate) {
  if (model.traits.intercepts == 0) return;
  auto& infinite = estimate.infinite;
  if (infinite.empty() || infinite.front() >= model.coefficients() || !estimate.cov.allFinite()) return;

  // Infinite parts of the intercept either cancel to rounding, or leave it infinite.
  const Vector contrast = intercept_contrast(model);
  Vector part = Vector::Zero(model.size());
  for (const Index j : infinite) part[j] = contrast[j];
  const double variance = part.dot(estimate.cov.lazyProduct(part));
  std::erase(infinite, 0);
  if (variance > 1e-9 * part.cwiseAbs2().dot(estimate.cov.diagonal())) infinite.insert(infinite.begin(), 0);

  Point point;
  point.x = estimate.x;
  fitter.evaluate(point, Order::hessian);
  for (const Index j : estimate.aliased) point.hessian(j, j) = 0;
  Cholesky cholesky;
  cholesky.factor(point.hessian, 1e-9, ridge);
  // A finite coefficient that is nearly collinear must not be dropped too: its variance would be zero.
  const auto has_no_error = [&](Index j) {
    return std::ranges::count(infinite, j) + std::ranges::count(estimate.aliased, j) > 0;
  };
  if (std::ranges::all_of(cholesky.dropped(), has_no_error)) cholesky.invert(estimate.cov);
}

}  // namespace raphson
