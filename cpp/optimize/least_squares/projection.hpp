// Variable projection (Golub and Pereyra). A curve is linear in some of its parameters, as in an amplitude or
// an offset. Given the others, those have a least-squares solution, and so need no start.
#pragma once

#include <span>
#include <vector>

#include "linalg/cholesky.hpp"
#include "optimize/least_squares/residuals.hpp"

namespace raphson {

// The data of one fit. A point that is left out has zero for both its value and its weight.
struct Series {
  Vector y, weights;
  bool positive = false;  // whether the curve must be, as the mean of a count
};

class Projection {
 public:
  // After `most_calls` of the model, it is taken to be undefined everywhere.
  Projection(Residuals& model, const Series& series, const Box& box, Index size, Index most_calls);

  // Finds the parameters in which the model is jointly linear at all of the `probes`.
  void find_linear(std::span<const Vector> probes);
  const std::vector<Index>& linear() const { return linear_; }

  // Solves for the linear parameters of `x`, within the box. Returns the sum of squares, or infinity.
  double solve(Vector& x);

  Index calls() const { return calls_; }

 private:
  double relative_bend(const Vector& probe);
  bool evaluate(const Vector& x, Vector& values);
  void solve_in_box();

  Residuals& model_;
  const Series& series_;
  const Box& box_;
  Index most_calls_, calls_ = 0;
  bool single_ = true;    // whether every value so far has been a float
  Vector origin_, step_;  // for each parameter: its value nearest zero, and a move from there within the box
  std::vector<Index> linear_;
  Vector block_, offset_, values_, target_, multiples_, lowest_, highest_, sizes_;
  Matrix columns_, gram_;
  Cholesky cholesky_;
};

}  // namespace raphson
