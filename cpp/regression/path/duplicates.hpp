// Columns that are equal once standardised, up to their sign, as rare variants and codes often are. One of
// them can stand for the rest, which the solver would otherwise carry through every iteration.
#pragma once

#include <vector>

#include "regression/path/columns.hpp"

namespace raphson::path {

struct Duplicate {
  std::int32_t col;
  bool negated;  // relative to others of its set
};

// Sets of duplicates among some `columns`, on the rows that have weight.
std::vector<std::vector<Duplicate>> find_duplicates(const Standardised& x, Positions columns,
                                                    const Sample& sample);

}  // namespace raphson::path
