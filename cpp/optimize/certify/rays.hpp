// Which profiles a point's doubts call for, and which parameters each concerns.
#pragma once

#include "optimize/certify/model.hpp"

namespace raphson::certify {

// What to profile.
struct Ray {
  Index pivot = 0;
  Vector powers;   // parameter j is multiplied by factor^powers[j], or refitted where that is zero
  Vector tangent;  // the direction in which the valley sets out; or empty
  bool idle = false;
  bool refit = true;
  bool placed = false;    // Newton's iteration has already found its lowest point
  bool strict = false;    // it is level only if it is so all the way to zero
  std::size_t rungs = 0;  // of the ladder; zero for all
};

// What Newton's steps have left to do.
struct RayPlan {
  Index straight = -1;  // the pivot of a ray that multiplies all the parameters, if one is wanted
  bool step = false;    // the last step is in doubt too
  bool step_failed = false;
  bool refit = true;
  bool placed = false;  // nothing close by can be lower
};

Ray straight_ray(const Vector& x, Index pivot);

std::vector<Ray> choose_rays(const QuadraticModel& model, const Vector& x, const Doubts& doubts,
                             const RayPlan& plan);

// Adds the parameters that `direction` moves to the sorted `names`.
void name_parameters(const QuadraticModel& model, const Vector& x, const Vector& direction,
                     std::vector<Index>& names);

}  // namespace raphson::certify
