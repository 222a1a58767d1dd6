#pragma once

#include "optimize/least_squares/grouped_differences.hpp"
#include "optimize/least_squares/sum_of_squares.hpp"

namespace raphson {

// A sum of squares whose Jacobian is mostly zeros, solved by its normal equations. A subclass stores the
// Jacobian and factorises.
class NormalSquares : public SumOfSquares {
 public:
  void probe(Point& point, Order order) override;
  void complete(Point& point, Order order) override;

  void step(const Point& point, Vector& step) override;
  double curvature(const Point& point, const Vector& step) override;
  bool project_change(const Point& point, const Vector& x, Vector& projection) override;
  Index null_count() const override { return std::ssize(dropped_); }
  void null_direction(Index k, Vector& direction) override;
  void find_unidentified(std::vector<Index>& unidentified) override;
  Index rows() const override { return values_.size(); }

  // The function's values at the centre.
  const Vector& values() const { return centre_values_; }

 protected:
  static constexpr double kPivot = 1e-13;  // a smaller one, relative to its diagonal, is mostly rounding

  NormalSquares(Function& function, const Box& box, Index rows);

  // Finds A at `x`, which is the Jacobian with its rows scaled by `roots`, and the gradient A' `residuals`.
  // It replaces the last A only if that gradient is finite, and returns whether it is.
  virtual bool linearise(const Vector& x, const double* roots, const double* residuals, Vector& gradient) = 0;
  virtual void multiply(const Vector& v, Vector& product) const = 0;
  virtual void multiply_transposed(const double* v, Vector& product) const = 0;

  // A step that rounding hides spoils its column, so those are tried again with longer steps. `differences`
  // takes them, and gives each slope to `note_slope`.
  template <class Differences>
  void take_visible_differences(const Differences& differences) {
    for (int round = 0; round < 4; ++round) {
      visible_.assign(norms_.size(), 0);
      differences();
      if (!lengthen_hidden()) break;
    }
  }
  void note_slope(Index i, Index j, double slope) {
    if (visible_[j] == 0 && std::abs(slope) * how_.lengths[j] > 1e-4 * std::abs(values_[i])) visible_[j] = 1;
  }

  Function& function_;
  Vector values_;  // at the last point that was probed
  const Box& box_;
  std::vector<Index> dropped_;  // by the last factorisation

 private:
  void compensate(Vector& direction);
  double find_precision(const Vector& x) override;
  RowSums weigh_values(double caution);
  bool lengthen_hidden();

  std::vector<int> visible_;
  Vector centre_values_, centre_roots_, work_;
  Buffer<double> residuals_, roots_;
};

}  // namespace raphson
