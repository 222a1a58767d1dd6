// Linear predictors that change with time: x'beta, plus theta x g(t) for each varying term.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/rows.hpp"

namespace raphson::varying {

// A column of X times a function of time.
struct Term {
  Index column, function;
};

// Row i's predictor at the time of index j is fixed[i] + loads.row(i) . course.row(j) + common[j].
struct Predictors {
  // `functions` has a row for each index. The parameters are beta and then theta. `offsets` may be empty.
  Predictors(const RowBlock& x, std::span<const double> offsets, const RowMatrix& functions,
             std::span<const Term> terms, const Vector& parameters);

  bool is_finite() const {
    return fixed.allFinite() && loads.allFinite() && course.allFinite() && arc.allFinite();
  }
  // Less `common`.
  double at(Index row, Index index) const { return fixed[row] + loads.row(row).dot(course.row(index)); }

  // The values of `at` for some rows, in a box that holds just their loads. Its `common` is part of `at`
  // here.
  Predictors narrowed(std::span<const std::int32_t> rows) const;

  Vector fixed, common;
  RowMatrix loads, course;  // no load is larger than 1
  Vector arc;               // between two indices, no row's `at` moves by more than this rises

 private:
  // Makes this box of the loads the unit one. Its middle goes into `common`.
  void rescale(const Vector& middle, const Vector& radius);
};

// The rows, in classes by how far their predictors move against a typical row's. The furthest row of a sum
// sets how far one interpolant reaches, so a long tail is summed apart from the bulk.
std::vector<std::vector<std::int32_t>> classes(const Predictors& predictors);

}  // namespace raphson::varying
