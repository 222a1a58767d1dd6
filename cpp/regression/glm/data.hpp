#pragma once

#include <vector>

#include "linalg/covariates.hpp"
#include "regression/glm/family.hpp"
#include "regression/sample.hpp"

namespace raphson::glm {

// A model's copy of its rows. With a further column "trials", y counts the successes among them.
struct Data {
  // The total weight of some rows with one count.
  struct Tally {
    double count, weight;
  };

  explicit Data(const Family& family) : family(family) {}

  void assign(const Sample& sample, Team& team);

  // The log-likelihood with its constants, from the sum of the family's terms. With a scale it is R's, at
  // the mean deviance.
  double loglik(double terms) const;

  const Family& family;
  Buffer<std::int32_t> order;  // the sample's row behind each row here; those without weight come last
  Index active = 0, events = 0;
  Covariates x;
  Buffer<double> y, weights, offset;  // of the active rows; the last two may be empty
  std::vector<Tally> tallies;         // of the positive counts
  double total_weight = 0, mean = 0;
  double constant = 0;  // the part of the log-likelihood without parameters
  double centre = 0;    // taken from a real y
  Start start{};        // with the intercept as its eta
  bool starts_at_null = false;

 private:
  void copy(const Sample& sample);
  void tally();
  void find_constant(const Sample& sample);
  void find_start();
  double typical_offset();

  std::vector<double> by_count_;
};

}  // namespace raphson::glm
