// The Cox partial likelihood from sums by event time, which add over any division of the rows.
//
// A row is z = (1, x), with risk r = w exp(eta). At a time with d events of mean weight w, let A be the sum
// of r z over the survivors, and E that over the events. Term k has the sums S = A + f E, with f as in
// tie.hpp, and the total risk s, which is the first of them. With H the hazard that falls on a row,
//
//     log-likelihood = sum over events of w eta - sum over terms of w log s
//     score          = sum over events of w z - sum over rows of r H z
//     information    = sum over rows of r H z z' - sum over terms of w S S' / s^2
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "linalg/gram.hpp"
#include "linalg/table.hpp"

namespace raphson::cox {

using Cells = Eigen::Map<RowMatrix>;
using ConstCells = Eigen::Map<const RowMatrix>;

// Row i survives the times first[i] <= k < stop[i], and any event of its own is at stop[i].
struct Spans {
  Index times() const { return bounds.back(); }

  std::span<const std::int32_t> first, stop;
  std::span<const bool> event;
  std::span<const std::int32_t> bounds;  // each stratum's first time, and then the number of times
};

// Row places[i] of z becomes 1, and then row i of x less the centre of its stratum.
void place_rows(const Table& x, const ConstCells& centres, std::span<const std::int32_t> strata,
                std::span<const std::int32_t> places, Cells z);

// Some rows at given coefficients.
struct RiskRows {
  double weight(Index i) const { return weights.empty() ? 1 : weights[i]; }

  ConstCells z;
  std::span<const double> weights, offsets;  // either may be empty
  std::span<const double> coef;
};

void write_risks(const RiskRows& rows, double* out);

// Writes A and E at each time. Nothing is subtracted, here or in `sum_over_spans`.
void sum_by_time(const Spans& spans, const RiskRows& rows, Cells survivors, Cells events);

// For each row, the sum of `values` at the times that it survives, and of `own` at its event.
void sum_over_spans(const Spans& spans, const ConstCells& values, const ConstCells& own, Cells out);

// Sums over a time's terms.
enum Term : std::uint8_t {
  kHazard,     // w / s
  kOwnHazard,  // w f / s, which falls on the events
  kRate,       // w / s^2
  kOwnRate,    // w f / s^2
  kOwnSquare,  // w f^2 / s^2
  kTerms
};

struct TermTotals {
  double logs;      // the sum of w log s
  Matrix products;  // the sum of w S S' / s^2
};

// `terms` gets a row for each Term, and a column for each time. `weights` are the events' totals.
TermTotals sum_terms(const ConstCells& survivors, const ConstCells& events, const double* counts,
                     const double* weights, bool efron, Cells terms);

// The sum of r H z z', given the hazards at each time on survivors and on events.
Matrix sum_exposed(const Spans& spans, const RiskRows& rows, const double* hazards, const double* own);

// The sum of weights[i] z_i z_i'.
Matrix weighted_products(const ConstCells& z, const double* weights);

// Rows in order of the last time at which they are at risk need no table. Each time has an event among them.
// It is a workspace, which reads the rows until it takes others.
class OrderedSweep {
 public:
  // Finds the hazards. Other rows, whose sum of r z is the `carry`, survive all the times.
  void take(const Spans& spans, const RiskRows& rows, const double* carry, bool efron);

  // The terms of these names, at each time.
  std::span<const double> hazards() const { return {hazards_.begin(), hazards_.end()}; }
  std::span<const double> rates() const { return {rates_.begin(), rates_.end()}; }

  // `sum_terms` of the rows.
  TermTotals totals();
  // `sum_exposed` of them.
  Matrix exposed();
  // Adds the sum of w S / s^2 at each time k to row groups[k] of `steps`.
  void add_steps(const std::int64_t* groups, Cells steps);

 private:
  // A time with several terms.
  struct Tied {
    Index time;
    double kept, spread;  // the mean of f for weights w / s^2, and the sum of its squared deviations
    double logs;
  };

  ConstCells z() const { return {z_, risks_.size(), cols_}; }
  Spans at_risk() const { return {spans_.first, {ends_.begin(), ends_.end()}, spans_.event, spans_.bounds}; }
  void sum_risks(const RiskRows& rows);
  template <class Work, class OnTie>
  void for_each_sum(const Work& work, const OnTie& on_tie);

  Spans spans_;
  const double *z_ = nullptr, *carry_ = nullptr;
  Index cols_ = 0;
  Buffer<std::int32_t> ends_;  // after each row's last time
  Buffer<double> risks_, exposures_;
  Buffer<double> totals_, event_risks_, counts_, weights_, hazards_, own_hazards_, rates_;  // by time
  std::vector<Tied> ties_;
};

}  // namespace raphson::cox
