// The maximum of the likelihood with one more feature, from that feature's carriers alone.
//
// The carriers' terms are exact, and those of all the other rows, which hardly move, are their quadratic
// about the fit without the feature. Coupled rows are taken as independent, with covariates that are less
// their means over the risk sets, and the result is then rescaled to the true information.
#pragma once

#include <optional>

#include "batch/null_rows.hpp"
#include "batch/tails.hpp"
#include "linalg/gram.hpp"

namespace raphson::batch {

class CarrierPeak {
 public:
  explicit CarrierPeak(const NullRows& null) : null_(null) {}

  struct Feature {
    Positions rows;  // its carriers
    const double* values;
    Eigen::Map<const Vector> cross;  // see NullRows. These three are of all the rows.
    double squares, spread;
  };

  // There is no result if the approximation is in doubt.
  std::optional<Peak> find(const Feature& feature, double score, double information);

 private:
  void gather(const Feature& feature, double score);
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
