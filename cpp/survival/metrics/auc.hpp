#pragma once

#include "linalg/buffer.hpp"
#include "linalg/types.hpp"
#include "parallel/sort.hpp"

namespace raphson::metrics {

// The weighted share of the pairs of a case and a control in which the case has the higher risk. Equal risks
// count as halves.
class Auc {
 public:
  explicit Auc(Index rows);

  Index size() const { return ranks_.size(); }
  // It sorts only if the risks are in another order than the last, which under proportional hazards is once.
  void rank(std::span<const double> risks, Team& team);
  // `weights` are positive for the cases and negative for the controls. Each is replaced by the derivative
  // of the result in its logarithm.
  double evaluate(double* weights);

 private:
  struct Weights {
    double cases, controls;
  };

  Buffer<SortItem> items_;
  Buffer<std::int32_t> ranks_;
  Buffer<Weights> by_rank_;
  Index distinct_ = 0;
};

}  // namespace raphson::metrics
