// The caller's constraints, lower <= c(x) <= upper, as one vector function.
#pragma once

#include <vector>

#include "optimize/differences.hpp"

namespace raphson::constrained {

// Some consecutive rows of c.
struct Block {
  Index rows = 0;
  Function* value = nullptr;     // null if they are linear
  Function* jacobian = nullptr;  // by rows; null for differences
  // One to a column, if the rows are linear, or if `value` has been so far; and then its values at zero.
  Matrix normals;
  Vector intercepts{};
};

// A point, with the constraints' values and their gradients there.
struct Iterate {
  Point point;
  Vector values;
  Matrix normals;  // one to a column
};

class Constraints {
 public:
  Constraints(std::vector<Block> blocks, Vector lower, Vector upper, const Box& box);

  // Sizes the differences, and differentiates at the `first` point. Below `units`, a parameter counts as near
  // zero. `fixed_step` may be zero.
  bool start(Iterate& first, const Vector& units, double fixed_step);
  void use_central_differences() { central_ = true; }

  // Each returns whether what it found is finite.
  bool evaluate(Iterate& at);
  bool differentiate(Iterate& at);

  void count_excursion(int change);

  Index size() const { return limits.lower.size(); }
  bool differenced() const;
  bool linear() const;
  // The values' relative rounding error, and the gradients'.
  double precision() const { return precision_; }
  double doubt() const {
    return differenced() ? 50 * std::sqrt(precision_) : std::max(1e-10, 10 * precision_);
  }

  // Each parameter's size.
  Vector sizes(const Vector& x) const { return x.cwiseAbs().cwiseMax(units_); }
  // What a move of that size does to each row.
  Vector spans(const Iterate& at) const;
  // The same from a row's normal. A parameter near zero stands for no more than the row's size at the start.
  double span(Index row, const Eigen::Ref<const Vector>& normal, const Vector& x) const;
  // How far each row is above its upper limit, or negatively, below its lower.
  Vector excess(const Vector& values) const {
    return values - values.cwiseMax(limits.lower).cwiseMin(limits.upper);
  }
  // Whether each excess is no more than `allowed`, or else negligible beside its span.
  bool satisfied(const Vector& values, const Vector& spans, double allowed = 0) const;

  const Box limits;

 private:
  void try_as_linear(Block& block, const Vector& x);
  bool still_linear(const Block& block, const Vector& x) const;
  void difference(const Block& block, const Vector& x, double absolute, double relative, bool central);

  std::vector<Block> blocks_;
  const Box& box_;
  Differences differences_;
  Vector units_, first_sizes_;
  Vector part_;  // the values of one block
  Matrix jacobian_;
  double precision_ = kEpsilon, fixed_step_ = 0;
  bool central_ = false;
};

}  // namespace raphson::constrained
