// Sums between the clusters and the risk sets, each in one sweep.
//
// Let R(k, g) be the risk of cluster g's rows at event time k, before their frailty u. With d events there,
// the set's total is S = R u, Breslow's hazard is d / S, and the clusters' exposures are A = R' (d / S). A
// change in the frailties changes the exposures by -P du, where P = R' diag(d / S^2) R. P is never formed.
#pragma once

#include <ranges>
#include <vector>

#include "survival/cox/data.hpp"

namespace raphson::frailty {

class RiskSums {
 public:
  // `cluster` has a code for each row.
  RiskSums(const cox::Data& data, std::span<const std::int32_t> cluster, Index clusters);

  // Sets the linear predictor of each step.
  void set_predictors(const double* eta);

  // Sets u and finds A. Returns the sum of d log S, up to a constant.
  double set_frailties(const Vector& frailties, Vector& exposures);

  // out = P z. T is a double, or a Pack for several vectors at once.
  template <class T>
  void multiply(const T* z, T* out, Buffer<T>& work) const {
    sum_sets(work, [&](Index link) {
      prefetch(z, std::min(link + kLookAhead, std::ssize(links_) - 1));
      return z[links_[link].cluster];
    });
    sum_times(out, [&](Index link) { return work[link]; }, [](Index /*link*/, T sum) { return sum; });
  }

  // The derivatives of A, at fixed u, in a Pack of coefficients from `first` on.
  void exposure_slopes(const Vector& frailties, Index first, Pack* out, Buffer<Pack>& work) const;

  // Minus the derivatives in u of the log of a cumulative hazard. Each lane sums the event times whose
  // `places` are from `first` to `last`.
  void hazard_slopes(const std::int32_t* places, Pack first, Pack last, Pack* out) const;

  Index cluster(Index step) const { return step_clusters_[step]; }

 private:
  // A row joins the running sums, or with a negative risk leaves them.
  struct Link {
    std::int32_t step, cluster;
    double risk;
  };

  // Links whose risks are relative to exp(scale). The sums that reach them are multiplied by `carried`.
  struct Segment {
    Index begin, end;
    double scale, carried;
  };

  // Clusters come in no order, and a Pack for each may not fit in the cache.
  static constexpr Index kLookAhead = 24;
  template <class T>
  void prefetch(const T* values, Index link) const {
    if constexpr (sizeof(T) > sizeof(double)) __builtin_prefetch(values + links_[link].cluster);
  }

  // work = (d / S^2) times the sum, over each link's risk set, of risk times value(link).
  template <class T, class Value>
  void sum_sets(Buffer<T>& work, const Value& value) const {
    work.reset(std::ssize(links_));
    T sum = 0.0;
    for (const auto& [begin, end, scale, carried] : segments_) {
      sum = carried > 0 ? carried * sum : T(0.0);
      for (Index link = begin; link < end; ++link) {
        sum += links_[link].risk * value(link);
        work[link] = variances_[link] * sum;
      }
    }
  }

  // Sums term(link) over each row's event times. A cluster gets its rows' risks times finish(link, sum).
  template <class T, class Summand, class Finish>
  void sum_times(T* out, const Summand& term, const Finish& finish) const {
    std::fill_n(out, clusters_, T(0.0));
    T sum = 0.0;
    for (const auto& [begin, end, scale, carried] : segments_ | std::views::reverse) {
      for (Index link = end - 1; link >= begin; --link) {
        prefetch(out, std::max<Index>(link - kLookAhead, 0));
        sum += term(link);
        out[links_[link].cluster] += links_[link].risk * finish(link, sum);
      }
      sum = carried > 0 ? carried * sum : T(0.0);
    }
  }

  const cox::Data& data_;
  Index clusters_;
  std::vector<std::int32_t> step_clusters_;
  std::vector<Link> links_;
  std::vector<Segment> segments_;
  // For each link. All but the last are zero unless it completes the risk set of an event time.
  std::vector<double> events_;                       // d
  Eigen::ArrayXd hazards_, variances_, cumulative_;  // d / S, d / S^2, and the sum of the first
};

}  // namespace raphson::frailty
