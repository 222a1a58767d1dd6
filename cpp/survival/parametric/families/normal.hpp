#pragma once

#include "special/normal.hpp"

namespace raphson::parametric {

// The standard normal. T is log-normal.
struct Normal : special::Normal {
  static constexpr double kMean = 0, kDeviation = 1;

  static double log_moment(double sigma) { return sigma * sigma / 2; }
};

}  // namespace raphson::parametric
