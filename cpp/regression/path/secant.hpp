// Proximal L-BFGS steps, for a working set whose Hessian would cost too much to form.
#pragma once

#include "regression/path/lane.hpp"

namespace raphson::path {

// Tells a lane how the gradient changed over a step.
void remember_secant(Lane& lane, Vector step, Vector change);

// Sets the lane's trial. `curvature` serves if it remembers no step.
void propose_secant(const Penalty& penalty, const Task& task, double curvature);

}  // namespace raphson::path
