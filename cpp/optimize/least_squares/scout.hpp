#pragma once

#include "optimize/stopping_rule.hpp"

namespace raphson {

// Searches by values alone, far beyond the model's reach.
class Scout {
 public:
  Scout(const Task& task, const Point& point, const Vector& start);

  // Returns whether the step changed the cost.
  bool try_step(const Vector& step);

  // Tries other sizes for parameter j. Returns whether any changed the cost. It is `alone` if all the others
  // are identified.
  bool try_parameter(Index j, bool alone);

  // Whether parameter j has all but vanished, and the cost rises as its square.
  bool rises_as_square(Index j);

  // Tries steps of several lengths both ways along `direction`.
  void try_direction(const Vector& direction);

  // Goes on both ways along `direction`, by ever longer steps, for as long as the cost does not rise.
  void follow(const Vector& direction);

  // The lowest point so far, if it is clearly below the first.
  const Vector* lower() const { return lowest_ < point_.value - margin_ ? &best_ : nullptr; }

  double lowest() const { return lowest_; }

 private:
  double relative_size(const Vector& direction) const;

  const Task& task_;
  const Point& point_;
  const Vector& start_;
  double margin_, lowest_;
  Point trial_;
  Vector best_;
};

}  // namespace raphson
