#include "optimize/constrained/constraints.hpp"

#include <algorithm>
#include <utility>

#include "optimize/certify/model.hpp"

namespace raphson::constrained {

Constraints::Constraints(std::vector<Block> blocks, Vector lower, Vector upper, const Box& box)
    : limits{std::move(lower), std::move(upper)}, blocks_(std::move(blocks)), box_(box) {}

bool Constraints::start(Iterate& first, const Vector& units, double fixed_step) {
  units_ = units;
  fixed_step_ = fixed_step;
  Index row = 0;
  for (Block& block : blocks_) {
    part_ = first.values.segment(std::exchange(row, row + block.rows), block.rows);
    if (block.value == nullptr || block.rows == 0) continue;
    if (is_single_precision(*block.value, box_, first.point.x, part_)) precision_ = kSingleEpsilon;
    if (block.jacobian == nullptr) try_as_linear(block, first.point.x);
  }
  first_sizes_.setConstant(size(), kInfinity);
  if (!differentiate(first)) return false;
  first_sizes_ = spans(first) + first.values.cwiseAbs();
  first_sizes_ = (first_sizes_.array() > 0).select(first_sizes_, kInfinity);
  return true;
}

// Many a function is linear. Long differences then give its normals to rounding, once and for all.
void Constraints::try_as_linear(Block& block, const Vector& x) {
  constexpr double kLong = 0.1;
  const Excursion excursion(*block.value);
  const Vector step = certify::irregular_step(box_, Scale{units_}, x, kLong), middle = x + step / 2,
               end = x + step;
  Vector halfway(block.rows), there(block.rows);
  block.value->call(middle.data(), nullptr, halfway.data());
  block.value->call(end.data(), nullptr, there.data());
  const Vector bend = part_ - 2 * halfway + there, change = (there - part_).cwiseAbs();
  if (!(bend.array().abs() <= 1e-10 * (change + part_.cwiseAbs()).array()).all()) return;
  difference(block, x, 0, kLong, false);
  block.normals = jacobian_.transpose();
  block.intercepts = part_ - jacobian_ * x;
  part_ = there;
  // A parameter that had no room for the step has not been tested.
  const bool tested =
      !box_.bounded() || (step.array() != 0 || box_.lower.array() == box_.upper.array()).all();
  if (!tested || !still_linear(block, end)) block.normals.resize(0, 0);
}

bool Constraints::still_linear(const Block& block, const Vector& x) const {
  const Vector size = sizes(x);
  for (Index i = 0; i < block.rows; ++i) {
    const double terms = block.normals.col(i).cwiseAbs().dot(size) + std::abs(block.intercepts[i]);
    if (!(std::abs(block.intercepts[i] + block.normals.col(i).dot(x) - part_[i]) <= 1e-12 * terms))
      return false;
  }
  return true;
}

// Most parameters have no effect on most rows, so steps that adapt would grow in vain.
void Constraints::difference(const Block& block, const Vector& x, double absolute, double relative,
                             bool central) {
  differences_.reset(units_, precision_, 0);
  differences_.fix_steps(absolute, absolute > 0 ? 0 : relative);
  differences_.jacobian(*block.value, box_, x, part_, central, jacobian_);
}

bool Constraints::evaluate(Iterate& at) {
  at.values.resize(size());
  Index row = 0;
  for (const Block& block : blocks_) {
    auto values = at.values.segment(std::exchange(row, row + block.rows), block.rows);
    if (block.value == nullptr) {
      values.noalias() = block.normals.transpose() * at.point.x;
    } else {
      block.value->call(at.point.x.data(), nullptr, values.data());
    }
  }
  return at.values.allFinite();
}

bool Constraints::differentiate(Iterate& at) {
  at.normals.resize(at.point.x.size(), size());
  Index row = 0;
  for (Block& block : blocks_) {
    auto normals = at.normals.middleCols(row, block.rows);
    part_ = at.values.segment(std::exchange(row, row + block.rows), block.rows);
    if (block.rows == 0) continue;
    if (block.normals.size() > 0 && (block.value == nullptr || still_linear(block, at.point.x))) {
      normals = block.normals;
      continue;
    }
    block.normals.resize(0, 0);
    if (block.jacobian != nullptr) block.jacobian->call(at.point.x.data(), nullptr, normals.data());
    // A slope that is infinite on a bound gives way to a chord's.
    if (block.jacobian != nullptr && normals.allFinite()) continue;
    difference(block, at.point.x, fixed_step_, central_ ? std::cbrt(precision_) : std::sqrt(precision_),
               central_);
    normals = jacobian_.transpose();
  }
  return at.normals.allFinite();
}

void Constraints::count_excursion(int change) {
  for (const Block& block : blocks_) {
    for (Function* function : {block.value, block.jacobian}) {
      if (function != nullptr) function->count_excursion(change);
    }
  }
}

bool Constraints::differenced() const {
  return std::ranges::any_of(blocks_, [](const Block& block) {
    return block.normals.cols() < block.rows && block.jacobian == nullptr;
  });
}

bool Constraints::linear() const {
  return std::ranges::all_of(blocks_, [](const Block& block) { return block.normals.cols() == block.rows; });
}

Vector Constraints::spans(const Iterate& at) const {
  Vector found(size());
  for (Index i = 0; i < size(); ++i) found[i] = span(i, at.normals.col(i), at.point.x);
  return found;
}

double Constraints::span(Index row, const Eigen::Ref<const Vector>& normal, const Vector& x) const {
  return std::max(normal.cwiseAbs().dot(x.cwiseAbs()),
                  std::min(normal.cwiseAbs().dot(units_), first_sizes_[row]));
}

bool Constraints::satisfied(const Vector& values, const Vector& spans, double allowed) const {
  const double negligible = std::max(1e-11, 4 * precision_);
  for (Index i = 0; i < size(); ++i) {
    const double slack = std::max(allowed, negligible * spans[i] + 4 * precision_ * std::abs(values[i]));
    const bool within = limits.lower[i] - slack <= values[i] && values[i] <= limits.upper[i] + slack;
    if (!within) return false;
  }
  return true;
}

}  // namespace raphson::constrained
