#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "linalg/buffer.hpp"
#include "parallel/team.hpp"
#include "survival/rows.hpp"

namespace raphson::parametric {

// What a model is a model of: the logarithm of a positive time, that time itself, or a time of either sign.
enum class Axis : std::uint8_t { logarithmic, positive, real };

struct Columns : SurvivalRows {
  // A lower end at or below this is none, and so is an entry.
  double origin() const { return axis == Axis::real ? std::numeric_limits<double>::lowest() : 0; }

  std::span<const double> upper;  // with it, an event lies in (time, upper]
  Axis axis = Axis::logarithmic;
};

enum class Censoring : std::uint8_t { exact, right, left, interval };

// Consecutive rows that one formula serves.
struct Run {
  Range rows;
  Index stratum = 0;
  Censoring censoring = Censoring::exact;
  bool truncated = false;
};

// The outcome of a parametric model, sorted into runs. Off the logarithmic axis, read `log` as the identity.
class Responses {
 public:
  void assign(const Columns& columns, Team& team);

  // The caller's row behind each row here. Those that say nothing, such as a zero weight, follow the active.
  std::span<const std::int32_t> order() const { return {order_.begin(), order_.end()}; }
  Index active() const { return runs_.empty() ? 0 : runs_.back().rows.end; }
  const std::vector<Run>& runs() const { return runs_; }
  Index strata() const { return strata_; }
  // Active rows with the given censoring.
  Index count(Censoring censoring) const;
  Index events() const { return active() - count(Censoring::right); }

  // log(time) - offset - centre(), at the upper end for a left- or interval-censored row.
  const Buffer<double>& log_time() const { return log_time_; }
  // log(upper / lower), for interval-censored rows.
  const Buffer<double>& log_width() const { return log_width_; }
  // log(entry) - offset - centre(), for truncated rows.
  const Buffer<double>& log_entry() const { return log_entry_; }
  // Empty if there are none.
  const Buffer<double>& weights() const { return weights_; }

  // Zero on the positive axis.
  double centre() const { return centre_; }
  double total_weight() const { return total_weight_; }
  // What turns the log-likelihood of the log times into that of the times: -sum of w log t over exact rows.
  double log_jacobian() const { return log_jacobian_; }

 private:
  void sort(const Columns& columns, Team& team);
  double transform(const Columns& columns, const Run& run, Range block);

  Buffer<std::int32_t> order_, keys_;
  std::vector<std::int32_t> places_;
  std::vector<Run> runs_;
  std::vector<double> chunk_sums_;
  Buffer<double> log_time_, log_width_, log_entry_, weights_;
  Index strata_ = 1;
  double centre_ = 0, total_weight_ = 0, log_jacobian_ = 0;
};

// Calls work(run, rows) for the part of each run that lies in `range`.
template <class Work>
void for_each_run(const std::vector<Run>& runs, Range range, const Work& work) {
  auto run = std::ranges::partition_point(runs, [&](const Run& run) { return run.rows.end <= range.begin; });
  for (; run != runs.end() && run->rows.begin < range.end; ++run) {
    work(*run, Range{std::max(range.begin, run->rows.begin), std::min(range.end, run->rows.end)});
  }
}

}  // namespace raphson::parametric
