// Sums of positive numbers that are known by their logarithms, and may lie far outside a double's range.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "linalg/types.hpp"
#include "parallel/team.hpp"

namespace raphson {

class LogSum {
 public:
  // Returns the new term's fraction of the sum.
  double add(double log_term) {
    if (log_term == -kInfinity) return 0;
    if (log_term > shift_) {
      total_ *= std::exp(shift_ - log_term);
      shift_ = log_term;
    }
    const double term = std::exp(log_term - shift_);
    return term / (total_ += term);
  }

  double log() const { return shift_ + std::log(total_); }

 private:
  double shift_ = -kInfinity, total_ = 0;
};

// The sum over any range of terms, without subtraction, from a binary tree of partial sums.
class RangeSums {
 public:
  explicit RangeSums(std::span<const double> log_terms) : nodes_(2 * log_terms.size()) {
    std::ranges::copy(log_terms, nodes_.begin() + std::ssize(log_terms));
    for (Index node = std::ssize(log_terms) - 1; node > 0; --node) {
      const auto [low, high] = std::minmax(nodes_[2 * node], nodes_[2 * node + 1]);
      nodes_[node] = high + std::log1p(std::exp(low - high));
    }
  }

  double log(Range terms) const {
    LogSum sum;
    const Index leaves = std::ssize(nodes_) / 2;
    for (Index begin = terms.begin + leaves, end = terms.end + leaves; begin < end; begin /= 2, end /= 2) {
      if (begin % 2 == 1) sum.add(nodes_[begin++]);
      if (end % 2 == 1) sum.add(nodes_[--end]);
    }
    return sum.log();
  }

 private:
  std::vector<double> nodes_;
};

}  // namespace raphson
