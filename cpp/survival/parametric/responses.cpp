#include "survival/parametric/responses.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "linalg/rows.hpp"

namespace raphson::parametric {
namespace {

constexpr std::int32_t kKeysPerStratum = 8;  // four kinds of censoring, with or without truncation

Censoring censoring_of(const Columns& columns, Index row) {
  const bool event = columns.event[row];
  if (columns.upper.empty()) return static_cast<Censoring>(!event);  // no branch: it would be mispredicted
  const double lower = columns.time[row], upper = columns.upper[row];
  if (!event || upper == kInfinity) return Censoring::right;
  if (lower == upper) return Censoring::exact;
  return lower > columns.origin() ? Censoring::interval : Censoring::left;
}

// Stores log(times[order[i]]) for i < count in `out`, a whole number of Packs.
void gather_logs(std::span<const double> times, const std::int32_t* order, Index count, Axis axis,
                 double* out) {
  for (Index i = 0; i < count; ++i) out[i] = times[order[i]];
  if (axis != Axis::logarithmic) return;
  std::fill(out + count, out + padded(count), 1.0);
  for (Index i = 0; i < count; i += Pack::kSize) log(Pack::load(out + i)).store(out + i);
}

}  // namespace

void Responses::assign(const Columns& columns, Team& team) {
  strata_ = columns.strata;
  sort(columns, team);
  const Index n = active();
  log_time_.reset(n);
  log_width_.assign(columns.upper.empty() ? 0 : n, 1.0);
  log_entry_.assign(columns.entry.empty() ? 0 : n, 0.0);
  weights_.reset(columns.weights.empty() ? 0 : n);
  total_weight_ = log_jacobian_ = centre_ = 0;
  if (n == 0) return;

  // Any row's value will do: the centre only keeps the unit of time out of the tolerances.
  const Index first = order_[0];
  const bool by_upper = runs_[0].censoring >= Censoring::left;
  const double time = by_upper ? columns.upper[first] : columns.time[first];
  centre_ = columns.axis == Axis::logarithmic ? std::log(time) : columns.axis == Axis::real ? time : 0;
  if (!columns.offset.empty()) centre_ -= columns.offset[first];

  const Chunks chunks(n, 8192);
  chunk_sums_.resize(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    double sum = 0;
    for_each_run(runs_, chunks[chunk], [&](const Run& run, Range part) {
      for_each_block(part, [&](Range block) { sum += transform(columns, run, block); });
    });
    chunk_sums_[chunk] = sum;
  });
  log_jacobian_ = -std::accumulate(chunk_sums_.begin(), chunk_sums_.end(), 0.0);
  total_weight_ = weights_.empty() ? static_cast<double>(n) : Vector::Map(weights_.data(), n).sum();
}

Index Responses::count(Censoring censoring) const {
  Index total = 0;
  for (const Run& run : runs_) total += run.censoring == censoring ? run.rows.size() : 0;
  return total;
}

// A counting sort by stratum, censoring and truncation.
void Responses::sort(const Columns& columns, Team& team) {
  const Index n = columns.size();
  const auto inactive = static_cast<std::int32_t>(strata_ * kKeysPerStratum);
  const Index width = inactive + 16;  // a chunk's counts, on cache lines of their own
  const Chunks chunks(n, std::max<Index>(16384, 8 * width));
  keys_.reset(n);
  places_.assign(chunks.count() * width, 0);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    for (auto [row, end] = chunks[chunk]; row < end; ++row) {
      const std::int32_t stratum = columns.stratum.empty() ? 0 : columns.stratum[row];
      const Censoring censoring = censoring_of(columns, row);
      const bool truncated = !columns.entry.empty() && columns.entry[row] > columns.origin();
      std::int32_t key = stratum * kKeysPerStratum + 2 * static_cast<int>(censoring) + truncated;
      if (columns.weight(row) == 0) key = inactive;
      if (columns.time[row] == columns.origin() && censoring == Censoring::right) key = inactive;
      ++places_[chunk * width + (keys_[row] = key)];
    }
  });

  runs_.clear();
  std::int32_t end = 0;
  for (std::int32_t key = 0; key <= inactive; ++key) {
    const std::int32_t begin = end;
    for (Index chunk = 0; chunk < chunks.count(); ++chunk)
      end += std::exchange(places_[chunk * width + key], end);
    if (end > begin && key != inactive) {
      const auto censoring = static_cast<Censoring>(key % kKeysPerStratum / 2);
      runs_.push_back({{begin, end}, key / kKeysPerStratum, censoring, key % 2 == 1});
    }
  }
  order_.reset(n);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    for (auto [row, last] = chunks[chunk]; row < last; ++row)
      order_[places_[chunk * width + keys_[row]]++] = static_cast<std::int32_t>(row);
  });
}

// Fills the block's rows, and returns its share of the sum of w log t.
double Responses::transform(const Columns& columns, const Run& run, Range block) {
  const std::int32_t* order = &order_[block.begin];
  const Index count = block.size();
  alignas(64) double logs[kBlockRows];
  const auto store_shifted = [&](Buffer<double>& to) {
    auto out = Vector::Map(&to[block.begin], count);
    out = Vector::Map(logs, count).array() - centre_;
    for (Index i = 0; i < count && !columns.offset.empty(); ++i) out[i] -= columns.offset[order[i]];
  };

  for (Index i = 0; i < count && !weights_.empty(); ++i)
    weights_[block.begin + i] = columns.weights[order[i]];
  for (Index i = 0; i < count && run.censoring == Censoring::interval; ++i) {
    const double lower = columns.time[order[i]], upper = columns.upper[order[i]];
    log_width_[block.begin + i] = columns.axis != Axis::logarithmic ? upper - lower
                                  : upper < 2 * lower               ? std::log1p((upper - lower) / lower)
                                                                    : std::log(upper) - std::log(lower);
  }
  if (run.truncated) {
    gather_logs(columns.entry, order, count, columns.axis, logs);
    store_shifted(log_entry_);
  }
  gather_logs(run.censoring >= Censoring::left ? columns.upper : columns.time, order, count, columns.axis,
              logs);
  store_shifted(log_time_);

  if (run.censoring != Censoring::exact || columns.axis != Axis::logarithmic) return 0;
  const auto values = Vector::Map(logs, count);
  return weights_.empty() ? values.sum() : values.dot(Vector::Map(&weights_[block.begin], count));
}

}  // namespace raphson::parametric
