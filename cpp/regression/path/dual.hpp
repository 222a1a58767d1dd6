// Newton's method in the space of the rows, for an elastic net with many more nonzero coefficients than rows.
//
// With a ridge part, the rows' slopes u fix each coefficient: b = -soft(x'u, lambda l1) / (lambda l2). The
// solution is where u is also the loss's slope s at X b. With W the loss's Hessian, K the sum of x x' / l2
// over the nonzero coefficients, and F the columns that have no penalty, a step solves
//
//     (I + W K / lambda) du - W F db = s - u,     F'(u + du) = 0.
//
// It has no line search. Its result is only a trial, from which other steps go on if it is not the solution.
#pragma once

#include "linalg/lu.hpp"
#include "regression/path/lane.hpp"
#include "regression/path/objective.hpp"

namespace raphson::path {

class DualNewton {
 public:
  // `columns` has the column of each of the penalty's coefficients. Both may change between calls.
  DualNewton(Objective& objective, const Penalty& penalty, const std::vector<std::int32_t>& columns)
      : objective_(objective), penalty_(penalty), columns_(columns) {}

  // Whether it applies, and a factorisation costs less than the passes over X that it saves.
  bool suits() const;

  // From the lane's best point, which is near the solution at `lambda`. Sets its trial if that succeeds, and
  // returns the number of evaluations.
  Index propose(Lane& lane, double lambda, Objective::Rows& rows);

 private:
  // A column in K.
  using Term = std::pair<std::int32_t, double>;

  void update_kernel(const Vector& beta);
  bool factor(const Vector& beta, double lambda);

  Objective& objective_;
  const Penalty& penalty_;
  const std::vector<std::int32_t>& columns_;
  Matrix kernel_;
  std::vector<Term> terms_;         // in order
  std::vector<std::int32_t> free_;  // the columns F of the factor
  Lu lu_;
  bool has_factor_ = false;
  Index failed_at_ = 0;  // the size of the last problem that it could not solve
};

}  // namespace raphson::path
