#include "batch/report.hpp"

namespace raphson::batch {
namespace {

void write_cov(const Estimate& estimate, std::span<const Index> positions, Eigen::Map<Matrix> out) {
  out.setConstant(kNaN);
  for (Index j = 0; j < std::ssize(positions); ++j) {
    for (Index i = 0; i < std::ssize(positions) && positions[j] >= 0; ++i) {
      if (positions[i] >= 0) out(positions[i], positions[j]) = estimate.cov(i, j);
    }
  }
  const auto mark = [&](Index position, double variance) {
    if (position < 0) return;
    for (Index k = 0; k < out.rows(); ++k) out(k, position) = out(position, k) = kNaN;
    out(position, position) = variance;
  };
  for (const Index j : estimate.aliased) mark(positions[j], kNaN);
  for (const Index j : estimate.infinite) mark(positions[j], kInfinity);
}

}  // namespace

void Report::write(Index fit, const Estimate& estimate, std::span<const Index> positions,
                   const Regression& regression) const {
  double *x = params + fit * width, *variance = variances + fit * width;
  std::fill_n(x, width, kNaN);
  std::fill_n(variance, width, kNaN);
  const auto set = [&](Index j, double value, double its_variance) {
    if (positions[j] < 0) return;
    x[positions[j]] = value;
    variance[positions[j]] = its_variance;
  };
  for (Index j = 0; j < std::ssize(positions); ++j) set(j, estimate.x[j], estimate.cov(j, j));
  for (const Index j : estimate.aliased) set(j, kNaN, kNaN);
  for (const Index j : estimate.infinite) set(j, estimate.x[j], kInfinity);
  if (cov != nullptr) write_cov(estimate, positions, {cov + fit * width * width, width, width});
  loglik[fit] = estimate.loglik;
  loglik_null[fit] = estimate.loglik_start;
  rows[fit] = static_cast<std::int32_t>(regression.rows());
  events[fit] = static_cast<std::int32_t>(regression.events());
  iterations[fit] = estimate.iterations;
  outcome[fit] = static_cast<std::int8_t>(estimate.outcome);
}

}  // namespace raphson::batch
