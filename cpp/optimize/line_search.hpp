#pragma once

#include "optimize/descent.hpp"

namespace raphson {

// Shortens the step until the objective is finite and, by rule, low enough.
class Backtracking final : public LineSearch {
 public:
  enum class Rule {
    none,     // takes any finite value
    halving,  // halves the step until the objective does not rise
    armijo,   // interpolates until it falls by `sufficient` times what the slope promises
  };

  explicit Backtracking(Rule rule, double sufficient = 1e-4) : rule_(rule), sufficient_(sufficient) {}

  bool search(const Task& task, Order order, const Point& from, const Vector& step, Point& trial) override;

 private:
  Rule rule_;
  double sufficient_;
};

// Finds a point where the objective has fallen by `sufficient` times what the slope promises, and the slope
// is at most `flatness` times as steep: the strong Wolfe conditions. A tiny flatness makes the search exact.
class Wolfe final : public LineSearch {
 public:
  // Where a gradient is `costly`, it spends another value on placing the first one better. For its first
  // `short_strides` trials it at most triples a long step, so as not to pass over the nearest minimum.
  explicit Wolfe(double sufficient = 1e-4, double flatness = 0.9, int max_trials = 40, bool costly = false,
                 int short_strides = 0)
      : sufficient_(sufficient),
        flatness_(flatness),
        max_trials_(max_trials),
        costly_(costly),
        short_strides_(short_strides) {}

  bool search(const Task& task, Order order, const Point& from, const Vector& step, Point& trial) override;

 private:
  double sufficient_, flatness_;
  int max_trials_;
  bool costly_;
  int short_strides_;
  Point best_;
};

}  // namespace raphson
