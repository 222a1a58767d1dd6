#include "regression/path/secant.hpp"

namespace raphson::path {
namespace {

constexpr Index kPairs = 8;
constexpr int kMostSweeps = 5;

// The curvature is c I + sum (b b' - a a'), with b = y / sqrt(y's) and a = B s / sqrt(s'B s) for each step s
// and change of gradient y, where B is the curvature before that pair (Nocedal and Wright, 7.2).
class SecantModel {
 public:
  SecantModel(const Task& task, double curvature) : slopes_(*task.gradient), scale_(curvature) {
    const auto& memory = task.lane->memory;
    // Between the two usual scales, which a strong common factor drives far apart.
    if (!memory.empty()) scale_ = memory.back().change.norm() / memory.back().step.norm();
    Matrix vectors(slopes_.size(), 2 * memory.size());
    signs_.setZero();
    Index count = 0;
    for (const auto& [s, y, unused] : memory) {
      Vector product = scale_ * s;
      for (Index k = 0; k < count; ++k) product += signs_[k] * vectors.col(k).dot(s) * vectors.col(k);
      if (!(product.dot(s) > 1e-10 * scale_ * s.squaredNorm())) continue;
      vectors.col(count) = y / std::sqrt(y.dot(s));
      vectors.col(count + 1) = product / std::sqrt(product.dot(s));
      signs_.segment<2>(count) << 1, -1;
      count += 2;
    }
    rows_.setZero(2 * kPairs, slopes_.size());
    rows_.topRows(count) = vectors.leftCols(count).transpose();
    diagonal_ = (rows_.cwiseAbs2().transpose().lazyProduct(signs_).array() + scale_).max(1e-10 * scale_);
  }

  double slope(Index j) const { return slopes_[j] + rows_.col(j).dot(sums_); }
  double curvature(Index i, Index j) const {
    return i == j ? diagonal_[j] : rows_.col(i).cwiseProduct(signs_).dot(rows_.col(j));
  }
  void move(Index j, double change) {
    slopes_[j] += scale_ * change;
    sums_ += change * rows_.col(j).cwiseProduct(signs_);
  }
  Vector slopes() const {
    return Vector::NullaryExpr(slopes_.size(), [&](Index j) { return slope(j); });
  }

 private:
  using Short = Eigen::Matrix<double, 2 * kPairs, 1>;

  Vector slopes_, diagonal_;  // the first without the part of low rank
  double scale_;
  Eigen::Matrix<double, 2 * kPairs, Eigen::Dynamic> rows_;
  Short signs_, sums_ = Short::Zero();
};

}  // namespace

void remember_secant(Lane& lane, Vector step, Vector change) {
  if (!(step.dot(change) > 1e-8 * step.norm() * change.norm())) return;
  if (std::ssize(lane.memory) == kPairs) lane.memory.erase(lane.memory.begin());
  lane.memory.push_back({std::move(step), std::move(change), {}});
}

void propose_secant(const Penalty& penalty, const Task& task, double curvature) {
  Lane& lane = *task.lane;
  SecantModel model(task, curvature);
  move_to_trial(model, task);
  CoordinateDescent descent(penalty, lane.lambda, lane.trial);
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    descent.sweep(model);
    if (penalty.violation(lane.trial, model.slopes(), lane.lambda) <= task.tolerance) break;
  }
  lane.bold = lane.failures == 0;
}

}  // namespace raphson::path
