#include "linalg/sparse.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "parallel/interrupt.hpp"

namespace raphson {

// Eigen's sparse factorisation has no hook for Ctrl-C, but it lets its traits name the type of a pivot, and
// multiplies two of those once in each row. So that product polls.
struct PolledPivot {
  // NOLINTBEGIN(*-explicit-*): it stands in for a double
  PolledPivot(double value) : value(value) {}
  operator double() const { return value; }
  // NOLINTEND(*-explicit-*)
  void operator-=(double change) { value -= change; }
  double operator*(PolledPivot other) const {
    poll_interrupt(1 << 17);
    return value * other.value;
  }

  double value;
};

// Eigen's usual order, under a name that selects the traits below.
struct PolledOrdering : Eigen::AMDOrdering<int> {};
using PolledLdlt = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Upper, PolledOrdering>;

}  // namespace raphson

template <>
struct Eigen::internal::traits<raphson::PolledLdlt> : traits<SimplicialLDLT<SparseMatrix<double>, Upper>> {
  using DiagonalScalar = raphson::PolledPivot;
};

namespace raphson {

void SparseRows::multiply(const Vector& v, Vector& product) const {
  product.setZero(rows());
  for (Index i = 0; i < rows(); ++i) {
    for (int k = starts[i]; k < starts[i + 1]; ++k) product[i] += values[k] * v[columns[k]];
  }
}

void SparseRows::multiply_transposed(const double* v, Vector& product) const {
  product.setZero(cols);
  for (Index i = 0; i < rows(); ++i) {
    for (int k = starts[i]; k < starts[i + 1]; ++k) product[columns[k]] += values[k] * v[i];
  }
}

void ColumnIndex::build(const SparseRows& matrix) {
  starts.assign(matrix.cols + 1, 0);
  for (const int j : matrix.columns) ++starts[j + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> next = starts;
  rows.resize(matrix.columns.size());
  entries.resize(matrix.columns.size());
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int k = matrix.starts[i]; k < matrix.starts[i + 1]; ++k) {
      const int position = next[matrix.columns[k]]++;
      rows[position] = i;
      entries[position] = k;
    }
  }
}

void SparseGram::find_pattern(const SparseRows& matrix) {
  constexpr int kLongestRow = 20'000;
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (matrix.starts[i + 1] - matrix.starts[i] > kLongestRow) {
      throw std::length_error(
          "row " + std::to_string(i) +
          " of the sparse Jacobian has over 20000 entries, which makes the problem dense");
    }
  }
  pattern_.starts = matrix.starts;
  pattern_.columns = matrix.columns;
  index_.build(matrix);
  product_.cols = matrix.cols;
  product_.starts.assign(1, 0);
  std::vector<int>& found = product_.columns;
  found.clear();
  std::vector<int> seen_in(matrix.cols, -1);
  for (int j = 0; j < matrix.cols; ++j) {
    for (int position = index_.starts[j]; position < index_.starts[j + 1]; ++position) {
      const int i = index_.rows[position];
      for (int k = matrix.starts[i]; k < matrix.starts[i + 1]; ++k) {
        const int other = matrix.columns[k];
        if (other < j && std::exchange(seen_in[other], j) != j) found.push_back(other);
      }
    }
    poll_interrupt((std::ssize(found) - product_.starts.back()) * (index_.starts[j + 1] - index_.starts[j]));
    std::sort(found.begin() + product_.starts.back(), found.end());
    found.push_back(j);
    if (found.size() > 500'000'000) throw std::length_error("the sparse Jacobian makes the problem dense");
    product_.starts.push_back(static_cast<int>(found.size()));
  }
  product_.values.resize(found.size());
}

const SparseRows& SparseGram::compute(const SparseRows& matrix) {
  if (!matrix.same_pattern(pattern_)) find_pattern(matrix);
  sums_.assign(matrix.cols, 0);
  // From the last row up, so that what spills above the diagonal lands in sums that are finished with.
  for (Index j = matrix.cols - 1; j >= 0; --j) {
    poll_interrupt(Index{product_.starts[j + 1] - product_.starts[j]} *
                   (index_.starts[j + 1] - index_.starts[j]));
    for (int position = index_.starts[j]; position < index_.starts[j + 1]; ++position) {
      const int i = index_.rows[position];
      const double value = matrix.values[index_.entries[position]];
      for (int k = matrix.starts[i]; k < matrix.starts[i + 1]; ++k) {
        sums_[matrix.columns[k]] += value * matrix.values[k];
      }
    }
    for (int k = product_.starts[j]; k < product_.starts[j + 1]; ++k) {
      product_.values[k] = std::exchange(sums_[product_.columns[k]], 0);
    }
  }
  return product_;
}

struct SparseCholesky::Factors {
  Eigen::SparseMatrix<double> upper;  // by columns, which is the lower triangle by rows
  PolledLdlt ldlt;
};

SparseCholesky::SparseCholesky() : factors_(std::make_unique<Factors>()) {}
SparseCholesky::~SparseCholesky() = default;

bool SparseCholesky::factor(const SparseRows& lower, double tolerance, const Vector& shift,
                            const std::vector<Index>& held) {
  const Index n = lower.cols;
  auto& [upper, ldlt] = *factors_;
  const bool analysed = lower.same_pattern(pattern_);
  if (!analysed) {
    pattern_.starts = lower.starts;
    pattern_.columns = lower.columns;
    upper.resize(n, n);
    upper.resizeNonZeros(std::ssize(lower.columns));
    std::ranges::copy(lower.starts, upper.outerIndexPtr());
    std::ranges::copy(lower.columns, upper.innerIndexPtr());
  }
  held_.assign(n, 0);
  for (const Index j : held) held_[j] = 1;
  double* values = upper.valuePtr();
  const auto diagonal = [&](Index j) -> double& { return values[lower.starts[j + 1] - 1]; };
  for (Index j = 0; j < n; ++j) {
    for (int k = lower.starts[j]; k < lower.starts[j + 1]; ++k) {
      values[k] = (held_[j] | held_[lower.columns[k]]) != 0 ? 0 : lower.values[k];
    }
    diagonal(j) += held_[j] != 0 ? 1 : shift.size() > 0 ? shift[j] : 0;
  }
  if (!analysed) ldlt.analyzePattern(upper);
  ldlt.factorize(upper);
  pivots_.resize(n);
  const Vector ordered = ldlt.vectorD();
  const auto& columns = ldlt.permutationPinv().indices();
  bool ended = false;
  for (Index k = 0; k < n; ++k) {
    pivots_[columns[k]] = ended             ? kInfinity
                          : ordered[k] == 0 ? 0
                                            : ordered[k] / std::abs(diagonal(columns[k]));
    ended = ended || ordered[k] == 0;
  }
  return (pivots_.array() > tolerance).all();
}

// Takahashi's recurrence, Z = inverse(D L) + (I - L') Z, which needs Z only where L has entries.
Vector SparseCholesky::inverse_diagonal() const {
  const auto& ldlt = factors_->ldlt;
  const auto& lower = ldlt.matrixL().nestedExpression();
  const int *starts = lower.outerIndexPtr(), *rows = lower.innerIndexPtr();
  const double* values = lower.valuePtr();
  Vector diagonal = ldlt.vectorD().cwiseInverse(), inverse = Vector::Zero(lower.nonZeros());
  std::vector<int> position(lower.cols(), -1);  // of each row in the present column
  for (Index j = lower.cols() - 1; j >= 0; --j) {
    const int begin = starts[j], end = starts[j + 1];
    poll_interrupt(Index{end - begin} * (end - begin));
    for (int a = begin; a < end; ++a) position[rows[a]] = a;
    for (int a = begin; a < end; ++a) {
      const int i = rows[a];
      double sum = values[a] * diagonal[i];
      for (int k = starts[i]; k < starts[i + 1]; ++k) {
        const int b = position[rows[k]];
        if (b < 0) continue;
        sum += values[b] * inverse[k];
        inverse[b] -= values[a] * inverse[k];
      }
      inverse[a] -= sum;
    }
    for (int a = begin; a < end; ++a) {
      diagonal[j] -= values[a] * inverse[a];
      position[rows[a]] = -1;
    }
  }
  Vector result(diagonal.size());
  for (Index j = 0; j < result.size(); ++j) {
    result[j] = held_[j] != 0 ? 0 : diagonal[ldlt.permutationP().indices()[j]];
  }
  return result;
}

void SparseCholesky::solve(Vector& b) const {
  poll_interrupt(factors_->ldlt.matrixL().nestedExpression().nonZeros());
  for (Index j = 0; j < b.size(); ++j) b[j] = held_[j] != 0 ? 0 : b[j];
  b = factors_->ldlt.solve(b).eval();
}

}  // namespace raphson
