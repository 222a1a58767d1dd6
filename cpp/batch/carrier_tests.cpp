#include "batch/carrier_tests.hpp"

#include <cmath>
#include <utility>

#include "batch/carrier_peak.hpp"
#include "batch/departures.hpp"
#include "linalg/median.hpp"
#include "linalg/transpose.hpp"

namespace raphson::batch {
namespace {

static_assert(NullRows::kEvent > Departures::kMostRows);

// Adds factor(k) times the table's row rows[k] to `sum`, and hands each row to `visit`.
template <class Factor, class Visit>
void add_table_rows(const NullRows& null, Positions rows, const Factor& factor, double* sum,
                    const Visit& visit) {
  constexpr Index kPacks = NullRows::kStrip / Pack::kSize;
  const double* table = null.table.data();
  const Index width = null.width;
  const auto add_strip = [&](Index col, const auto& each) {
    Pack sums[kPacks];
#pragma GCC unroll 8
    for (Pack& part : sums) part = 0.0;
    for (Index k = 0; k < std::ssize(rows); ++k) {
      const double* row = table + rows[k] * width + col;
      const Pack times = factor(k);
#pragma GCC unroll 8
      for (Index v = 0; v < kPacks; ++v) sums[v] = fma(times, Pack::load(row + v * Pack::kSize), sums[v]);
      each(k, row);
    }
#pragma GCC unroll 8
    for (Index v = 0; v < kPacks; ++v)
      (Pack::load(sum + col + v * Pack::kSize) + sums[v]).store(sum + col + v * Pack::kSize);
  };
  add_strip(0, visit);
  for (Index col = NullRows::kStrip; col < width; col += NullRows::kStrip)
    add_strip(col, [](Index, const double*) {});
}

bool is_row_major(const Table& table) { return table.cols > 1 && !table.is_column_major(); }

// Counts of rows and of their events.
struct Tally {
  void add(double tally) {
    const double more_events = std::floor(tally / NullRows::kEvent);
    events += more_events;
    rows += tally - more_events * NullRows::kEvent;
  }

  double rows = 0, events = 0;
};

class CarrierWorker final : public Worker {
 public:
  CarrierWorker(const CarrierScreen& screen, Team& team)
      : screen_(screen), null_(screen.null), team_(team), peak_(screen.null) {}

  void fit(Range features) override {
    first_ = features.begin;
    features_ = screen_.features.columns(features);
    if (is_row_major(features_)) features_ = copy_by_rows(features_.transposed(), by_columns_).transposed();
    sums_.assign(features.size(), {});
    present_.setZero(null_.width, features.size());
    missing_.setZero(null_.width, features.size());
    for (Index k = 0; k < features.size(); ++k) sums_[k].usual = find_usual(k);
    // The table is larger than the cache, so all the features take each part of it in turn.
    for_each_tile([&](Range tile) {
      team_.poll();
      for (Index k = 0; k < features.size(); ++k) add(k, tile);
    });
    for (Index k = 0; k < features.size(); ++k) screen_.tested[first_ + k] = test(k);
  }

 private:
  struct Sums {
    double usual = 0;
    double squares = 0;  // of w g^2
    Tally missing;
    Tally exceptions;  // the rows that are zero if the usual value is not, and the other way round
  };

  template <class Work>
  void for_each_tile(const Work& work) const {
    for (Index begin = 0; begin < features_.rows; begin += Departures::kMostRows)
      work(Range{begin, std::min(begin + Departures::kMostRows, features_.rows)});
  }

  double find_usual(Index k) const {
    double usual = 0;
    features_.visit([&](auto cells) {
      usual = median_of_seven(std::ssize(null_.probes), [&](Index probe) {
        const double value = cells(null_.probes[probe], k);
        return std::isfinite(value) && value != screen_.missing_code ? value : 0;
      });
    });
    return usual;
  }

  void add(Index k, Range tile) {
    Sums& sums = sums_[k];
    cells_.find(features_, k, tile, sums.usual, screen_.missing_code);
    const double* values = cells_.values;
    double squares = 0, tally = 0;
    const auto add_present = [&](const auto& is_exception) {
      add_table_rows(
          null_, cells_.present(), [values](Index i) { return values[i]; }, &present_(0, k),
          [&](Index i, const double* row) {
            squares += row[NullRows::kInformation] * (values[i] * values[i]);
            tally += row[NullRows::kTally] * is_exception(values[i]);
          });
    };
    sums.usual == 0 ? add_present([](double) { return 1.0; })
                    : add_present([zero = -sums.usual](double value) { return value == zero; });
    sums.squares += squares;
    sums.exceptions.add(tally);
    if (cells_.gap_count == 0) return;
    add_table_rows(
        null_, cells_.missing(), [](Index) { return 1.0; }, &missing_(0, k), [](Index, const double*) {});
    sums.missing.add(std::exchange(missing_(NullRows::kTally, k), 0));
  }

  // Calls work(rows, values) for all the departures, with `mean` in the place of a missing one.
  template <class Work>
  void for_each_departure(Index k, double mean, const Work& work) {
    for_each_tile([&](Range tile) {
      cells_.find(features_, k, tile, sums_[k].usual, screen_.missing_code);
      work(cells_.present(), cells_.values);
      std::fill_n(cells_.values, cells_.gap_count, mean);
      work(cells_.missing(), cells_.values);
    });
  }

  bool test(Index k) {
    const Sums& sums = sums_[k];
    const double mean =
        present_(NullRows::kWeight, k) / (null_.total_weight - missing_(NullRows::kWeight, k));
    write_counts(k, mean);
    if (!std::isfinite(mean) || (sums.missing.rows > 0 && screen_.features.missing != Missing::mean))
      return false;
    const double squares = sums.squares + mean * mean * missing_(NullRows::kInformation, k);
    if (squares == 0 && mean == 0) return write(k, kNaN, kNaN, normal_tail(kNaN));
    const double size = std::sqrt(squares / null_.independent(0, 0));
    const bool ordinary = size > 1e-100 && size < 1e100 && size > kRounding * std::abs(sums.usual);
    if (!ordinary) return false;

    present_.col(k) += mean * missing_.col(k);
    const auto cross = null_.cross(&present_(0, k));
    null_.information.solve(regression_ = cross);
    const double score = present_(NullRows::kSlope, k) - cross.dot(null_.step);
    const double information = squares - cross.dot(regression_) - coupling(k, mean);
    if (!(information > 1e-5 * squares)) return false;
    const std::optional<Tail> tail = find_tail(k, mean, score, information);
    return tail && write(k, score, information, *tail);
  }

  double coupling(Index k, double mean) {
    const Coupling* coupling = null_.expansion.coupling.get();
    if (coupling == nullptr) return 0;
    for_each_departure(
        k, mean, [&](Positions rows, const double* values) { coupling->add(rows, values, workspace_); });
    return coupling->take(workspace_);
  }

  std::optional<Tail> find_tail(Index k, double mean, double score, double information) {
    const double z = score / std::sqrt(information);
    if (!screen_.saddlepoint) return normal_tail(z);
    const Tail normal = normal_tail(z / std::sqrt(screen_.dispersion));
    if (is_nearly_normal(z, kInfinity) || null_.expansion.family->traits.support == glm::Support::real)
      return normal;
    team_.poll();
    rows_.clear();
    values_.clear();
    double spread = 0;
    for_each_departure(k, mean, [&](Positions rows, const double* values) {
      for (Index i = 0; i < std::ssize(rows); ++i) {
        if (null_.expansion.weights[rows[i]] == 0) continue;
        rows_.push_back(rows[i]);
        values_.push_back(values[i]);
        spread = std::max(spread, std::abs(values[i]));
      }
    });
    if (is_nearly_normal(z, score / information * spread)) return normal;
    const std::optional<Peak> peak = peak_.find(rows_, values_.data(), score, information);
    return peak ? std::optional(saddlepoint_tail(*peak, screen_.dispersion)) : std::nullopt;
  }

  void write_counts(Index k, double mean) const {
    const Sums& sums = sums_[k];
    const Index feature = first_ + k;
    const auto carriers = [&](double Tally::* count, Index all) {
      const double exceptions = sums.exceptions.*count;
      return static_cast<std::int32_t>(
          sums.usual == 0 ? exceptions : static_cast<double>(all) - exceptions - sums.missing.*count);
    };
    screen_.evidence.carriers[feature] = carriers(&Tally::rows, null_.rows);
    screen_.evidence.carrier_events[feature] = carriers(&Tally::events, null_.events);
    screen_.means[feature] = sums.usual + mean;
    screen_.missing[feature] = static_cast<std::int32_t>(sums.missing.rows);
  }

  bool write(Index k, double score, double information, Tail tail) const {
    const Index feature = first_ + k;
    const Report& report = screen_.report;
    const bool constant = std::isnan(score);
    report.params[feature] = score / information;
    report.variances[feature] = 1 / information;
    report.loglik[feature] = constant ? null_.loglik : kNaN;
    report.loglik_null[feature] = kNaN;
    report.rows[feature] = static_cast<std::int32_t>(null_.rows);
    report.events[feature] = static_cast<std::int32_t>(null_.events);
    report.iterations[feature] = 0;
    report.outcome[feature] = static_cast<std::int8_t>(
        constant && null_.outcome == Outcome::converged ? Outcome::singular : null_.outcome);
    screen_.evidence.write(feature, score / std::sqrt(information), tail);
    return true;
  }

  const CarrierScreen& screen_;
  const NullRows& null_;
  Team& team_;
  Table features_;  // those in hand, by columns
  Index first_ = 0;
  Buffer<std::byte> by_columns_;
  std::vector<Sums> sums_;
  Matrix present_,
      missing_;  // each feature's sums of rows of the table: times its departures, and where missing
  Departures cells_;
  Coupling::Workspace workspace_;
  CarrierPeak peak_;
  std::vector<std::int32_t> rows_;
  std::vector<double> values_;
  Vector regression_;
};

}  // namespace

Index carrier_grain(const Table& features) {
  constexpr Index kMost = 256, kCopied = Index{1} << 25;  // bytes
  if (!is_row_major(features)) return kMost;
  return std::clamp<Index>(kCopied / std::max<Index>(1, features.rows * std::abs(features.col_stride)), 8,
                           kMost);
}

WorkerFactory test_carriers(const CarrierScreen& screen) {
  return [&screen](Team& team) { return std::make_unique<CarrierWorker>(screen, team); };
}

}  // namespace raphson::batch
