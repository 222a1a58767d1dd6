// The scan compares each event with the rows that outlast it. Its transpose compares each row with the events
// that it outlasts, which the variance needs.
#include "survival/concordance.hpp"

#include <array>

#include "linalg/pack.hpp"
#include "parallel/sort.hpp"
#include "survival/scan.hpp"

namespace raphson {
namespace {

constexpr Index kLookAhead = 16;  // steps whose cells are fetched early, as ranks come in no order

// Weights by rank. A node of the tree holds the running sums of its 8 children, so that a change is a few
// vector additions and a query one load at each depth.
class RankedWeights {
 public:
  void reset(Index ranks) {
    Index size = 0;
    for (depth_ = 0; depth_ == 0 || ranks > 0; ranks >>= kBits) {
      starts_[depth_++] = size;
      size += (ranks | (kFan - 1)) + 1;
    }
    sums_.assign(size, 0.0);
    total_ = 0;
  }

  void add(Index rank, double weight) {
    total_ += weight;
    for (int depth = 0; depth < depth_; ++depth, rank >>= kBits) {
      double* node = &sums_[starts_[depth] + (rank & -kFan)];
      const double* later = &kStep[kFan - 1 - (rank & (kFan - 1))];
      for (Index k = 0; k < kFan; k += Pack::kSize)
        fma(weight, Pack::load(later + k), Pack::load(node + k)).store(node + k);
    }
  }

  double below(Index rank) const {
    double sum = 0;
    for (int depth = 0; depth < depth_; ++depth, rank >>= kBits) sum += sums_[starts_[depth] + rank];
    return sum;
  }
  double above(Index rank) const { return total_ - below(rank + 1); }
  double total() const { return total_; }

  void prefetch(Index rank) const {
    __builtin_prefetch(sums_.data() + rank, 1);
    __builtin_prefetch(sums_.data() + starts_[1] + (rank >> kBits), 1);
  }

 private:
  static constexpr int kBits = 3;
  static constexpr Index kFan = 1 << kBits;
  static constexpr std::array<double, 2 * kFan> kStep{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};

  Buffer<double> sums_;
  std::array<Index, 12> starts_{};
  int depth_ = 0;
  double total_ = 0;
};

// The weight of a step's pairs, and by how much the concordant ones exceed the discordant.
struct Pairs {
  double all, excess;
};

// Rows of different segments are never compared.
struct Segment {
  std::span<const Run> runs;
  Index ranks = 0;
};

class Comparer {
 public:
  Comparer(const RiskSets& sets, const PairedRows& paired, Team& team)
      : sets_(sets), paired_(paired), ranks_(sets.steps) {
    std::vector<std::int32_t> bounds;
    for_each_segment(sets, {0, sets.steps}, [&](std::span<const Run> runs) {
      bounds.push_back(runs.front().begin);
      segments_.push_back({runs});
    });
    bounds.push_back(static_cast<std::int32_t>(sets.steps));
    Buffer<SortItem> items(2 * sets.steps);
    team.for_each(sets.chunks(), [&](Index chunk, int /*worker*/) {
      for (auto [i, end] = sets.chunk_steps(chunk); i < end; ++i)
        items[i] = {sort_key(paired.risks[sets.order[i]]), static_cast<std::int32_t>(i), 0};
    });
    sort_groups(items.data(), items.data() + sets.steps, bounds, team);
    for (std::size_t s = 0; s < segments_.size(); ++s) {
      std::int32_t rank = 0;
      for (Index k = bounds[s]; k < bounds[s + 1]; ++k) {
        rank += k > bounds[s] && items[k].key != items[k - 1].key;
        ranks_[items[k].row] = rank;
      }
      segments_[s].ranks = rank + 1;
    }
  }

  Concordance as_events(Buffer<Pairs>& pairs) const {
    Concordance counts;
    RankedWeights at_risk;
    const auto add = [&](Index i) {
      at_risk.prefetch(ranks_[i + kLookAhead]);
      at_risk.add(ranks_[i], weight_of(i, paired_.as_survivor));
    };
    const auto compare = [&](Range events) {
      for (Index i = events.begin; i < events.end; ++i) {
        const double weight = weight_of(i, paired_.as_event);
        const double lower = at_risk.below(ranks_[i]), not_higher = at_risk.below(ranks_[i] + 1);
        const double higher = at_risk.total() - not_higher;
        counts.concordant += weight * lower;
        counts.discordant += weight * higher;
        counts.tied += weight * (not_higher - lower);
        pairs[i] = {weight * at_risk.total(), weight * (lower - higher)};
      }
    };
    pairs.assign(sets_.steps, {});
    for (const Segment& segment : segments_)
      scan(sets_, segment.runs, Sums([&] { at_risk.reset(segment.ranks); }, add), compare, kNothing);
    return counts;
  }

  void as_survivors(Buffer<Pairs>& pairs) const {
    RankedWeights passed;
    const auto compare = [&](Index i) {
      passed.prefetch(ranks_[std::max<Index>(0, i - kLookAhead)]);
      const double weight = weight_of(i, paired_.as_survivor);
      pairs[i] = {weight * passed.total(), weight * (passed.above(ranks_[i]) - passed.below(ranks_[i]))};
    };
    for (const Segment& segment : segments_) {
      passed.reset(segment.ranks);
      scan_back(sets_, segment.runs, compare, [&](Range events) {
        for (Index i = events.begin; i < events.end; ++i)
          passed.add(ranks_[i], weight_of(i, paired_.as_event));
      });
    }
  }

 private:
  double weight_of(Index step, std::span<const double> factors) const {
    return factors.empty() ? sets_.weight(step) : sets_.weight(step) * factors[sets_.order[step]];
  }

  const RiskSets& sets_;
  const PairedRows& paired_;
  Buffer<std::int32_t> ranks_;  // of each step's risk, within its segment
  std::vector<Segment> segments_;
};

}  // namespace

Concordance concordance(const SurvivalRows& rows, const PairedRows& paired, std::span<double> influence,
                        Team& team) {
  RiskSets sets;
  sets.assign(rows, 0, team);
  if (sets.steps == 0) return {};
  const Comparer comparer(sets, paired, team);
  Buffer<Pairs> as_event(sets.steps), as_survivor(sets.steps);
  Concordance result;
  team.for_each(2, [&](Index task, int /*worker*/) {
    if (task == 0) {
      result = comparer.as_events(as_event);
    } else {
      comparer.as_survivors(as_survivor);
    }
  });

  const double all = result.concordant + result.discordant + result.tied;
  const double somers_d = (result.concordant - result.discordant) / all;
  const auto cluster = paired.cluster;
  for (Index i = 0; i < sets.steps; ++i) {
    const Index unit = cluster.empty() ? (sets.has_exits ? sets.order[i] : i) : cluster[sets.order[i]];
    const double excess = as_event[i].excess + as_survivor[i].excess;
    influence[unit] += (excess - somers_d * (as_event[i].all + as_survivor[i].all)) / (2 * all);
  }
  return result;
}

}  // namespace raphson
