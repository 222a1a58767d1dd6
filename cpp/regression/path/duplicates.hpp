// Columns that are equal once standardised, up to their sign, as rare variants and codes often are. The lasso
// needs only one of them, and would otherwise carry them all through every iteration.
#pragma once

#include <vector>

#include "regression/path/columns.hpp"

namespace raphson::path {

// Sets of duplicates among some `columns`, on the rows that have weight.
std::vector<std::vector<std::int32_t>> find_duplicates(const Standardised& x, Positions columns,
                                                       const Sample& sample);

}  // namespace raphson::path
