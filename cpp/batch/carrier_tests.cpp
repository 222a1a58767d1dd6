#include "batch/carrier_tests.hpp"

#include <cmath>

#include "batch/carrier_peak.hpp"
#include "batch/carrier_sums.hpp"
#include "linalg/transpose.hpp"

namespace raphson::batch {
namespace {

// Counts of rows and of their events.
struct Tally {
  explicit Tally(double tally)
      : events(static_cast<std::int32_t>(tally / NullRows::kEvent)),
        rows(static_cast<std::int32_t>(tally - events * NullRows::kEvent)) {}

  std::int32_t events, rows;
};

class CarrierWorker final : public Worker {
 public:
  CarrierWorker(const CarrierScreen& screen, Team& team)
      : screen_(screen),
        null_(screen.null),
        team_(team),
        own_(null_.height, kNaN, Departures::spaced_probes(null_.height)),
        peak_(screen.null) {}

  void fit(Range features) override {
    if (screen_.departures != nullptr) return test(*screen_.departures, features, features.begin);
    const Table& table = screen_.features.table;
    const bool by_rows = table.cols > 1 && !table.is_column_major();
    const Index at_once = std::max<Index>(8, kCacheLine / std::max<Index>(1, std::abs(table.col_stride)));
    for (Index begin = features.begin; begin < features.end; begin += at_once) {
      team_.poll();
      const Range range{begin, std::min(begin + at_once, features.end)};
      Table part = screen_.features.columns(range);
      if (by_rows) part = copy_by_rows(part.transposed(), by_columns_).transposed();
      for (Index next = range.begin + 1; next <= range.end; ++next) {
        own_.append(part, next - 1 - range.begin);
        if (!own_.is_full() && next < features.end) continue;
        test(own_, {0, own_.cols()}, next - own_.cols());
        own_.clear();
      }
    }
  }

 private:
  // These columns are the features from `first` on.
  void test(const Departures& departures, Range columns, Index first) {
    sums_.add_up(null_, departures, columns, team_);
    for (Index k = 0; k < columns.size(); ++k) {
      team_.poll();
      feature_ = first + k;
      cursor_ = departures.begin(columns.begin + k);
      screen_.tested[feature_] = combine(k, departures.usual(columns.begin + k)) && test();
    }
  }

  // Adds up the kinds of departure, with the mean for a missing one. Returns whether the sums can be trusted.
  bool combine(Index k, double usual) {
    using enum Departures::Kind;
    const auto low = sums_.rows(k, kLow), high = sums_.rows(k, kHigh), gaps = sums_.rows(k, kMissing);
    const CarrierSums::Others& others = sums_.others(k);
    for (const Departures::Kind kind : {kLow, kHigh}) fills_[kind] = Departures::levels(usual)[kind] - usual;
    total_ = sums_.rows(k, kOther) + fills_[kLow] * low + fills_[kHigh] * high;
    const double mean = total_[NullRows::kWeight] / (null_.total_weight - gaps[NullRows::kWeight]);
    total_ += (fills_[kMissing] = mean) * gaps;
    squares_ = others.squares;
    spread_ = others.spread;
    for (const Departures::Kind kind : {kLow, kHigh, kMissing}) {
      const auto sum = sums_.rows(k, kind);
      if (sum[NullRows::kTally] == 0) continue;
      squares_ += fills_[kind] * fills_[kind] * sum[NullRows::kInformation];
      spread_ = std::max(spread_, std::abs(fills_[kind]));
    }

    // Unless the usual value is zero, the low one is.
    const double all = static_cast<double>(null_.rows) + NullRows::kEvent * static_cast<double>(null_.events);
    const Tally missing(gaps[NullRows::kTally]),
        carriers(usual == 0 ? low[NullRows::kTally] + high[NullRows::kTally] + others.tally
                            : all - low[NullRows::kTally] - gaps[NullRows::kTally]);
    screen_.evidence.carriers[feature_] = carriers.rows;
    screen_.evidence.carrier_events[feature_] = carriers.events;
    screen_.means[feature_] = usual + mean;
    screen_.missing[feature_] = missing.rows;

    if (!std::isfinite(mean) || (missing.rows > 0 && screen_.features.missing != Missing::mean)) return false;
    const double size = std::sqrt(squares_ / null_.independent(0, 0));
    return spread_ == 0 || (size > 1e-100 && size < 1e100 && size > kRounding * std::abs(usual));
  }

  bool test() {
    if (spread_ == 0) return write(kNaN, kNaN, normal_tail(kNaN));
    const auto cross = null_.cross(total_.data());
    null_.information.solve(regression_ = cross);
    const double score = total_[NullRows::kSlope] - cross.dot(null_.step);
    const double information = squares_ - cross.dot(regression_) - coupling();
    if (!(information > 1e-5 * squares_)) return false;
    const std::optional<Tail> tail = find_tail(score, information);
    return tail && write(score, information, *tail);
  }

  double coupling() {
    const Coupling* coupling = null_.expansion.coupling.get();
    if (coupling == nullptr) return 0;
    for (Departures::Cursor cursor = cursor_; cursor.run != cursor.end;)
      coupling->add(cursor.take(fills_), workspace_);
    return coupling->take(workspace_);
  }

  std::optional<Tail> find_tail(double score, double information) {
    const double z = score / std::sqrt(information);
    if (!screen_.saddlepoint) return normal_tail(z);
    if (is_nearly_normal(z, score / information * spread_) ||
        null_.expansion.family->traits.support == glm::Support::real)
      return normal_tail(z / std::sqrt(screen_.dispersion));
    // A missing value is the mean, so its row moves least of all.
    rows_.clear();
    values_.clear();
    for (Departures::Cursor cursor = cursor_; cursor.run != cursor.end;) {
      const bool missing = cursor.run->kind == Departures::kMissing;
      const Elements run = cursor.take(fills_);
      for (Index k = 0; k < run.size() && !missing; ++k) {
        rows_.push_back(static_cast<std::int32_t>(run.first + run.offsets[k]));
        values_.push_back(run.value(k));
      }
    }
    const std::optional<Peak> peak = peak_.find(
        {rows_, values_.data(), null_.cross(total_.data()), squares_, spread_}, score, information);
    return peak ? std::optional(saddlepoint_tail(*peak, screen_.dispersion)) : std::nullopt;
  }

  bool write(double score, double information, Tail tail) const {
    const Report& report = screen_.report;
    const bool constant = std::isnan(score);
    report.params[feature_] = score / information;
    report.variances[feature_] = 1 / information;
    report.loglik[feature_] = constant ? null_.loglik : kNaN;
    report.loglik_null[feature_] = kNaN;
    report.rows[feature_] = static_cast<std::int32_t>(null_.rows);
    report.events[feature_] = static_cast<std::int32_t>(null_.events);
    report.iterations[feature_] = 0;
    report.outcome[feature_] = static_cast<std::int8_t>(
        constant && null_.outcome == Outcome::converged ? Outcome::singular : null_.outcome);
    screen_.evidence.write(feature_, score / std::sqrt(information), tail);
    return true;
  }

  const CarrierScreen& screen_;
  const NullRows& null_;
  Team& team_;
  Buffer<std::byte> by_columns_;
  Departures own_;
  CarrierSums sums_;

  // The feature in hand, less its usual value.
  Index feature_ = 0;
  Departures::Cursor cursor_{};
  double fills_[Departures::kOther]{};
  Vector total_;                     // the sum of the table's rows times it
  double squares_ = 0, spread_ = 0;  // the sum of their information times its square, and its greatest size

  Coupling::Workspace workspace_;
  CarrierPeak peak_;
  std::vector<std::int32_t> rows_;
  std::vector<double> values_;
  Vector regression_;
};

}  // namespace

WorkerFactory test_carriers(const CarrierScreen& screen) {
  return [&screen](Team& team) { return std::make_unique<CarrierWorker>(screen, team); };
}

}  // namespace raphson::batch
