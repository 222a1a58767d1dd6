// The elastic net over blocks of coefficients: lambda sum (l1 |b| + l2 |b|^2 / 2), where |b| is the length of
// a block. A block is one column, or a group that enters whole.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "linalg/types.hpp"

namespace raphson::path {

struct Block {
  template <class Values>
  auto of(Values& values) const {
    return values.segment(first, size);
  }
  double length(const Vector& values) const {
    return size == 1 ? std::abs(values[first]) : group_length(values);
  }

  // How far the loss's gradient is from the optimality conditions, in the units of lambda.
  double violation(const Vector& beta, const Vector& gradient, double lambda) const {
    if (size > 1) return unit * group_violation(beta, gradient, lambda);
    const double b = beta[first], g = gradient[first];
    return unit * (b == 0 ? std::max(std::abs(g) - lambda * l1, 0.0)
                          : std::abs(g + lambda * (std::copysign(l1, b) + l2 * b)));
  }

  [[gnu::noinline]] double group_length(const Vector& values) const { return of(values).norm(); }
  [[gnu::noinline]] double group_violation(const Vector& beta, const Vector& gradient, double lambda) const {
    const double b = length(beta);
    if (b == 0) return std::max(length(gradient) - lambda * l1, 0.0);
    return (of(gradient) + lambda * (l1 / b + l2) * of(beta)).norm();
  }

  std::int32_t first, size;
  double l1, l2;
  double unit;  // the size of its standardised columns in the units that the penalty has
};

struct Penalty {
  Index size() const { return blocks.empty() ? 0 : blocks.back().first + blocks.back().size; }

  double value(const Vector& beta, double lambda) const {
    double sum = 0;
    for (const Block& block : blocks) {
      const double b = block.length(beta);
      sum += b * (block.l1 + block.l2 * b / 2);
    }
    return lambda * sum;
  }

  // The largest violation. That of an intercept adds to all the others, as it does for uncentred columns.
  double violation(const Vector& beta, const Vector& gradient, double lambda) const {
    double largest = 0;
    for (std::size_t k = intercept; k < blocks.size(); ++k)
      largest = std::max(largest, blocks[k].violation(beta, gradient, lambda));
    return largest + (intercept && !blocks.empty() ? blocks[0].violation(beta, gradient, lambda) : 0);
  }

  std::vector<Block> blocks;
  bool intercept = false;  // it is the first block
};

}  // namespace raphson::path
