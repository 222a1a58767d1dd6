// The noise in an objective's values, from their differences along a line (Moré and Wild, 2011). Differences
// of a high order remove the smooth part, and the kth multiply the noise's variance by (2k choose k).
#pragma once

#include "optimize/certify/model.hpp"

namespace raphson::certify {

// The standard deviation of the values close to `point`, or zero if rounding explains it.
double measure_noise(const Task& task, const Scale& scale, const Point& point);

// The same for the rare jumps that an adaptive integrator makes, of which `step` crosses one.
double measure_jumps(const Task& task, const Point& point, const Vector& step);

}  // namespace raphson::certify
