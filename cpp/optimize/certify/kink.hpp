// At a kink no gradient vanishes, but a weighted mean of the gradients on its sides does. A bundle method
// (Kiwiel, 1985) gathers those, and steps to the minimum of the highest of their quadratics.
#pragma once

#include <cstdint>

#include "optimize/certify/model.hpp"

namespace raphson::certify {

enum class Kink : std::uint8_t {
  minimum,  // the slopes on the sides of one enclose zero
  flat,     // the slopes vanish on one side of the point, as on the floor of a hinge
  none,     // no such point was found
  jump,     // the value rose by more than the slopes at either end of a step allow
};

struct KinkSearch {
  Kink found = Kink::none;
  Point lowest;  // with its value only
  Vector step;   // from there, across the jump
  double jump = 0;
};

// It rebuilds the model. `magnitude` is that of the value and its fall so far. Unless the model is `trusted`
// not to take a valley's walls for a kink, the values must confirm one.
KinkSearch search_for_kink(const Task& task, QuadraticModel& model, const Point& point, double magnitude,
                           bool trusted);

}  // namespace raphson::certify
