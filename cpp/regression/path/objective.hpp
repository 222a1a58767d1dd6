#pragma once

#include "regression/path/columns.hpp"
#include "regression/path/loss.hpp"

namespace raphson::path {

// The loss per unit of weight, as a function of the coefficients of some standardised columns.
class Objective {
 public:
  // What an evaluation leaves for each row.
  struct Rows {
    Buffer<double> eta, slopes;
  };

  Objective(const Standardised& x, const LossModel& model, const Sample& sample, Team& team);

  // The loss at each column of `coef`.
  Vector evaluate(Positions columns, const Matrix& coef, std::span<Rows* const> rows);
  Matrix gradients(Positions columns, std::span<Rows* const> rows) const;

  // Fixes the point of the Hessian.
  void set_hessian(Positions columns, const Vector& coef);
  // The Hessian's last `count` columns.
  Matrix hessian(Positions columns, Index count);

  // The Hessian in the predictors, times some vectors.
  Matrix bend(const Matrix& vectors);

  const Loss& loss() const { return *seats_[0].loss; }

  const Standardised& x;
  Team& team;

 private:
  struct Seat {
    std::unique_ptr<Loss> loss;
    bool has_hessian = false;
    Buffer<double> column;
  };

  void predict(Positions columns, const Matrix& coef, Vectors out) const;
  template <class Work>
  void share(Index count, const Work& work);

  const LossModel& model_;
  const Sample& sample_;
  std::vector<Seat> seats_;
  Buffer<double> hessian_eta_;
  std::vector<Buffer<double>> panel_;
};

}  // namespace raphson::path
