#pragma once

#include <memory>

#include "linalg/gram.hpp"
#include "optimize/objective.hpp"
#include "regression/sandwich.hpp"
#include "survival/parametric/flexible/block.hpp"
#include "survival/parametric/flexible/data.hpp"

namespace raphson::flexible {

// The negative log-likelihood of y. It holds its storage, so that later evaluations do not allocate.
class NegativeLogLikelihood {
 public:
  void evaluate(const View& model, Point& point, Order order, Team& team);

  // Each row's weighted contribution to the gradient of the log-likelihood. They are valid until the next
  // call.
  Scores scores(const View& model, const Vector& x);

  // Adds each row's slope in eta and its information, in the caller's order.
  void predictor_derivatives(const View& model, const Vector& x, Vector& slopes, Vector& informations);

 private:
  // The log-likelihood of a chunk of rows and its derivatives.
  struct Sums {
    void reset(Index own, Index cols, Order order);
    void add(Block& block, Index count, Order order, const Covariates* x, Range rows);
    void add(const Sums& other, Order order);

    double value = 0;
    Vector own_slopes, x_slopes;
    Matrix own_curvature;  // its lower triangle
    Matrix cross;          // a padded column for each own parameter
    Gram gram;
  };

  void set(const View& model, const Vector& x);
  template <class Work>
  void for_each_term(Range range, Block& block, const Work& work) const;

  View model_;
  Vector own_, gamma_;
  std::vector<Sums> sums_;
  std::vector<std::unique_ptr<Block>> blocks_;  // by worker
};

}  // namespace raphson::flexible
