// With l_i the term of row i, the derivatives in the coefficients are X' dl/deta and X' diag(d2l/deta2) X.
#pragma once

#include <vector>

#include "linalg/gram.hpp"
#include "regression/glm/data.hpp"
#include "regression/glm/sums.hpp"
#include "regression/sandwich.hpp"

namespace raphson::glm {

// The sums over rows in memory.
class GlmLikelihood final : public Sums {
 public:
  GlmLikelihood(const Data& data, Team& team) : data_(data), team_(team) {}

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  Index coefficients() const override { return 1 + cols(); }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override;
  double reach(Index coefficient) const override;
  double hessian_cost() const override;

  // Calls work(chunk, block, rows) for the blocks of rows at these coefficients, on the team's threads.
  using Work = std::function<void(Index, Range, const Observations&)>;
  void for_each(const Vector& x, const Work& work);
  Chunks chunks() const {
    return {data_.active, (form.columns ? data_.x.shortest_chunk() : 2048) * form.stride};
  }

  double sum(const Vector& x, Statistic statistic) override;
  Estimate guess(Estimator& estimator, const Vector& ridge) override;
  std::span<const double> weights() const override { return {data_.weights.begin(), data_.weights.end()}; }
  const Data& data() const { return data_; }
  // Those of `size` parameters, divided by `scale`. Only the coefficients' are not zero.
  Scores scores(const Vector& x, Index size, double scale);

 private:
  Index cols() const { return form.columns ? data_.x.cols() : 0; }
  void add_block(Index chunk, Range block, const Observations& rows, Order order);
  void collect(Point& point, Order order);
  void add_shape(Point& point, Order order);

  const Data& data_;
  Team& team_;
  Vector slopes_;            // padded
  std::vector<Gram> grams_;  // by chunk
  Matrix sums_;              // likewise
};

}  // namespace raphson::glm
