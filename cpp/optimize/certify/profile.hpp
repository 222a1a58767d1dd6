// Where the curvature is in doubt, only the values can tell a minimum from a valley that falls, a plateau or
// an asymptote. A profile moves a parameter up and down a ladder of sizes, and minimises over the others.
#pragma once

#include <cstdint>

#include "optimize/certify/constants.hpp"
#include "optimize/certify/rays.hpp"

namespace raphson::certify {

enum class Shape : std::uint8_t {
  lower,      // somewhere
  minimum,    // it rises on both sides
  level,      // on both sides, or on one with a hinge on the other: equal minima
  floor,      // the same, with a hinge, for a parameter that has no effect
  plateau,    // level on one side, and on the other it rises by degrees or by a jump
  asymptote,  // the same, where a parameter grows without end on the level side
  unknown,    // the refits failed
};

// A change in the value that is nothing beside the model's curvature, for parameters of these magnitudes. A
// steep enough penalty makes any value look so, unless it is tiny outright. A sum of squares knows its own
// rounding.
inline double negligible_change(const QuadraticModel& model, const Vector& magnitudes) {
  const double change =
      (model.diagonal.array() * (kNegligible * (magnitudes + model.scale.x).array()).square()).maxCoeff();
  return model.gauss_newton ? 0 : std::min(change, kEpsilon);
}

class Profiler {
 public:
  // A fall of about `slack` is one that Newton's step would make too, and shows nothing new.
  Profiler(const Task& task, QuadraticModel& model, const Point& origin, const Vector& start, double slack);
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  ~Profiler() { model_.explore(false); }

  Shape profile(const Ray& ray);

  // Follows a profile outward while it falls. Returns whether it levels off, never to rise: by gains that
  // dwindle over many powers of ten, or that come to no more than `slight`.
  bool levels_off(const Ray& ray, double slight);

  // After that, returns whether the valley comes back lower from the other side of infinity.
  bool falls_beyond_pole();

  // Returns whether there is a lower point a short way along either side of a line.
  bool falls_along(const Vector& direction);

  const Point& lowest() const { return lowest_; }
  // Whether the last fall began only after a long level stretch.
  bool leapt() const { return leapt_; }

 private:
  enum class Height : std::uint8_t {
    lower,
    predicted,  // level, with no refit
    level,
    blurred,  // level as far as the parameters' last digits can show
    higher,
    unknown,  // outside the domain, or the refit failed
  };

  // One side of a profile.
  struct Side {
    Height end = Height::level;  // `higher` at a rise or a bound
    double inside = 1;           // the last level factor
    double outside = 1;          // the factor of the rise
    double least = 0;            // the lowest change so far, which is within the slack
    double rise = kInfinity;     // above that
    double clear = 1;            // the last that was level, and not blurred
    bool lost = false;           // the rise is a jump, as where a refit loses the valley
    bool surprised = false;      // the last prediction was grossly wrong
    bool refitted = false;       // the path has left the tangent
    std::vector<Vector> path;    // the last few level points
  };

  Side from_origin();
  Side set_out(const Ray& ray);
  Side climb(bool outward);
  bool climb(Side& side, const std::vector<double>& factors);
  void descend(Side& side, const std::vector<double>& factors, std::size_t next);
  Height sample(Side& side, double factor);
  bool locate_edge(Side& side, Height still_inside);
  Shape classify_edge(Side& side);
  Shape judge(Side& in, Side& out);
  Shape refine_minimum(const Side& in, const Side& out);
  bool keeps_rising(Side side);
  Shape judge_open_side(const Side& open) const;
  bool is_about_to_underflow(const Side& side, double factor);
  bool rests_on_bound() const;
  bool is_endless() const;
  double place(Index j, double factor) const;
  void hold(double factor);
  bool predict(const Side& side, double factor);
  double tolerance(const Point& at) const;
  double blur(double size);

  const Task& task_;
  QuadraticModel& model_;
  const Point& origin_;
  const Vector& start_;
  double noise_, slack_;
  const Ray* ray_ = nullptr;
  int axes_ = 0;
  bool leapt_ = false;
  Box held_;
  Point trial_, lowest_;
};

}  // namespace raphson::certify
