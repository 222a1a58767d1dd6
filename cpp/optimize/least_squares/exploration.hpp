#pragma once

#include <utility>

namespace raphson {

// While one lives, it says whether this thread's solve is trying points that no step led to. They may lie far
// outside anything that the model's author had in mind, so a model that fails at one is merely undefined
// there.
class Exploration {
 public:
  explicit Exploration(bool active) : outer_(std::exchange(active_, active)) {}
  ~Exploration() { active_ = outer_; }
  Exploration(const Exploration&) = delete;
  Exploration& operator=(const Exploration&) = delete;

  static bool active() { return active_; }

 private:
  static inline thread_local bool active_ = false;
  bool outer_;
};

}  // namespace raphson
