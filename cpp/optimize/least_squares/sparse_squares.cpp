#include "optimize/least_squares/sparse_squares.hpp"

#include <algorithm>
#include <utility>

namespace raphson {

SparseSquares::SparseSquares(Function& function, SparseFunction* jacobian, SparseRows pattern, const Box& box,
                             Index rows)
    : NormalSquares(function, box, rows), given_(jacobian), differences_(std::move(pattern)) {}

bool SparseSquares::linearise(const Vector& x, const double* roots, const double* residuals,
                              Vector& gradient) {
  if (given_ != nullptr) {
    given_->call(x.data(), next_);
  } else {
    take_visible_differences([&] {
      differences_.jacobian(function_, box_, x, values_, how_, next_);
      for (Index i = 0; i < rows(); ++i) {
        for (int k = next_.starts[i]; k < next_.starts[i + 1]; ++k)
          note_slope(i, next_.columns[k], next_.values[k]);
      }
    });
  }
  for (Index i = 0; i < rows(); ++i) {
    for (int k = next_.starts[i]; k < next_.starts[i + 1]; ++k) next_.values[k] *= roots[i];
  }
  next_.multiply_transposed(residuals, gradient);
  if (!std::isfinite(gradient.sum())) return false;
  std::swap(jacobian_, next_);
  return true;
}

void SparseSquares::measure_columns(const Point& /*point*/) {
  normal_ = &gram_.compute(jacobian_);
  for (Index j = 0; j < norms_.size(); ++j)
    norms_[j] = std::sqrt(normal_->values[normal_->starts[j + 1] - 1]);
}

// Columns that the others explain, as in a map that may be moved as a whole, are held still as well.
bool SparseSquares::factor(const Point& /*point*/, const std::vector<Index>& held, const Vector& shift) {
  const Vector least = shift.size() > 0 ? Vector::Constant(norms_.size(), kPivot) : least_pivots();
  std::vector<Index> still = held;
  std::vector<bool> is_still(norms_.size());
  for (const Index j : held) is_still[j] = true;
  dropped_.clear();
  Vector ridge = shift;
  while (true) {
    const bool whole = cholesky_.factor(*normal_, 0, ridge, still);
    const std::size_t before = dropped_.size();
    for (Index j = 0; j < least.size(); ++j) {
      const bool empty = norms_[j] == 0 && shift.size() == 0;
      if (is_still[j] || (!empty && cholesky_.pivots()[j] > least[j])) continue;
      is_still[j] = true;
      still.push_back(j);
      dropped_.push_back(j);
    }
    if (dropped_.size() == before) return whole && before == 0;
    // Or each pivot of exactly zero would need a round of its own.
    if (ridge.size() == 0) ridge = 4 * kEpsilon * norms_.cwiseAbs2();
  }
}

// A column is blurred by the errors in all those that it shares a row with.
Vector SparseSquares::least_pivots() const {
  Vector least = Vector::Constant(norms_.size(), kPivot);
  if (!differenced()) return least;
  Vector own(least.size());
  for (Index j = 0; j < least.size(); ++j) own[j] = tolerance(j) * tolerance(j);
  for (Index j = 0; j < least.size(); ++j) {
    for (int k = normal_->starts[j]; k < normal_->starts[j + 1]; ++k) {
      const Index i = normal_->columns[k];
      least[i] = std::max(least[i], own[j]);
      least[j] = std::max(least[j], own[i]);
    }
  }
  return least;
}

Vector SparseSquares::inverse_diagonal(const Point& centre) {
  std::vector<Index> fixed;
  list_fixed(box_, fixed);
  factor(centre, fixed, {});
  return cholesky_.inverse_diagonal();
}

}  // namespace raphson
