#pragma once

#include <memory>

#include "optimize/minimize.hpp"

namespace raphson {

// A method: a loop and the parts that it runs.
class Solver {
 public:
  virtual ~Solver() = default;

  virtual Outcome run(const Task& task, Point& point) = 0;

  // Forgets what it has learnt. `inverse_hessian` is a positive definite estimate to begin from, or empty.
  virtual void restart(const Matrix& inverse_hessian) = 0;

  // Hands over what is particular to the method. It cannot run afterwards.
  virtual void report(Minimum& /*minimum*/) {}
};

// What a method needs to know at each iterate.
Order order_of(Method method, const Problem& problem);

// `problem` has been started.
std::unique_ptr<Solver> make_solver(Problem& problem, const MinimizeOptions& options);

}  // namespace raphson
