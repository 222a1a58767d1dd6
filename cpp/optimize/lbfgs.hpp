#pragma once

#include "linalg/lu.hpp"
#include "optimize/curvature_memory.hpp"
#include "optimize/descent.hpp"

namespace raphson {

// Limited-memory BFGS. Where a bound is in the way it is L-BFGS-B (Byrd, Lu, Nocedal and Zhu, 1995): it
// follows the projected gradient to the model's first minimum, the Cauchy point, and then minimises over the
// parameters that are still free. It works in coordinates x_j / metric_j.
class Lbfgs final : public Direction {
 public:
  explicit Lbfgs(Index memory = 10, Vector metric = {}) : memory_(memory), metric_(std::move(metric)) {}

  Order order() const override { return Order::gradient; }
  void propose(const Task& task, const Point& point, Proposal& proposal) override;
  void learn(const Point& from, const Point& to) override;
  void restart(const Matrix& inverse_hessian) override;

  CurvatureMemory& memory() { return memory_; }
  const Vector& metric() const { return metric_; }

 private:
  void adapt_metric(CurvatureMemory::Pair& pair);
  void find_cauchy_point(const Box& box, const Point& point);
  void minimise_on_face(Vector& step);
  void row(Index j, Vector& w) const;
  void project(const Vector& v, Vector& product) const;
  void add_combination(const Vector& weights, Vector& v) const;

  CurvatureMemory memory_;
  unsigned steps_ = 0;
  Vector metric_;
  Face face_;
  Matrix middle_;
  Lu lu_;
  Vector gradient_;
  Vector cauchy_;  // the step to the Cauchy point
  Vector free_;    // 1 for a parameter that is free there, and otherwise 0
  Vector moved_;   // W' cauchy_
  Vector path_, speed_, w_, kw_, trial_;
  std::vector<std::pair<double, Index>> breaks_;
};

}  // namespace raphson
