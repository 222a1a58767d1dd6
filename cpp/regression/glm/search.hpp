// The route from a model's rows to its estimate.
#pragma once

#include "regression/estimator.hpp"
#include "regression/glm/likelihood.hpp"

namespace raphson::glm {

// The parameters are the coefficients and then any dispersion. As in R, the coefficients' covariance comes
// from the expected information at that dispersion, and a scale is Pearson's estimate.
class Search {
 public:
  Search(const Totals& data, Sums& likelihood) : data_(data), likelihood_(likelihood) {}
  // Firth's penalty needs the rows at hand.
  Search(GlmLikelihood& likelihood, bool firth)
      : data_(likelihood.data()), likelihood_(likelihood), firth_(firth ? &likelihood : nullptr) {}

  // The result is valid until the next fit.
  const Estimate& fit(const EstimationOptions& options);
  // The last fit's without the columns.
  const Estimate& null() const { return null_; }

 private:
  void fit_null();
  double sum_at_null();
  void fit_coefficients();
  void approach_held();
  bool fit_from_subsample();
  void fit_firth();
  bool is_nearly_separated();
  void fit_shape(const EstimationOptions& options, double given, Estimate& estimate);
  Estimate fit_jointly(EstimationOptions options, const Vector& start, double shape);
  void use_expected_information();
  void append_dispersion();

  const Totals& data_;
  Sums& likelihood_;
  GlmLikelihood* firth_ = nullptr;  // what it penalises
  Estimator estimator_;
  EstimationOptions options_;  // for the coefficients alone
  Estimate estimate_, null_;
  double shape_ = 0, shape_variance_ = 0;
  Point point_;
  Cholesky cholesky_;
};

}  // namespace raphson::glm
