#pragma once

#include <vector>

#include "linalg/gram.hpp"
#include "optimize/objective.hpp"
#include "regression/sandwich.hpp"
#include "survival/parametric/view.hpp"

namespace raphson::parametric {

// A model's rows at one value of the parameters, a block at a time.
class RowTerms {
 public:
  void set(const View& model, const Vector& x);

  // Calls work(run, block, terms) for the model's blocks of rows in `range`.
  template <class Work>
  void for_each(Range range, const Work& work) const {
    Terms terms;
    for_each_run(model_.responses->runs(), range, [&](const Run& run, Range part) {
      for_each_block(part, [&](Range block) {
        if (model_.stride > 1 && block.begin / kBlockRows % model_.stride != 0) return;
        evaluate(run, block, terms);
        work(run, block, terms);
      });
    });
  }

  // Each row's weighted contribution to the gradient of the log-likelihood. They are valid until `set`.
  Scores scores() const;

 private:
  void evaluate(const Run& run, Range block, Terms& terms) const;

  View model_;
  Vector gamma_;
  std::vector<Parameters> by_stratum_;
};

// The negative log-likelihood of the log times. It holds its storage, so that later models do not allocate.
class NegativeLogLikelihood {
 public:
  void evaluate(const View& model, Point& point, Order order, Team& team);

 private:
  void add_block(const View& model, Range block, const Terms& terms, Order order, double* sums) const;
  void collect(const View& model, Index stratum, const double* sums, Point& point, Order order) const;

  RowTerms rows_;
  std::vector<Gram> grams_;  // by chunk
  // The sums over each chunk's rows of each stratum, in column chunk + stratum: both only rise down the rows.
  Matrix sums_;
};

}  // namespace raphson::parametric
