// Score tests of a few features at once.
//
// The features are put beside the shared covariates, and the likelihood is evaluated once, at the null fit.
// Its information is one Gram product, and holds all that each feature's test needs. With u and I the score
// and information, s the shared parameters and j a feature,
//
//     U = u_j - I_js I_ss^-1 u_s        V = I_jj - I_js I_ss^-1 I_sj
//
// U / V is the feature's coefficient after one Newton step, and U^2 / V the score statistic. Its robust form
// has the sum over clusters of their own U^2 in the place of V.
#pragma once

#include "batch/carriers.hpp"
#include "batch/regression.hpp"

namespace raphson::batch {

class ScoreTests {
 public:
  struct Score {
    double score = kNaN;        // U
    double information = kNaN;  // V, or NaN if it is not clearly positive
    double sandwich = kNaN;     // if the tests are robust
  };

  // How many features to test at once beside this many covariates.
  static Index capacity(Index covariates);

  // Makes room for `features` of them beside the shared covariates.
  void reset(const Covariates& shared, Index features, Index intercepts);

  // See Covariates::replace. It also counts the `carriers`, unless that is null.
  void load(const Table& features, Positions order, Index active, Carriers* carriers);
  double spread(Index feature) const { return columns_.spread()[covariates_ + feature]; }
  // Makes the feature the last of the model's columns.
  void copy(Index feature, Covariates& model) const { model.replace_last(columns_, covariates_ + feature); }

  // Evaluates the loaded features in the regression, whose rows they share.
  void evaluate(Regression& regression, const Estimate& null, bool robust);
  double value() const { return point_.value; }
  // Takes the shared parameters, at which the features were evaluated, one Newton step further.
  void improve(Vector& shared);

  // The feature's test. It also sets `start` to the parameters of the model with it, after one cautious step.
  Score score(Index feature, const Estimate& null, Vector& start);
  // For the last feature scored: the combination of the model's columns that leaves the covariates out of it.
  void write_adjustment(Vector& combination) const;

 private:
  // The position in `point_` of a parameter of the null model.
  Index position(Index shared) const {
    return shared < first_ ? shared : shared + columns_.cols() - covariates_;
  }

  Buffer<std::byte> by_rows_;  // column-major features, transposed
  Covariates columns_;
  Index covariates_ = 0;
  Index first_ = 0;  // the first feature's parameter
  Point point_;
  Matrix shared_information_, score_products_;
  Cholesky cholesky_;
  Vector regression_;  // I_ss^-1 I_sj
};

}  // namespace raphson::batch
