#pragma once

#include "linalg/covariates.hpp"
#include "survival/rows.hpp"
#include "survival/varying/sums.hpp"

namespace raphson::varying {

// The model, apart from any rows.
struct Settings {
  bool efron = true;
  std::vector<Term> terms;
  Vector times;      // rising; every event time is among them
  RowMatrix values;  // of the functions, with a row for each time
};

// All that the partial likelihood depends on. The active rows come first, by stratum and time.
struct Data {
  void assign(const Settings& settings, const SurvivalRows& rows, Team& team);

  Index size() const { return std::ssize(times); }
  Index active() const { return std::ssize(first); }
  RowBlock block() const { return x.block({0, active()}); }
  Spans spans() const { return {first, stop, bounds}; }
  std::span<const std::int32_t> events_at(Index index) const {
    return {events.data() + event_starts[index], events.data() + event_starts[index + 1]};
  }

  Covariates x;
  std::vector<std::int32_t> order;  // the sample's row behind each of these

  // For each active row. It survives the indices [first, stop), and any event is at `stop`.
  std::vector<std::int32_t> first, stop;
  std::vector<double> weights, offsets;  // these include the log weights, and lack `offset_centre`
  double offset_centre = 0;

  // For each index: a stratum's event time.
  std::vector<double> times;
  RowMatrix functions;
  std::vector<std::int32_t> bounds, event_starts, events;
};

}  // namespace raphson::varying
