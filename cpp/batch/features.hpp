// The columns that a screen tests.
#pragma once

#include <exception>

#include "regression/sample.hpp"

namespace raphson::batch {

// What becomes of a feature's missing value: an error, a row left out of its fit, or its weighted mean.
enum class Missing : std::uint8_t { raise, drop, mean };

// A feature with an infinite value, a missing one that is not allowed, or units that would overflow.
struct UnusableFeature : std::exception {
  explicit UnusableFeature(Index column) : column(column) {}

  Index column;
};

// Of a feature's rows of positive weight.
struct Presence {
  double mean;  // weighted, of those that are not missing; NaN if all are
  std::int32_t missing;
};

struct Features {
  Table columns(Range range) const;
  // Writes a feature's value in each of the sample's rows.
  void copy(Index feature, const Sample& sample, double* out) const;
  // The same, with its missing values dealt with. Returns whether none is left. Throws UnusableFeature.
  bool read(Index feature, const Sample& sample, double* out) const;

  Table table;
  Positions rows;  // where each row of the sample is in the table; empty if they are the same
  Missing missing = Missing::raise;
};

// `values` has one for each of the sample's rows.
Presence find_presence(const double* values, const Sample& sample);

// A view of doubles, by columns. With a `col_stride` of zero all the columns are the same.
inline Table view_columns(const double* cells, Index rows, Index cols, Index col_stride) {
  constexpr Index kCell = sizeof(double);
  return {
      reinterpret_cast<const std::byte*>(cells), Table::Type::float64, rows, cols, kCell, col_stride * kCell};
}

}  // namespace raphson::batch
