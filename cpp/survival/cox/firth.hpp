#pragma once

#include "regression/penalty_curvature.hpp"
#include "survival/cox/likelihood.hpp"

namespace raphson::cox {

// A partial likelihood with Firth's penalty, log |I| / 2, which keeps every estimate finite.
//
// Nearly collinear columns would drown the determinant in rounding. So all is computed for the columns
// X L^-T, whose information at zero is the identity, and their coefficients L' beta. That only adds a
// constant. Compact columns stay as they are, unless they are that nearly collinear.
class FirthLikelihood final : public Likelihood {
 public:
  // `information` is the plain one at zero. The determinant leaves out the `aliased` columns.
  FirthLikelihood(Likelihood& plain, const Data& data, const Matrix& information, std::vector<Index> aliased,
                  Team& team);

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override { plain_.describe(scale); }
  void start(Vector& x) override { plain_.start(x); }
  Index coefficients() const override { return plain_.coefficients(); }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override {
    plain_.confirm_aliased(ridge, aliased);
  }
  bool may_hide_aliased() const override { return plain_.may_hide_aliased(); }

 private:
  Vector determinant_gradient(const Vector& beta);

  Likelihood& plain_;
  std::vector<Index> aliased_;
  Team& team_;
  Data whitened_;
  const Data* white_;  // those, or the data as they are
  std::optional<PartialLikelihood> white_likelihood_;
  RunningSums sums_;
  Point white_point_;
  Matrix lower_;                // L
  double log_determinant_ = 0;  // of L L'
  Cholesky cholesky_;
  Matrix inverse_;  // of I
  PenaltyCurvature curvature_;
};

}  // namespace raphson::cox
