// Sums between the clusters and the risk sets.
//
// Let R(k, g) be the risk of cluster g's rows at event time k, before their frailty u. With d events there,
// the set's total is S = R u, Breslow's hazard is d / S, and the clusters' exposures are A = R' (d / S). A
// change in the frailties changes the exposures by -P du, where P = R' diag(d / S^2) R. P is never formed.
#pragma once

#include "survival/cox/data.hpp"
#include "survival/weighted_scan.hpp"

namespace raphson::frailty {

class RiskSums {
 public:
  // `cluster` has a code for each row.
  RiskSums(const cox::Data& data, std::span<const std::int32_t> cluster, Index clusters);

  // Sets the linear predictor of each step.
  void set_predictors(const double* eta) { scan_.weigh(eta); }

  // Sets u and finds A. Returns the sum of d log S, up to a constant.
  double set_frailties(const Vector& frailties, Vector& exposures);

  // out = P z. T is a double, or a Pack for several vectors at once.
  template <class T>
  void multiply(const T* z, T* out, Buffer<T>& work) const {
    scan_.sum_risk_sets([&](Index step) { return of_cluster(z, step, kLookAhead); }, work);
    sum_by_cluster([in = work.data(), factors = variances_.data()](Index k) { return factors[k] * in[k]; },
                   out);
  }

  // The derivatives of A, at fixed u, in a Pack of coefficients from `first` on.
  void exposure_slopes(const Vector& frailties, Index first, Pack* out, Buffer<Pack>& work) const;

  // Minus the derivatives in u of the log of a cumulative hazard. Each lane sums the event times from
  // `first` to `last`, as EventTimes numbers them in `indices`.
  void hazard_slopes(const std::int32_t* indices, Pack first, Pack last, Pack* out) const;

  Index cluster(Index step) const { return step_clusters_[kLookAhead + step]; }

 private:
  static constexpr Index kLookAhead = 24;

  // Clusters come in no order, and a Pack for each may not fit in the cache. So a later one is fetched too.
  template <class T>
  T& of_cluster(T* values, Index step, Index ahead) const {
    if constexpr (sizeof(T) > sizeof(double)) __builtin_prefetch(values + cluster(step + ahead));
    return values[cluster(step)];
  }

  // out = R' value
  template <class Value, class T>
  void sum_by_cluster(const Value& value, T* out) const {
    std::fill_n(out, clusters_, T(0.0));
    scan_.sum_event_times(value, [&](Index step, T part) { of_cluster(out, step, -kLookAhead) += part; });
  }

  const cox::Data& data_;
  Index clusters_;
  std::vector<std::int32_t> step_clusters_;  // with a margin of kLookAhead at each end
  WeightedScan scan_;
  // For each event time:
  Eigen::ArrayXd events_;               // d
  Buffer<double> hazards_, variances_;  // d / S, and d / S^2
};

}  // namespace raphson::frailty
