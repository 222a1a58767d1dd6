#pragma once

#include "survival/parametric/flexible/structure.hpp"

namespace raphson::flexible {

// New rows, each at some values of y.
struct Grid {
  Index rows = 0, times = 0;
  const double* y = nullptr;           // (rows, times)
  const double* eta = nullptr;         // without the model's own parameters
  const double* covariates = nullptr;  // (rows, covariates), centred
  const std::int32_t* strata = nullptr;
};

// Writes the log survival, or the log of the hazard's size, at each cell; then its derivative in each of the
// `own` parameters, if `slopes` is not null. `signs` is null, or gets numbers with the hazards' signs.
void tabulate(const Structure& structure, Function function, const Grid& grid, const double* own,
              double* values, double* slopes, double* signs, Team& team);

}  // namespace raphson::flexible
