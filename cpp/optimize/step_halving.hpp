#pragma once

#include "optimize/descent.hpp"

namespace raphson {

// Halves the step until the objective does not rise.
class StepHalving final : public LineSearch {
 public:
  bool search(Objective& objective, Order order, const Scale& scale, const Point& from, const Vector& step,
              Point& trial) override;
};

}  // namespace raphson
