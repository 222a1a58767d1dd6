// Points from which to look for a maximum, in the model's own parameters.
#pragma once

#include <optional>

#include "survival/parametric/flexible/data.hpp"
#include "survival/parametric/search.hpp"

namespace raphson::flexible {

class Starts {
 public:
  // The fit of the law's parent family, if it has one that converges, with few cured.
  std::optional<Vector> from_parent(const View& model, const Vector& ridge, Team& team);

  // No slopes, and a distribution like that of the events' own times. Most censored rows are taken as cured.
  static Vector from_events(const View& model);

  // The same for a model without cure, which must leave no censored row far out in its tail.
  static Vector from_all_rows(const View& model);

 private:
  parametric::Search search_;
};

}  // namespace raphson::flexible
