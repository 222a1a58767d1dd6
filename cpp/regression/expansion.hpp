// A fitted likelihood as a function of the rows' linear predictors, for work that moves only some of them.
#pragma once

#include <memory>
#include <vector>

#include "regression/glm/family.hpp"
#include "regression/sample.hpp"

namespace raphson {

// The information in the predictors is a diagonal less a matrix C, by which rows share a baseline.
class Coupling {
 public:
  // One thread's. It is all zeros between sums.
  struct Workspace {
    std::vector<double> sums;
    std::vector<std::uint64_t> marks;
  };

  virtual ~Coupling() = default;

  // Overwrites v with C v.
  virtual void multiply(Vector& v) const = 0;

  // v' C v, in time proportional to the elements of v that are not zero: `add` them all, and then `take` it.
  virtual void add(Positions rows, const double* values, Workspace& workspace) const = 0;
  virtual double take(Workspace& workspace) const = 0;
};

// Independent rows of a canonical family, which have the likelihood's slopes and that diagonal.
struct Expansion {
  const glm::Family* family = nullptr;  // null if there are none such
  Vector y, eta, weights;               // in the sample's order
  std::unique_ptr<Coupling> coupling;   // null if the rows are independent
};

}  // namespace raphson
