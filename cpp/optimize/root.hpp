// A root of a function of one number.
#pragma once

#include "optimize/function.hpp"
#include "optimize/outcome.hpp"

namespace raphson {

enum class RootMethod { safeguarded, bisection, secant, newton };

struct RootTask {
  Function* value = nullptr;
  Function* slope = nullptr;      // or null
  Function* curvature = nullptr;  // or null; it turns Newton's step into Halley's
  RootMethod method = RootMethod::safeguarded;
  double low = kNaN, high = kNaN;      // a bracket, or NaN
  double first = kNaN, second = kNaN;  // guesses, or NaN
  double absolute = 0, relative = 0;   // the root is wanted to within absolute + relative |x|
  int max_iterations = 0;
};

struct Root {
  Outcome outcome = Outcome::converged;  // singular at a pole or a jump
  double x = kNaN, value = kNaN;
  int iterations = 0;
  Index calls = 0;
};

// Throws std::invalid_argument if the bracket holds no change of sign, or the function is NaN at the start.
Root find_root(const RootTask& task);

}  // namespace raphson
