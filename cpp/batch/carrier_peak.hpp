// The maximum of the likelihood with one more feature, from that feature's carriers alone.
//
// The carriers' terms are exact, and those of all the other rows, which hardly move, are their quadratic
// about the fit without the feature. Coupled rows are taken as independent, and the result is then rescaled
// to the true information.
#pragma once

#include <optional>

#include "batch/null_rows.hpp"
#include "batch/tails.hpp"
#include "linalg/gram.hpp"

namespace raphson::batch {

class CarrierPeak {
 public:
  explicit CarrierPeak(const NullRows& null) : null_(null) {}

  // The feature has these values in these rows, and zero elsewhere. There is no result if the approximation
  // is in doubt.
  std::optional<Peak> find(Positions rows, const double* values, double score, double information);

 private:
  void gather(Positions rows, const double* values, double score);
  // At `point_.x`, with the feature's coefficient last. It is the negative of the gain.
  void evaluate();
  RowBlock carriers() const { return {columns_.data(), y_.size(), quadratic_.cols(), quadratic_.cols()}; }

  const NullRows& null_;
  Buffer<double> columns_;                      // 1, the covariates and the feature
  Buffer<double> y_, eta_, weights_;            // the expansion's
  Buffer<double> slopes_, informations_;        // at the null fit
  Matrix quadratic_;                            // the information of all the rows there
  double score_ = 0, value_ = 0;                // the feature's score there, and the carriers' log-likelihood
  double others_information_ = 0, others_ = 0;  // the other rows' sum of w, and of w times their squared move
  Point point_;
  Gram gram_;
  Cholesky cholesky_;
  Vector padded_, sum_, step_, unit_;
};

}  // namespace raphson::batch
