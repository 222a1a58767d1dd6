// The iterations at one lambda, and the coordinate descent that minimises a quadratic model there.
#pragma once

#include <numeric>

#include "parallel/interrupt.hpp"
#include "regression/path/penalty.hpp"

namespace raphson::path {

// Several lanes advance together. Their vectors are over the working set.
struct Lane {
  // A metric's record of one iteration.
  struct Memory {
    Vector step, change, end;
  };

  double lambda = 0, tolerance = 0;  // the latter of the violation
  Vector beta, gradient;             // the best point so far
  double loss = 0, violation = 0;
  Vector trial;
  bool bold = false;  // if the trial fails, there is a safer one than a fraction of the same step
  int failures = 0;   // since the last trial that succeeded
  std::vector<Memory> memory;
};

// A quadratic model has the `gradient` at the `anchor`. Its minimum is sought from the lane's trial.
struct Task {
  Lane* lane;
  const Vector *anchor, *gradient;
  double tolerance;
};

// Minimises a quadratic model plus the penalty. The model has slope(j), curvature(i, j), and move(j, change).
// The order is random, as cyclic descent crawls when the columns have a factor in common.
class CoordinateDescent {
 public:
  CoordinateDescent(const Penalty& penalty, double lambda, Vector& z)
      : penalty_(penalty), lambda_(lambda), z_(z), order_(penalty.blocks.size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  // The order of the next sweep.
  const std::vector<std::int32_t>& shuffle() {
    for (std::size_t k = order_.size(); k > 1; --k) {
      state_ = state_ * 6364136223846793005U + 1442695040888963407U;
      std::swap(order_[k - 1], order_[(state_ >> 32) * k >> 32]);
    }
    poll_interrupt(100 * z_.size());
    return order_;
  }

  template <class Model>
  void sweep(Model& model) {
    for (const std::int32_t k : shuffle()) update(model, penalty_.blocks[k]);
  }

  template <class Model>
  void update(Model& model, const Block& block) {
    if (block.size > 1) return update_group(model, block);
    const Index j = block.first;
    const double curvature = model.curvature(j, j), pull = curvature * z_[j] - model.slope(j);
    const double excess = std::abs(pull) - lambda_ * block.l1;
    set(model, j, excess > 0 ? std::copysign(excess, pull) / (curvature + lambda_ * block.l2) : 0);
  }

 private:
  template <class Model>
  void set(Model& model, Index j, double value) {
    if (value == z_[j]) return;
    model.move(j, value - z_[j]);
    z_[j] = value;
  }

  // Proximal gradient steps within the block, whose curvature Gershgorin's circles bound.
  template <class Model>
  void update_group(Model& model, const Block& block) {
    Vector slopes = Vector::NullaryExpr(block.size, [&](Index i) { return model.slope(block.first + i); });
    Vector b = block.of(z_);
    if (b.isZero(0) && slopes.norm() <= lambda_ * block.l1) return;
    const Matrix curvature = Matrix::NullaryExpr(block.size, block.size, [&](Index i, Index j) {
      return model.curvature(block.first + i, block.first + j);
    });
    const double bound = curvature.cwiseAbs().colwise().sum().maxCoeff();
    slopes -= curvature.lazyProduct(b);
    Vector pull = slopes;
    if (slopes.norm() <= lambda_ * block.l1) b.setZero();
    for (int step = 0; step < 4; ++step) {
      pull = bound * b - slopes - curvature.lazyProduct(b);
      const double length = pull.norm(), excess = length - lambda_ * block.l1;
      b = (excess > 0 ? excess / length / (bound + lambda_ * block.l2) : 0) * pull;
    }
    for (Index i = 0; i < block.size; ++i) set(model, block.first + i, b[i]);
  }

  const Penalty& penalty_;
  double lambda_;
  Vector& z_;
  std::vector<std::int32_t> order_;
  std::uint64_t state_ = 1;
};

// Moves a model from the task's anchor to its lane's trial.
template <class Model>
void move_to_trial(Model& model, const Task& task) {
  for (Index j = 0; j < task.anchor->size(); ++j) {
    if (const double change = task.lane->trial[j] - (*task.anchor)[j]; change != 0) model.move(j, change);
  }
}

// Zeroes the blocks of `values` that are zero in `signs` or point against it, where the penalty has a kink.
inline void keep_signs(const Penalty& penalty, const Vector& signs, Vector& values) {
  for (const Block& block : penalty.blocks) {
    if (block.l1 > 0 && block.of(signs).dot(block.of(values)) <= 0) block.of(values).setZero();
  }
}

}  // namespace raphson::path
