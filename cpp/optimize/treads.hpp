#pragma once

#include <cstdint>

#include "optimize/stopping_rule.hpp"

namespace raphson {

// The relative distance at which a fall is taken to have no end, unless a bound ends it.
inline constexpr double kHorizon = 1e60;

enum class Tread : std::uint8_t {
  none,     // nothing lower was found, and nothing more can be said
  partial,  // some parameters are on level treads between risers, and no tread nearby is lower
  lowest,   // all of them are
  lower,    // a lower point was found
};

// Derivatives say nothing where the values do not change: on a staircase, or where a parameter's effect is
// lost in rounding. This looks by values along each such parameter, to the end of the level stretch, and
// then around. It leaves in `lower` the lowest point that it finds.
Tread survey_treads(const Task& task, const Point& point, Point& lower);

}  // namespace raphson
