#pragma once

#include <span>

#include "regression/glm/family.hpp"

namespace raphson::glm {

// What a search knows of the rows before it evaluates them, wherever they lie.
struct Totals {
  explicit Totals(const Family& family) : family(family) {}

  // From the other fields. The offsets, which may be empty, and their weights are those of the rows, or the
  // `typical_offset` and the `total_weight` of some parts of them. Empty weights are ones.
  void find_start(std::span<const double> offsets, std::span<const double> weights);

  // The log-likelihood with its constants, from the sum of the family's terms. With a scale it is R's, at
  // the mean deviance.
  double loglik(double terms) const;

  const Family& family;
  Index active = 0, events = 0;
  double total_weight = 0, mean = 0;
  double variance = 0;  // of a real y
  double constant = 0;  // the part of the log-likelihood without parameters
  double typical_offset = 0;
  Start start{};  // with the intercept as its eta
  bool starts_at_null = false;
};

}  // namespace raphson::glm
