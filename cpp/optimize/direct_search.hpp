// Methods that compare values and use no derivatives.
#pragma once

#include <vector>

#include "optimize/stopping_rule.hpp"

namespace raphson {

class DirectSearch {
 public:
  virtual ~DirectSearch() = default;

  // Moves `point` to the best point found. A further run goes on from where this one ended, unless `point`
  // has moved since or `restart` was called.
  Outcome run(const Task& task, Point& point);
  void restart() { started_ = false; }

 protected:
  // Each leaves the best point in `best_`, and sets how far the search still reaches from it.
  virtual void start(const Task& task) = 0;
  virtual void iterate(const Task& task) = 0;

  // The value at trial_.x, which is first moved into the box. Outside the domain it is +inf.
  double sample(const Task& task);

  Point best_, trial_;
  Vector extent_;
  double spread_ = kInfinity;

 private:
  bool started_ = false;
};

class NelderMead final : public DirectSearch {
 public:
  // `simplex` is the first simplex, a vertex to a column, or empty. `adaptive` suits the coefficients to the
  // dimension (Gao and Han, 2012).
  NelderMead(Vector metric, Matrix simplex, bool adaptive)
      : metric_(std::move(metric)), given_(std::move(simplex)), adaptive_(adaptive) {}

  // The best vertex first.
  void simplex(Matrix& vertices, Vector& values) const;

 private:
  void start(const Task& task) override;
  void iterate(const Task& task) override;
  double try_along(const Task& task, double length);
  void replace_worst(const Vector& x, double value);
  void shrink(const Task& task, double factor);
  void rank();
  void measure(bool exactly);

  Vector metric_;
  Matrix given_;
  bool adaptive_;
  Matrix vertices_;
  Vector values_, sum_, centre_, reflected_;
  std::vector<Index> order_;  // the best vertex first
  Index since_measured_ = 0;
};

// Alternating variables: an iteration minimises along each parameter in turn.
class CoordinateSearch final : public DirectSearch {
 public:
  explicit CoordinateSearch(Vector metric) : metric_(std::move(metric)) {}

 private:
  void start(const Task& task) override;
  void iterate(const Task& task) override;
  void minimise_along(const Task& task, Index j);

  Vector metric_;
};

}  // namespace raphson
