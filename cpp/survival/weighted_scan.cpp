#include "survival/weighted_scan.hpp"

#include "survival/scan.hpp"

namespace raphson {

// Ordinarily there is a term for each step and a unit for each stratum. A new unit keeps a huge risk from
// overflowing, or starts the sums afresh after such a risk has left.
class WeightedScan::Recorder {
 public:
  Recorder(WeightedScan& out, const double* eta) : out_(out), eta_(eta) {}

  void clear() { log_unit = -kInfinity; }

  void add(Index step) {
    constexpr double kHeadroom = 50;
    if (eta_[step] > log_unit + kHeadroom) {
      const double carried = std::exp(log_unit - eta_[step]);
      log_unit = eta_[step];
      total_ *= carried;
      peak_ *= carried;
      finish_scale();
      out_.scales_.push_back({std::ssize(out_.terms_), 0, carried});
    }
    const double risk = out_.sets_.weight(step) * std::exp(eta_[step] - log_unit);
    out_.terms_.push_back({static_cast<std::int32_t>(step), no_time_, risk});
    peak_ = std::max(peak_, total_ += risk);
  }

  bool cancelled() const { return total_ < kLeastRemainder * peak_; }

  void finish_scale() {
    if (!out_.scales_.empty()) out_.scales_.back().end = std::ssize(out_.terms_);
  }

  double log_unit = -kInfinity;

 private:
  WeightedScan& out_;
  const double* eta_;
  std::int32_t no_time_ = static_cast<std::int32_t>(out_.times_.size());
  double total_ = 0, peak_ = 0;
};

WeightedScan::WeightedScan(const RiskSets& sets) : sets_(sets) {
  terms_.reserve(sets.steps);
  times_.reserve(sets.events);
  for_each_event_time(sets, sets.runs, [&](Range events) { times_.push_back({events, 0}); });
}

void WeightedScan::weigh(const double* eta) {
  terms_.clear();
  scales_.clear();
  Recorder recorder(*this, eta);
  std::int32_t time = 0;
  scan<Stops::steps>(sets_, sets_.runs, recorder, kNothing, [&](Range steps) {
    const std::int32_t event = sets_.terms[steps.begin] > 0;
    times_[time].log_unit = recorder.log_unit;
    terms_.back().time += event * (time - terms_.back().time);
    time += event;
  });
  recorder.finish_scale();
}

}  // namespace raphson
