// A cluster's gamma frailty, integrated out.
//
// With D events and exposure A, the sum of its rows' cumulative hazards, a cluster adds to the log-likelihood
//
//     log Gamma(1 / theta + D) - log Gamma(1 / theta) + D log theta - (1 / theta + D) log(1 + theta A).
//
// The parameter is phi, with theta = phi^2, so that theta = 0 is an ordinary point.
#pragma once

#include <utility>
#include <vector>

#include "linalg/types.hpp"

namespace raphson::frailty {

// A function of phi.
struct Term {
  double value = 0, slope = 0, curvature = 0;
};

// (1 / theta + D) log(1 + theta A). Its derivatives in A are moments of the frailty, given the data.
struct ExposureTerm : Term {
  ExposureTerm(double phi, double events, double exposure);

  double mean;        // the first derivative in A
  double variance;    // minus the second
  double mean_slope;  // the mean's derivative in phi
};

// The other terms, summed over the clusters.
class EventTerms {
 public:
  EventTerms() = default;
  explicit EventTerms(const Vector& events);

  Term at(double phi) const;

 private:
  std::vector<std::pair<double, double>> counts_;  // each distinct D, and how many clusters have it
};

}  // namespace raphson::frailty
