// Derivatives say nothing where the values do not change: on a staircase, on a floor, or where a parameter's
// effect is lost in rounding. These searches go by values alone.
#pragma once

#include <cstdint>
#include <vector>

#include "optimize/stopping_rule.hpp"

namespace raphson {

// The relative distance at which a fall is taken to have no end, unless a bound ends it.
inline constexpr double kHorizon = 1e60;

// A value or a derivative below this has underflowed, or soon would.
inline constexpr double kUnderflow = 1e-290;

// A change in the value is real above this multiple of its rounding error.
inline constexpr double kReal = 4;

// Probes `to` along a direction. Returns the change in value: zero if rounding could hide it, and +inf
// outside the domain.
double probe_rise(const Task& task, const Point& from, double length, const Vector& direction, Point& to);

// How a level stretch ends.
enum class Edge : std::uint8_t {
  sheer,    // the objective rises from it by many orders, as from the floor of a hinge
  fading,   // it emerges from rounding by degrees, as from an asymptote
  falling,  // it falls before it rises
};

// The factor by which the objective must rise just beyond an edge, for that to be sheer.
inline constexpr double kSheer = 1e5;

// The objective is level at `point` and higher at the end of `back`. A falling edge is left in `probe`.
Edge find_edge(const Task& task, const Point& point, const Vector& back, Point& probe, double sheer = kSheer);

enum class Tread : std::uint8_t {
  none,     // nothing lower was found, and nothing more can be said
  lowest,   // every parameter is on a level tread between risers, and no tread nearby is lower
  plateau,  // a parameter's effect has faded, and is gone for good in one direction
  lower,    // a lower point was found
};

// Follows each of the `parameters` that has no effect to the ends of its level stretch, and then looks
// around. A change of at most `blur` is no effect. It leaves in `lower` the lowest point that it finds.
Tread survey_treads(const Task& task, const Point& point, const std::vector<Index>& parameters, double blur,
                    Point& lower);

}  // namespace raphson
