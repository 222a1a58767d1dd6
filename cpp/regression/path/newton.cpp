#include "regression/path/newton.hpp"

#include "linalg/cholesky.hpp"
#include "linalg/pack.hpp"

namespace raphson::path {
namespace {

constexpr int kQuickSweeps = 6, kMostRounds = 200;
constexpr std::size_t kAndersonDepth = 6;
// Relative to the diagonal. It keeps the Hessian of collinear columns definite, and changes no solution.
constexpr double kDamping = 1e-11;

}  // namespace

struct NewtonSteps::Model {
  double slope(Index j) const { return slopes[j]; }
  double curvature(Index i, Index j) const { return (*hessian)(i, j); }
  void move(Index j, double change) {
    const double* column = &(*hessian)(0, j);
    double* out = slopes.data();
    const Index size = slopes.size(), packed = size - size % Pack::kSize;
#pragma GCC unroll 4
    for (Index i = 0; i < packed; i += Pack::kSize)
      fma(change, Pack::load(column + i), Pack::load(out + i)).store(out + i);
    for (Index i = packed; i < size; ++i) out[i] += change * column[i];
  }

  const Matrix* hessian;
  Vector slopes;
};

void NewtonSteps::clear() {
  size_ = slow_steps_ = 0;
  largest_ = 0;
  clear_factor();
}

void NewtonSteps::clear_factor() {
  factor_.clear();
  factored_.clear();
}

void NewtonSteps::reserve(Index size, Index room) {
  if (size > hessian_.cols()) {
    hessian_.conservativeResize(padded(room), room);
    ridges_.conservativeResize(room);
    directions_.conservativeResize(room);
  }
}

void NewtonSteps::append(const Matrix& columns) {
  const Index added = columns.cols(), size = size_ + added;
  hessian_.block(0, size_, size, added) = columns;
  hessian_.block(size_, 0, added, size_) = columns.topRows(size_).transpose();
  auto diagonal = hessian_.diagonal().segment(size_, added).array();
  largest_ = std::max({largest_, diagonal.maxCoeff(), 1e-200});
  diagonal = diagonal.max(0) + kDamping * largest_;
  // Earlier columns without information, such as one that the strata determine, had only rounding to go by.
  auto earlier = hessian_.diagonal().head(size_).array();
  if (const double least = kDamping * largest_; (earlier < least / 2).any()) {
    earlier = earlier.max(least);
    clear_factor();
  }
  size_ = size;
}

bool NewtonSteps::is_solved(const Model& model, const Task& task) const {
  return !(penalty_.violation(task.lane->trial, model.slopes, task.lane->lambda) > task.tolerance);
}

// The lanes sweep in step, so that they share each column of the Hessian while it is in the cache.
void NewtonSteps::begin(std::span<const Task> tasks, std::span<Model> models, int sweeps) const {
  std::vector<CoordinateDescent> descents;
  std::vector<std::size_t> open;
  for (std::size_t k = 0; k < tasks.size(); ++k) {
    move_to_trial(models[k] = {&hessian_, *tasks[k].gradient}, tasks[k]);
    descents.emplace_back(penalty_, tasks[k].lane->lambda, tasks[k].lane->trial);
    open.push_back(k);
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    std::erase_if(open, [&](std::size_t k) { return is_solved(models[k], tasks[k]); });
    if (open.empty()) return;
    for (const std::int32_t block : descents[0].shuffle()) {
      for (const std::size_t k : open) descents[k].update(models[k], penalty_.blocks[block]);
    }
  }
}

void NewtonSteps::propose(std::span<const Task> tasks, Team& team) {
  std::vector<Model> models(tasks.size());
  const Index count = std::ssize(tasks), parts = size_ < 100 ? 1 : std::min<Index>(count, team.size());
  team.for_each(parts, [&](Index part, int /*worker*/) {
    const Index first = count * part / parts, size = count * (part + 1) / parts - first;
    begin(tasks.subspan(first, size), std::span(models).subspan(first, size),
          uses_factor_ && count == 1 ? 0 : kQuickSweeps);
  });
  for (std::size_t k = 0; k < tasks.size(); ++k) {
    Lane& lane = *tasks[k].lane;
    finish(models[k], tasks[k]);
    lane.bold = tasks[k].anchor != &lane.beta;
    if (!lane.bold) accelerate(lane, models[k].slopes - lane.gradient);
  }
}

void NewtonSteps::finish(Model& model, const Task& task) {
  Vector& z = task.lane->trial;
  const double lambda = task.lane->lambda;
  CoordinateDescent descent(penalty_, lambda, z);
  while (!is_solved(model, task) && !(uses_factor_ && factored_.empty())) {
    if (slow_sweeps_ + (uses_factor_ ? kQuickSweeps : 0) >= update_cost(z)) break;
    descent.sweep(model);
    ++slow_sweeps_;
  }
  for (int round = 0; round < kMostRounds && !is_solved(model, task); ++round) {
    uses_factor_ = true;
    slow_sweeps_ = 0;
    // The factor has the penalty's curvature as it was, and is made afresh when that has cost too many steps.
    if (slow_steps_ > factor_.size() / 24) {
      clear_factor();
      slow_steps_ = 0;
    }
    minimise_on_support(model, z, lambda);
    bool stale = false;
    for (const Block& block : penalty_.blocks) {
      if (block.violation(z, model.slopes, lambda) <= task.tolerance / 2) continue;
      stale |= is_free(block, z) && (block.l2 > 0 || block.size > 1);
      if (round > 2 || block.size > 1 || !is_free(block, z)) descent.update(model, block);
    }
    slow_steps_ += stale;
  }
}

// The steps keep only the slopes of the support up to date. The others follow at the end.
void NewtonSteps::minimise_on_support(Model& model, Vector& z, double lambda) {
  const Vector start = z, slopes = model.slopes;
  do update_factor(z, lambda);
  while (!step_on_support(model, z, lambda));
  const Vector step = z - start;
  for (const Block& block : penalty_.blocks) {
    if (is_free(block, z)) continue;
    for (Index j = block.first; j < block.first + block.size; ++j)
      model.slopes[j] = slopes[j] + hessian_.col(j).head(size_).dot(step);
  }
}

// In sweeps.
Index NewtonSteps::update_cost(const Vector& z) const {
  Index wanted = 0, kept = 0;
  for (const Block& block : penalty_.blocks) wanted += is_free(block, z) ? block.size : 0;
  for (const std::int32_t k : factored_) kept += is_free(penalty_.blocks[k], z) ? penalty_.blocks[k].size : 0;
  return std::min(wanted + factor_.size() - 2 * kept, wanted / 8);
}

void NewtonSteps::update_factor(const Vector& z, double lambda) {
  const auto& blocks = penalty_.blocks;
  std::vector<bool> present(blocks.size());
  if (const Index cost = update_cost(z); cost > 2 && cost >= factor_.size() / 8) clear_factor();
  for (Index k = std::ssize(factored_) - 1, end = factor_.size(); k >= 0; --k) {
    const Block& block = blocks[factored_[k]];
    end -= block.size;
    present[factored_[k]] = is_free(block, z);
    if (present[factored_[k]]) continue;
    for (Index j = block.size - 1; j >= 0; --j) factor_.remove(end + j);
    factored_.erase(factored_.begin() + k);
  }
  const std::size_t old = factored_.size();
  for (std::int32_t k = 0; k < std::ssize(blocks); ++k) {
    if (!present[k] && is_free(blocks[k], z)) factored_.push_back(k);
  }
  if (factored_.size() == old) return;
  std::vector<Index> rows;
  for (const std::int32_t k : factored_) {
    for (Index j = 0; j < blocks[k].size; ++j) rows.push_back(blocks[k].first + j);
  }
  Matrix columns = hessian_(rows, std::span(rows).subspan(factor_.size()));
  Index place = 0;
  for (const std::int32_t k : std::span(factored_).subspan(old)) {
    const Block& block = blocks[k];
    auto own = columns.block(factor_.size() + place, place, block.size, block.size);
    const double bend = block.size > 1 && block.l1 > 0 ? lambda * block.l1 / block.length(z) : 0;
    auto direction = block.of(directions_);
    direction = (bend > 0 ? std::sqrt(bend) / block.length(z) : 0) * block.of(z);
    own.diagonal().array() += ridges_[block.first] = lambda * block.l2 + bend;
    own -= direction.lazyProduct(direction.transpose());
    place += block.size;
  }
  factor_.append(std::move(columns));
}

// Newton's step in the factored blocks. Returns false if it ended early, where a coefficient reached zero.
bool NewtonSteps::step_on_support(Model& model, Vector& z, double lambda) {
  const auto for_each_block = [&](const auto& work) {
    Index place = 0;
    for (const std::int32_t k : factored_) {
      work(penalty_.blocks[k], place);
      place += penalty_.blocks[k].size;
    }
  };
  Vector downhill(factor_.size());
  for_each_block([&](const Block& block, Index place) {
    const double shrinkage = lambda * ((block.l1 > 0 ? block.l1 / block.length(z) : 0) + block.l2);
    for (Index j = 0; j < block.size; ++j)
      downhill[place + j] = -model.slopes[block.first + j] - shrinkage * z[block.first + j];
  });
  Vector solved = downhill;
  factor_.solve(solved);
  Vector step = Vector::Zero(size_);
  double limit = kInfinity, bend = 0;
  Index blocking = -1;
  bool has_groups = false;
  for_each_block([&](const Block& block, Index place) {
    for (Index j = 0; j < block.size; ++j) step[block.first + j] = solved[place + j];
    const double length = block.length(step);
    bend += lambda * block.l2 * length * length;
    if (block.l1 == 0) return;
    if (block.size > 1) {
      const double b = block.length(z), along = block.of(step).dot(block.of(z)) / b;
      bend += lambda * block.l1 / b * std::max(length * length - along * along, 0.0);
      has_groups = true;
    } else if (const double reach = -z[block.first] / step[block.first]; reach > 0 && reach < limit) {
      limit = reach;
      blocking = block.first;
    }
  });
  Vector change = Vector::Zero(size_);  // the Hessian times the step, from the equations just solved
  for_each_block([&](const Block& block, Index place) {
    const double along = block.size > 1 ? block.of(directions_).dot(block.of(step)) : 0;
    for (Index j = block.first; j < block.first + block.size; ++j)
      change[j] = downhill[place++] - ridges_[block.first] * step[j] + along * directions_[j];
  });
  const double curvature = step.dot(change), best = downhill.dot(solved) / (curvature + bend);
  if (best <= 0 || !std::isfinite(best)) return true;
  double t = std::min(best, limit);
  if (has_groups) {  // their penalty is not quadratic
    const double slope = model.slopes.dot(step), before = penalty_.value(z, lambda) * (1 + 1e-14);
    const auto rises = [&] {
      return t * (slope + t * curvature / 2) + penalty_.value(z + t * step, lambda) > before;
    };
    for (int halving = 0; halving < 30 && rises(); ++halving) t /= 2;
  }
  z += t * step;
  model.slopes += t * change;
  if (t == limit) z[blocking] = 0;
  return t < limit;
}

// Mixes the ends of the last steps so that the same mixture of the steps is shortest, in the Hessian's norm.
void NewtonSteps::accelerate(Lane& lane, Vector change) const {
  auto& memory = lane.memory;
  if (lane.failures > 0) memory.clear();
  if (memory.size() > kAndersonDepth) memory.erase(memory.begin());
  const Index count = std::ssize(memory);
  memory.push_back({lane.trial - lane.beta, std::move(change), lane.trial});
  if (count == 0) return;
  const Lane::Memory& last = memory.back();
  Matrix steps(size_, count), changes(size_, count);
  for (Index k = 0; k < count; ++k) {
    steps.col(k) = last.step - memory[count - 1 - k].step;
    changes.col(k) = last.change - memory[count - 1 - k].change;
  }
  Vector shares = steps.transpose().lazyProduct(last.change);
  Cholesky cholesky;
  cholesky.factor(steps.transpose().lazyProduct(changes), 1e-8);
  cholesky.solve(shares);
  for (Index k = 0; k < count; ++k) lane.trial -= shares[k] * (last.end - memory[count - 1 - k].end);
  keep_signs(penalty_, last.end, lane.trial);
  lane.bold = true;
}

}  // namespace raphson::path
