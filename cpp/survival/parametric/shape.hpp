// Where the generalized gamma's shape runs away, Newton's method crawls along a curved valley. So it works in
// short bouts, and leaps down the valley between them for as long as that pays.
#pragma once

#include <functional>

#include "parallel/team.hpp"
#include "regression/estimate.hpp"

namespace raphson::parametric {

// The positions of some parameters. The intercept is first.
struct ShapeLayout {
  Range log_scales;
  Index shape = 0;
};

// `solve` runs the solver from `start`, and sets `estimate`.
void follow_shape(const ShapeLayout& layout, const EstimationOptions& options, Vector& start,
                  Estimate& estimate, const std::function<void(const EstimationOptions&)>& solve);

}  // namespace raphson::parametric
