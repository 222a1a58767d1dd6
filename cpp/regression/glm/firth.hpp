#pragma once

#include "regression/glm/likelihood.hpp"
#include "regression/penalty_curvature.hpp"

namespace raphson::glm {

// A likelihood with Firth's penalty, log |I| / 2, where I = X' diag(w) X is the expected information. The
// penalty's gradient is the sum of (x_i' I^-1 x_i) (dw_i / deta) x_i / 2.
class FirthLikelihood final : public Likelihood {
 public:
  // The determinant leaves out the `aliased` columns.
  FirthLikelihood(GlmLikelihood& plain, const Data& data, std::vector<Index> aliased);

  void evaluate(Point& point, Order order) override;
  void describe(Scale& scale) const override;
  void start(Vector& x) override { plain_.start(x); }
  Index coefficients() const override { return plain_.coefficients(); }
  void confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const override {
    plain_.confirm_aliased(ridge, aliased);
  }

 private:
  bool factor_information(const Vector& x);
  Vector penalty_gradient(const Vector& x);

  GlmLikelihood& plain_;
  const Data& data_;
  std::vector<Index> aliased_;
  Point expected_;
  Cholesky cholesky_;
  Matrix inverse_;
  double inflation_ = 1;
  PenaltyCurvature curvature_;
};

}  // namespace raphson::glm
