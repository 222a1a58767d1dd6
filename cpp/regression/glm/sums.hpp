#pragma once

#include <cstdint>
#include <span>

#include "regression/estimator.hpp"

namespace raphson::glm {

// With counts: (y - mu)^2 - y, the same over (1 + mu)^2, and mu^2. With a scale: Pearson's.
enum class Statistic : std::uint8_t { excess, relative_excess, squared_means, pearson };

// Minus the sum of the family's terms, and the other sums that a search takes over the rows, wherever they
// lie. Its parameters are the intercept and the slopes.
class Sums : public Likelihood {
 public:
  struct Form {
    bool columns = true;    // if not, the null model
    bool expected = false;  // the Hessian is the expected information
    double shape = 0;
    bool free_shape = false;  // its logarithm is a last parameter
    Index stride = 1;         // only one block of rows in so many counts
  };

  void start(Vector& x) final { x = origin; }

  // For the rows' weights.
  virtual double sum(const Vector& x, Statistic statistic) = 0;
  // A rough fit to some of the rows. Unless they are many, it has no data.
  virtual Estimate guess(Estimator& estimator, const Vector& ridge) = 0;
  // Empty if there are none, or if they are not at hand.
  virtual std::span<const double> weights() const { return {}; }

  Form form;
  Vector origin;  // the start
};

}  // namespace raphson::glm
