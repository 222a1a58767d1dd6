#pragma once

#include <vector>

#include "linalg/covariates.hpp"
#include "regression/glm/totals.hpp"
#include "regression/sample.hpp"

namespace raphson::glm {

// A model's copy of its rows. With a further column "trials", y counts the successes among them.
struct Data : Totals {
  // The total weight of some rows with one count.
  struct Tally {
    double count, weight;
  };

  using Totals::Totals;

  void assign(const Sample& sample, Team& team);

  Buffer<std::int32_t> order;  // the sample's row behind each row here; those without weight come last
  Covariates x;
  Buffer<double> y, weights, offset;  // of the active rows; the last two may be empty
  std::vector<Tally> tallies;         // of the positive counts
  double centre = 0;                  // taken from a real y

 private:
  void copy(const Sample& sample);
  void tally();
  void find_constant(const Sample& sample);
  void find_moments();

  std::vector<double> by_count_;
};

}  // namespace raphson::glm
