#include "regression/path/dual.hpp"

#include <utility>

namespace raphson::path {
namespace {

constexpr int kMostDualSteps = 20;
constexpr Index kKernelPanel = 64;

bool has_no_penalty(const Block& block) { return block.l1 == 0 && block.l2 == 0; }

}  // namespace

bool DualNewton::suits() const {
  const auto n = static_cast<double>(objective_.x.rows());
  const auto applies = [](const Block& block) { return block.size == 1 && (block.l2 > 0 || block.l1 == 0); };
  // With few columns for each row, one that enters or leaves changes K too much for whole steps.
  return 2 * penalty_.size() > 3 * std::max(objective_.x.rows(), failed_at_) &&
         n * n * n < 250 * static_cast<double>(objective_.x.cells(columns_)) &&
         std::ranges::all_of(penalty_.blocks, applies);
}

void DualNewton::update_kernel(const Vector& beta) {
  const Index n = objective_.x.rows();
  if (kernel_.size() == 0) kernel_.setZero(n, n);
  std::vector<Term> terms, changes;
  for (const Block& block : penalty_.blocks) {
    if (block.l2 > 0 && beta[block.first] != 0) terms.emplace_back(columns_[block.first], 1 / block.l2);
  }
  std::ranges::sort(terms);
  std::ranges::set_difference(terms_, terms, std::back_inserter(changes));
  for (Term& left : changes) left.second = -left.second;
  std::ranges::set_difference(terms, terms_, std::back_inserter(changes));
  terms_ = std::move(terms);
  for (Index first = 0; first < std::ssize(changes); first += kKernelPanel) {
    Matrix panel(n, std::min(kKernelPanel, std::ssize(changes) - first)), weighted = panel;
    for (Index k = 0; k < panel.cols(); ++k) {
      objective_.x.write(changes[first + k].first, &panel(0, k));
      weighted.col(k) = changes[first + k].second * panel.col(k);
    }
    kernel_.noalias() += weighted * panel.transpose();
    poll_interrupt(n * panel.size());
  }
}

bool DualNewton::factor(const Vector& beta, double lambda) {
  const Index n = objective_.x.rows(), count = std::ssize(free_);
  update_kernel(beta);
  Matrix system = Matrix::Zero(n + count, n + count), free(n, count);
  for (Index k = 0; k < count; ++k) objective_.x.write(free_[k], &free(0, k));
  objective_.set_hessian(columns_, beta);
  system.topLeftCorner(n, n) = objective_.bend(kernel_) / lambda;
  system.diagonal().head(n).array() += 1;
  system.topRightCorner(n, count) = -objective_.bend(free);
  system.bottomLeftCorner(count, n) = free.transpose();
  return has_factor_ = lu_.factor(system);
}

Index DualNewton::propose(Lane& lane, double lambda, Objective::Rows& rows) {
  const Index n = objective_.x.rows();
  std::vector<std::int32_t> places, free;
  for (const Block& block : penalty_.blocks) {
    if (!has_no_penalty(block)) continue;
    places.push_back(block.first);
    free.push_back(columns_[block.first]);
  }
  has_factor_ &= free == std::exchange(free_, free);

  Vector beta = lane.beta, slopes(n), step(n + std::ssize(free));
  const auto evaluate = [&] {
    objective_.evaluate(columns_, beta, std::array{&rows});
    slopes = Vector::Map(rows.slopes.data(), n) / objective_.x.total_weight;
  };
  evaluate();
  // Slopes in proportion to lambda keep the coefficients as they are.
  Vector u = lane.lambda / lambda * slopes, pulls = lane.lambda / lambda * lane.gradient;
  double last = kInfinity;
  int steps = 1;
  for (; steps < kMostDualSteps; ++steps) {
    step << slopes - u, -pulls(places);
    // The first step finds most of the columns that enter, and so the second has a new factor.
    const double size = step.head(n).norm();
    const bool stale = !has_factor_ || steps == 2 || (steps > 3 && size > last / 2);
    if (!std::isfinite(size) || (stale && !factor(beta, lane.lambda))) break;
    last = size;
    lu_.solve(step);
    u += step.head(n);
    // One pass tests this point, and finds the next.
    const Matrix products = objective_.x.correlate(columns_, std::array{slopes.data(), u.data()});
    if (steps > 1 && penalty_.violation(beta, products.col(0), lane.lambda) <= lane.tolerance / 2) {
      lane.trial = beta;
      return steps;
    }
    pulls = products.col(1);
    beta(places) += step.tail(std::ssize(free));
    for (const Block& block : penalty_.blocks) {
      const double pull = pulls[block.first], excess = std::max(std::abs(pull) - lane.lambda * block.l1, 0.0);
      if (block.l2 > 0) beta[block.first] = -std::copysign(excess, pull) / (lane.lambda * block.l2);
    }
    evaluate();
  }
  failed_at_ = penalty_.size();
  has_factor_ = false;
  return steps;
}

}  // namespace raphson::path
