// Least squares over groups of rows, each with parameters of its own beside some that all share: curves in a
// global fit, or points with errors in x. The work is linear in the groups.
//
// With V a group's own block of A' A, U the shared block and W the one between, the shared step solves
// (U - sum W' V^-1 W) da = g_a - sum W' V^-1 g, and each group's is V^-1 (g - W da).
#pragma once

#include "optimize/least_squares/dense.hpp"
#include "optimize/least_squares/normal_squares.hpp"

namespace raphson {

// The parameters are the shared ones, and then each local one for all the groups in turn.
struct Blocks {
  Index width() const { return shared + local; }
  Index rows() const { return groups * points; }
  Index parameters() const { return shared + local * groups; }
  // The parameter that is a group's k-th.
  Index parameter(Index group, Index k) const {
    return k < shared ? k : shared + (k - shared) * groups + group;
  }

  Index shared = 0, local = 0, groups = 0, points = 0;  // a group's points are consecutive rows
};

class BlockSquares final : public NormalSquares {
 public:
  // `jacobian` writes `blocks.width()` columns, one after another. Differences stand in if it is null.
  BlockSquares(Function& function, Function* jacobian, const Blocks& blocks, const Box& box);

  bool factor(const Point& point, const std::vector<Index>& held, const Vector& shift) override;
  void solve(Vector& b) override;
  bool differenced() const override { return given_ == nullptr; }

  // Whether a solve got as far as its first step. Otherwise there is no uncertainty to find.
  bool has_centre() const { return swept_.size() > 0; }

  // The inverse is that of the shared parameters alone.
  void find_uncertainty(const Point& centre, Uncertainty& uncertainty);
  // After that, writes the inverse over each group's parameters, one group after another.
  void write_inverses(double* out) const;
  // Each group's part of the cost at the centre.
  void write_costs(double* out) const;

 private:
  bool linearise(const Vector& x, const double* roots, const double* residuals, Vector& gradient) override;
  void multiply(const Vector& v, Vector& product) const override;
  void multiply_transposed(const double* v, Vector& product) const override;
  void multiply_transposed(const Matrix& a, const double* v, Vector& product) const;
  void measure_columns(const Point& point) override;

  void take_differences(const Vector& x);
  // Each group's sum of a times b.
  void group_dots(const double* a, const double* b, double* out) const;
  // Sweeps parameter k out of each of the `matrices`, unless it is held or the others explain it.
  void sweep(Matrix& matrices, Index width, Index k, const Vector& shift);
  auto entry(const Matrix& matrices, Index i, Index j) const {
    return matrices.col(i * blocks_.width() + j).array();
  }

  Function* given_;
  Blocks blocks_;
  Matrix jacobian_, next_;
  // These have a row for each group, and a column for each entry of its matrix, so that all go in step.
  Matrix grams_, swept_;
  Matrix schur_;  // one row: minus the inverse of the shared parameters' complement
  std::vector<char> held_;
};

}  // namespace raphson
