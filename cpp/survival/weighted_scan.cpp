#include "survival/weighted_scan.hpp"

#include "linalg/rows.hpp"
#include "survival/scan.hpp"

namespace raphson {
namespace {

constexpr double kHeadroom = 50;  // the most by which a predictor exceeds the log of its unit

}  // namespace

// Ordinarily there is a term for each step and a unit for each stratum. A new unit keeps a huge risk from
// overflowing, or starts the sums afresh after such a risk has left.
class WeightedScan::Recorder {
 public:
  Recorder(WeightedScan& out, const double* eta) : out_(out), eta_(eta) {}

  void clear() { log_unit = -kInfinity; }

  void add(Index step) {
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
  if (sets.has_exits) return;
  for (std::int32_t step = 0; step < sets.steps; ++step)
    terms_.push_back({step, static_cast<std::int32_t>(times_.size()), 0});
  for (std::int32_t time = 0; time < std::ssize(times_); ++time)
    terms_[times_[time].events.end - 1].time = time;
}

// Where no row leaves, only the risks differ from one scan to the next. If they are close enough to share a
// unit, they are found in vectors.
bool WeightedScan::weigh_in_one_unit(const double* eta) {
  if (sets_.has_exits || sets_.steps == 0) return false;
  const auto all = Eigen::ArrayXd::Map(eta, sets_.steps);
  const double unit = all.minCoeff();
  if (!(all.maxCoeff() - unit < kHeadroom)) return false;
  Eigen::Array<double, Eigen::Dynamic, 1, 0, kBlockRows> risks;
  for_each_block({0, sets_.steps}, [&](Range block) {
    risks = (all.segment(block.begin, block.size()) - unit).exp();
    if (!sets_.weights.empty()) risks *= Eigen::ArrayXd::Map(&sets_.weights[block.begin], block.size());
    for (Index i = 0; i < block.size(); ++i) terms_[block.begin + i].risk = risks[i];
  });
  for (EventTime& time : times_) time.log_unit = unit;
  scales_.clear();
  for_each_segment(sets_, {0, sets_.steps},
                   [&](auto runs) { scales_.push_back({runs.front().begin, runs.back().end, 0}); });
  return true;
}

void WeightedScan::weigh(const double* eta) {
  if (weigh_in_one_unit(eta)) return;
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
