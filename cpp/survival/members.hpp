#pragma once

#include <vector>

#include "survival/risk_sets.hpp"

namespace raphson {

// Rows that leave a risk set cancel what they added to its sums. Once a sum is this small a part of its peak,
// it is formed again from the members.
inline constexpr double kLeastRemainder = 1e-4;

// The rows in the current risk set of a sweep. It costs nothing until it is asked.
class Members {
 public:
  explicit Members(const RiskSets& sets) : sets_(sets), gone_(sets.has_exits ? sets.order.size() : 0) {}

  void restart(std::int32_t step) {
    steps_.clear();
    next_ = step;
  }

  // The steps at which they joined, once all steps before `end` are taken.
  const std::vector<std::int32_t>& before(Index end) {
    for (; next_ < end; ++next_) {
      if (sets_.weight(next_) > 0) {
        steps_.push_back(next_);
      } else {
        gone_[sets_.order[next_]] = true;
      }
    }
    if (sets_.has_exits) std::erase_if(steps_, [&](std::int32_t step) { return gone_[sets_.order[step]]; });
    return steps_;
  }

 private:
  const RiskSets& sets_;
  std::vector<bool> gone_;
  std::vector<std::int32_t> steps_;
  std::int32_t next_ = 0;
};

}  // namespace raphson
